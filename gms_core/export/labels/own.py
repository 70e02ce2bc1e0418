"""The labels that users add, and the kinds that they switch off, as `Model.view` keeps them."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from gms_core.errors import InputError
from gms_core.export.labels.features import direction_of, extent_of
from gms_core.export.labels.label import KINDS, Kind, Label
from gms_core.models.model import Model
from gms_core.reading.wording import quoted
from gms_core.sequence.ranges import find_ranges
from gms_core.sequence.record import Feature
from gms_core.shapes.surface import Surface

MOST_OWN = 200


def own_labels(model: Model) -> list[Label | None]:
    """In the view's order, with None for one that does not fit this model."""
    saved = model.view.get("labels")
    return [_read(each, model) for each in saved[:MOST_OWN]] if isinstance(saved, list) else []


def kinds_shown(model: Model) -> set[Kind]:
    off = model.view.get("unlabelled")
    return {kind for kind in KINDS if not isinstance(off, list) or kind not in off}


def _read(saved: Any, model: Model) -> Label | None:
    try:
        record, start, end = (int(saved[name]) for name in ("record", "start", "end"))
        dx, dy = map(float, saved.get("offset") or (0, 0))
        if isinstance(model.shape, Surface):
            from gms_core.export.labels.sheets import cell_of

            if (cell := cell_of(model.shape.grid, record, start, end)) is None:
                return None
            record, start, end, saved = 0, cell, cell + 1, {"text": saved["text"]}
        length = model.shape.lengths[record]
        is_inside = record in model.shown and 0 <= start < min(end, length) <= end <= 2 * length
        if not (is_inside and math.isfinite(dx + dy) and (model.records or end <= length)):
            return None
        offset, strand = (dx, dy) if dx or dy else None, {1: 1, -1: -1}.get(saved.get("strand"), 0)
        return Label("own", str(saved["text"]), record, start, end - 1, strand, offset, vital=True)
    except (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError):
        return None


def labels_for(
    model: Model,
    wanted: str | Iterable[str | int] | Mapping[str | int, str],
    added: Sequence[Sequence[Feature]] = (),
) -> list[dict[str, Any]]:
    """For the view. Each is a feature's or a point's name, a position or a range.

    A mapping gives each its text, and so does "WHERE=TEXT". `added` are a track's features.
    """
    if isinstance(wanted, Mapping):
        pairs = [(str(where), str(text)) for where, text in wanted.items()]
    else:
        pairs = [
            (each, each) for each in ([wanted] if isinstance(wanted, str) else map(str, wanted))
        ]
    labels = []
    for where, text in pairs:
        places = list(_places(model, where, added))
        if not places and where == text and "=" in where:
            where, _, text = where.partition("=")
            places = list(_places(model, where, added))
        if not places:
            raise InputError(f"Nothing can be labelled as {quoted(where)}. Give {_wanted(model)}.")
        keys = "record", "start", "end", "strand"
        labels += [dict(zip(keys, place, strict=True), text=text) for place in places]
    if len(labels) > MOST_OWN:
        raise InputError(f"That makes {len(labels):,} labels, and the limit is {MOST_OWN}.")
    return labels


def _wanted(model: Model) -> str:
    if isinstance(model.shape, Surface):
        numbers = "columns" if len(model.shape.grid.records) > 1 else "positions"
        return f"a range of {numbers}, or a filled cell as ROW:COLUMN"
    return "a feature's name, a position or a range" if model.records else "a point's name or row"


def _places(
    model: Model, where: str, added: Sequence[Sequence[Feature]]
) -> Iterator[tuple[int, int, int, int]]:
    if isinstance(model.shape, Surface):
        from gms_core.export.labels.sheets import sheet_places

        yield from ((*place, 0) for place in sheet_places(model.shape.grid, where))
        return
    if not model.records:
        named = [row for row, name in enumerate(row_names(model)) if name == where]
        numbered = [int(where) - 1] if where.isdecimal() else []
        rows = named or [row for row in numbered if 0 <= row < len(model.coords)]
        yield from ((0, row, row + 1, 0) for row in rows)
        return
    places: list[tuple[int, int, int, int]] = []
    for number in model.shown:
        record = model.records[number]
        features = [*record.features, *(added[number] if added else ())]
        for feature in (f for f in features if f.spans and f.name.casefold() == where.casefold()):
            start, end = extent_of(feature, len(record))
            if not any(r == number and s < end and start < e for r, s, e, _ in places):
                places.append((number, start, max(end, start + 1), direction_of(feature, record)))
    ranges = [each for each in find_ranges(model.records, where) if each[0] in model.shown]
    yield from places or [(*place, 0) for place in ranges[:1]]


def row_names(model: Model) -> list[str]:
    """The name of each point of a map, if they have any."""
    if not (model.table and model.table.name_column):
        return []
    indices, names = model.table.labels[model.table.name_column]
    return [names[index] for index in indices.tolist()]
