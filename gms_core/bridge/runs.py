"""Folds the input, or maps it if it is a table, and reports each frame."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, cast

from gms_core.arrays import Floats
from gms_core.bridge.colours import SHAPE_SCHEMES, recolour, schemes_of
from gms_core.bridge.descriptions import describe_curves, describe_records, title_of
from gms_core.bridge.names import camel_keys, snake_keys
from gms_core.bridge.pacing import Stage, preview, stages
from gms_core.bridge.workspace import Reply, Workspace
from gms_core.errors import InputError
from gms_core.modeling.folding import fold
from gms_core.modeling.settings import Options, Settings
from gms_core.sequence.record import Record
from gms_core.sequence.regions import region

Part: TypeAlias = list[dict[str, int]] | None

# Beyond this length the published shape is a tangle, so the page opens on the repeats.
LONGEST_PUBLISHED = 4_000
_DESCRIPTION_LENGTH = 200
_NO_MATCH = "No significant match was found, so nothing bends the curve. Try the published shape."


def run(
    workspace: Workspace,
    *,
    choices: dict[str, Any],
    part: Part,
    origin: str,
    knots: Floats | None,
    **paint: Any,
) -> Iterator[Reply]:
    """Frames up to the finished one. `paint` holds the arguments of `recolour`."""
    workspace.tasks.clear()
    source, given = workspace.input, snake_keys(choices)
    if source.table is not None:
        from gms_core.bridge.maps import map_table

        yield from map_table(workspace, source.table, given, paint)
        return

    subject = source, (part, given.get("circular"))
    is_new = subject != workspace.subject
    records = _cut(source.records, part) if is_new else workspace.records
    start = workspace.latest if origin == "shown" and not is_new else None
    saved = source.saved if origin == "saved" and knots is None and not part else None
    if saved and given == saved.settings.to_dict():
        settings, steps = saved.settings, iter([Stage(1.0, saved, done=True)])
    else:
        folding = fold(records, start=start, **_options(given, records))
        if knots is not None:
            with suppress(InputError):  # another release may space its knots differently
                folding.restore(knots)
        records, settings, steps = folding.records, folding.settings, stages(folding)

    frame: Reply = {"settings": _describe_settings(settings, records)}
    if is_new:
        workspace.turn_to(subject)
        frame["subject"] = _adopt(workspace, records)
    # A fold from scratch follows from the settings. Any other has to be kept by its knots.
    is_repeatable = start is None and knots is None and source.saved is None
    for progress, model, done in steps:
        frame |= {"progress": progress, "done": done, "shape": None}
        if model:
            workspace.latest = model
            frame["shape"] = describe_curves(model if done else preview(model))
            frame |= _repaint(workspace, paint, done=done)
            if done and settings.match == "any":
                frame["remark"] = model.note if model.matches else _NO_MATCH
            if done and not is_repeatable and model is not saved:
                frame["knots"] = model.knots.points
        yield frame
        frame = {}


def _cut(records: Sequence[Record], part: Part) -> Sequence[Record]:
    if not part:
        return records
    if any(place["record"] not in range(len(records)) for place in part):
        raise InputError("The chosen region is not in this input. Model the whole input instead.")
    places = [(records[place["record"]], place["start"], place["end"]) for place in part]
    return [r if (start, end) == (0, len(r)) else region(r, start, end) for r, start, end in places]


def _options(given: dict[str, Any], records: Sequence[Record]) -> Options:
    options = {name: given[name] for name in given.keys() & Options.__annotations__.keys()}
    if sum(map(len, records)) > LONGEST_PUBLISHED:
        options.setdefault("match", "any")
    return cast(Options, options)


def _describe_settings(settings: Settings, records: Sequence[Record]) -> Reply:
    half_life = settings.half_life if math.isfinite(settings.half_life) else None
    circular = all(record.circular for record in records)
    return camel_keys(settings.to_dict() | {"half_life": half_life, "circular": circular})


def _adopt(workspace: Workspace, records: Sequence[Record]) -> Reply:
    workspace.records = records
    return {
        "title": title_of(records),
        "description": records[0].description[:_DESCRIPTION_LENGTH] if len(records) == 1 else "",
        "sequences": describe_records(records),
        "rows": None,
        "schemes": list(schemes_of(workspace).items()),
    }


def _repaint(workspace: Workspace, paint: dict[str, Any], *, done: bool) -> Reply:
    """Colours go with the first shape, and with the last too if they are measured on it."""
    is_measured = paint["scheme"] in SHAPE_SCHEMES
    if workspace.colouring is not None and not (done and is_measured):
        return {}
    if is_measured and not done:
        paint = paint | {"scheme": None}
    return {"colouring": recolour(workspace, **paint)}
