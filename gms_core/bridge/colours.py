"""Colours the model, or the rows of the table."""

from dataclasses import replace
from typing import TYPE_CHECKING

from gms_core.bridge.workspace import Reply, Upload, Workspace
from gms_core.colouring.colouring import Colouring
from gms_core.colouring.schemes import colour, default_scheme, schemes_for

if TYPE_CHECKING:
    from gms_core.reading.table import Table

# These colourings are measured on the curve, so they wait for its end.
SHAPE_SCHEMES = ("curvature", "fit", "parting")


def schemes_of(workspace: Workspace) -> dict[str, str]:
    if workspace.table is not None:
        return {title: title for title in workspace.table.labels}
    saved = workspace.saved_colours
    return schemes_for(workspace.records) | ({"track": saved.legend.title} if saved else {})


def recolour(
    workspace: Workspace, *, scheme: str | None, names: dict[str, str], track: Upload | None
) -> Reply | None:
    """A scheme that does not apply, as when the input has changed, gives way to the default."""
    note = ""
    if workspace.table is not None:
        colouring = _colour_rows(workspace.table, scheme)
    elif scheme == "track" and track:
        from gms_core.reading.tracks import parse_track

        inputs = workspace.subject.input.records
        parsed = parse_track(track["data"], workspace.records, name=track["name"], inputs=inputs)
        colouring, note = colour(workspace.model, "track", track=parsed), parsed.note
    elif scheme == "track" and workspace.saved_colours:
        colouring = workspace.saved_colours
    else:
        if scheme is None or scheme not in schemes_of(workspace):
            scheme = default_scheme(workspace.records)
        colouring = colour(replace(workspace.model, view={"names": names}), scheme)
    workspace.colouring = colouring
    return describe_colouring(colouring) | {"note": note} if colouring else None


def _colour_rows(table: "Table", title: str | None) -> Colouring | None:
    from gms_core.colouring.points import colour_labels, default_label

    if title not in table.labels:
        title = default_label(table)
    return (
        None if title is None else replace(colour_labels(title, table.labels[title]), scheme=title)
    )


def describe_colouring(colouring: Colouring) -> Reply:
    return {
        "scheme": colouring.scheme,
        "indices": colouring.indices,
        "palette": colouring.palette,
        "legend": colouring.legend.to_json(),
    }
