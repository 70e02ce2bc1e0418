"""Colours the model."""

from dataclasses import replace

import numpy as np

from gms_core.arrays import Floats
from gms_core.bridge.descriptions import describe_features
from gms_core.bridge.messages import ColouringJson, Range, TrackJson, Upload
from gms_core.bridge.workspace import Workspace
from gms_core.colouring.colouring import Colouring, Limits, extremes_of
from gms_core.colouring.schemes import colour, default_scheme, schemes_for
from gms_core.errors import InputError
from gms_core.export.hidden import shown_legend
from gms_core.models.model import Model
from gms_core.shapes.shape import Shape
from gms_core.shapes.surface import Surface

# These are read from the graph of Repeats, which the settings change. So is the default's choice.
_GRAPH_SCHEMES = ("record", "strand", "identity", "parting", "unit", "track")


def is_measured_on(shape: Shape, scheme: str | None) -> bool:
    """Whether the colouring is measured on the shape, and so waits until that is finished."""
    return scheme in ("fit", "stretch" if isinstance(shape, Surface) else "curvature")


def is_outdated(workspace: Workspace, earlier: Model | None) -> bool:
    """Whether the colours of an `earlier` model of the same records may not suit the latest."""
    model, colouring = workspace.model, workspace.colouring
    if earlier and (model.problem.has_stretches or earlier.problem.has_stretches):
        return True  # the stretches follow the settings, and so does the default's choice
    if not (earlier and colouring and (len(model.records) > 1 or colouring.scheme == "unit")):
        return False
    has_graph = model.problem.draws_matches or earlier.problem.draws_matches
    return has_graph and colouring.scheme in _GRAPH_SCHEMES


def schemes_of(workspace: Workspace, shape: Shape) -> dict[str, str]:
    saved = _saved_colours(workspace, shape)
    return schemes_for(shape) | ({"track": saved.legend.title} if saved else {})


def _saved_colours(workspace: Workspace, shape: Shape) -> Colouring | None:
    """Those of a surface are for its cells, so they fit no other layout."""
    saved = workspace.modelled.input.saved
    before, now = (
        each.grid.cells if isinstance(each, Surface) else ()
        for each in (saved and saved.shape, shape)
    )
    return workspace.saved_colours if np.array_equal(before, now) else None


def recolour(
    workspace: Workspace,
    *,
    scheme: str | None,
    names: dict[str, str],
    track: Upload | None,
    limits: Limits | None = None,
    column: str | None = None,
    hidden: list[int] | None = None,
) -> ColouringJson:
    """A scheme that does not apply, as when the input has changed, gives way to the default.

    `limits` are the values at the two ends of a track's ramp, and `column` is that of a table of
    records. The legend leaves out what only the `hidden` records have.
    """
    model, note = replace(workspace.model, view={"names": names, "hidden": hidden}), ""
    _lay(
        workspace,
        track if isinstance(model.subject, tuple) else None,
        column,
        is_wanted=scheme == "track",
    )
    if scheme == "track" and workspace.track:
        colouring = colour(model, "track", track=workspace.track, limits=limits or (None, None))
        note = workspace.track.note
    elif scheme == "track" and (saved := _saved_colours(workspace, model.shape)):
        colouring = saved
    elif scheme == "group" and workspace.differences is not None and model.records:
        from gms_core.colouring.groups import by_group

        colouring = by_group(model.records, [g.records for g in workspace.differences.groups])
    else:
        if scheme not in schemes_for(model.shape):
            scheme = default_scheme(model)
        colouring = colour(model, scheme)
    workspace.colouring = colouring
    if model.shown:
        colouring = replace(colouring, legend=shown_legend(model, colouring))
    return describe_colouring(colouring) | {"note": note, "track": _describe_track(workspace)}


def value_at(workspace: Workspace, *, position: int) -> float | None:
    """The track's value at a position, if it has one there."""
    values = workspace.track.values if workspace.track else None
    if values is not None and isinstance(sheet := workspace.model.shape, Surface):
        position = int(sheet.grid.cells.take(position, mode="clip"))
    if values is None or not 0 <= position < len(values) or not np.isfinite(values[position]):
        return None
    return float(values[position])


def describe_colouring(colouring: Colouring) -> ColouringJson:
    return {
        "scheme": colouring.scheme,
        "indices": np.asarray(colouring.indices, np.uint8),
        "palette": np.asarray(colouring.palette, np.uint8),
        "legend": colouring.legend.to_json(),
        "note": "",
        "track": None,
    }


def _lay(workspace: Workspace, file: Upload | None, column: str | None, *, is_wanted: bool) -> None:
    """Lay the track on the records, unless it lies there already.

    One that cannot be read stands in the way only where its colours are wanted.
    """
    if (file, column) == workspace.track_file and (workspace.track or not file):
        return
    track = None
    if file:
        from gms_core.reading.tracks import parse_track

        inputs = workspace.modelled.input.records
        try:
            track = parse_track(
                file["data"],
                workspace.model.subject,
                name=file["name"],
                inputs=inputs,
                column=column,
            )
        except InputError:
            if is_wanted:
                raise
    workspace.track, workspace.track_file = track, (file, column)


def _describe_track(workspace: Workspace) -> TrackJson | None:
    if not (track := workspace.track):
        return None
    return {
        "title": track.name,
        "features": describe_features(workspace.records, track.features)
        if workspace.records
        else [],
        "columns": [*track.columns],
        "extremes": None if track.values is None else extremes_of(track.values),
        "peak": _peak(track.values) if track.values is not None and workspace.records else None,
    }


def _peak(values: Floats) -> Range | None:
    """The first run of the highest value."""
    is_highest = values == extremes_of(values)[1]
    if not is_highest[start := int(is_highest.argmax())]:
        return None
    return {"start": start, "end": start + int(np.append(is_highest[start:], False).argmin())}
