"""Which view the page's choices come to."""

from collections.abc import Sequence

from gms_core.bridge.workspace import Workspace
from gms_core.errors import InputError
from gms_core.models.default_view import ChosenView, default_view
from gms_core.options.choices import VIEWS
from gms_core.options.settings import MAX_CURVES
from gms_core.sequence.grid import is_picture
from gms_core.sequence.record import Record

# Links and saved work of format 1 that name no view were made under a rule by length alone.
_FORMAT_1_VIEW, _FORMAT_1_PUBLISHED = "by length", 4_000
# A surface of less shows nothing, though it can be made.
_LEAST_ROWS, _LEAST_WRAPPED = 4, 200


def views_for(records: Sequence[Record], lines: Sequence[Record]) -> list[str]:
    """The views that make sense of `records`, or of the `lines` that they were written in."""
    if is_picture(records):
        return ["surface"]
    # Ragged rows and too many are offered a surface as well, whose refusal says what to do.
    is_long = len(records) == 1 and len(records[0]) >= _LEAST_WRAPPED
    suits = {"map": len(records) > 1, "surface": is_long or len(lines or records) >= _LEAST_ROWS}
    return [view for view in VIEWS if suits.get(view, True)]


def view_for(workspace: Workspace, records: Sequence[Record], asked: str | None) -> ChosenView:
    """A setting is changed within the view on show, so in the page it never chooses another."""
    if len(records) > MAX_CURVES and asked not in (None, _FORMAT_1_VIEW, "map", "surface"):
        raise InputError(
            f"Up to {MAX_CURVES:,} records can be drawn as curves, and there are {len(records):,}. "
            "Tick some in the list under Run, or go back to the record map."
        )
    if is_picture(records):
        return ChosenView("surface")
    # A map may have been chosen for an earlier input.
    if asked not in (None, _FORMAT_1_VIEW, *["map"] * (len(records) == 1)):
        return ChosenView(str(asked))
    if len(records) > MAX_CURVES:
        return ChosenView("map")
    if asked == _FORMAT_1_VIEW:
        is_short = len(records) == 1 and len(records[0]) <= _FORMAT_1_PUBLISHED
        return ChosenView("phase" if is_short else "any")
    if workspace.default_view is None or workspace.default_view[0] != records:
        workspace.default_view = records, default_view(records)
    return workspace.default_view[1]
