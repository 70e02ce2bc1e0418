"""All the labels of one view, in order of importance."""

from collections.abc import Iterator, Sequence

import numpy as np

from gms_core.colouring.colouring import Colouring
from gms_core.export.labels.features import feature_labels
from gms_core.export.labels.label import Label, Placed
from gms_core.export.labels.own import kinds_shown, own_labels, row_names
from gms_core.export.labels.placing import Placer
from gms_core.export.labels.positions import arrow_labels, end_labels, tick_labels
from gms_core.export.labels.screen import Screen
from gms_core.export.labels.structures import structure_labels
from gms_core.shapes.surface import Surface

_MOST_NAMES = 100  # of points in sight; among more, the few names that fit would look like a choice
_AREA_PER_FEATURE = 15_000  # of the screen, so that a phone is not buried in names


def lay_out(screen: Screen, colouring: Colouring, earlier: Sequence[Placed] = ()) -> list[Placed]:
    """Labels keep the side that they had `earlier`, if they can."""
    offsets = {
        (caption["text"], each["record"]): (caption["dx"], caption["dy"])
        for each in earlier
        if (caption := each["caption"])
    }
    placer, owned = Placer(screen, offsets), list(enumerate(own_labels(screen.model)))
    owned.sort(key=lambda entry: not (entry[1] and entry[1].offset))  # those put by hand stay
    placed = [placer.place(label, number) for number, label in owned if label]
    room = screen.size.prod() / _AREA_PER_FEATURE
    for label in _automatic(screen, colouring, {text for text, _ in offsets}):
        is_own = any(own and _is_same(own, label) for _, own in owned)
        if not is_own and (label.kind != "features" or room > 0):
            placed.append(placer.place(label))
            room -= label.kind == "features" and placed[-1] is not None
    return [each for each in placed if each]


def _automatic(screen: Screen, colouring: Colouring, named: set[str]) -> Iterator[Label]:
    model, kinds = screen.model, kinds_shown(screen.model)
    if isinstance(model.shape, Surface):
        from gms_core.export.labels.sheets import edge_labels, sheet_callouts

        yield from sheet_callouts(model) if "structures" in kinds else ()
        yield from edge_labels(screen) if "ticks" in kinds else ()
        return
    if not model.records:
        names = row_names(model) if "names" in kinds else []
        rows = np.flatnonzero(screen.shows(screen.points[: len(names)]))
        if len(rows) <= _MOST_NAMES:
            yield from (Label("names", names[row], 0, row, row) for row in rows.tolist())
        return
    if "ticks" in kinds:
        yield from end_labels(screen)
    if "structures" in kinds:
        yield from structure_labels(model)
    if "ticks" in kinds:
        yield from tick_labels(screen)
    if "features" in kinds:
        yield from feature_labels(screen, colouring, named)
    if "arrows" in kinds:
        yield from arrow_labels(screen)


def _is_same(own: Label, other: Label) -> bool:
    """Whether the user's label takes the place of an automatic one."""
    is_near = own.record == other.record and own.start <= other.end and other.start <= own.end
    is_same_range = abs(own.start - other.start) + abs(own.end - other.end) <= 1
    is_named = other.kind == "names" or (is_same_range and own.strand == other.strand != 0)
    return is_near and (is_named or own.text.casefold() == other.text.casefold())
