"""Callouts for how the records of a bundle differ from the first that is shown."""

from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from gms_core.export.labels.label import Label, callout
from gms_core.export.view import public_names, shown_records
from gms_core.models.model import Model
from gms_core.reading.sizes import size_of
from gms_core.stepping import Work
from gms_core.variants.difference import Difference, Event, Kind
from gms_core.variants.find import search_events

_MOST_SYMBOLS = 20_000_000  # comparing more would take far longer than the picture
_LEAST_ALIGNED = 0.6  # of the shorter of two records
_LONGEST_NAME = 22
_LOPSIDED = 4  # times the size of what it replaces
# A turned camera asks again, so each problem keeps its reference and the events against that.
_FOUND: WeakKeyDictionary[object, tuple[int, Sequence[Event]]] = WeakKeyDictionary()


def find_events(model: Model) -> Work[Sequence[Event]]:
    """Those of the close relatives. Between distant ones, what fails to align is no event."""
    reference = shown_records(model)[0]
    if not (model.problem.draws_matches and len(model.records) > 1):
        return ()
    if sum(model.shape.lengths) > _MOST_SYMBOLS:
        return ()
    if _FOUND.get(model.problem, (None,))[0] != reference:
        found = yield from search_events(model.records, reference)
        shorter = np.minimum(model.shape.lengths, model.shape.lengths[reference])
        is_close = [each.aligned for each in found.placements] >= _LEAST_ALIGNED * shorter
        kept = [event for event in found.events if is_close[event.records].all()]
        _FOUND[model.problem] = reference, kept
    return _FOUND[model.problem][1]


def difference_labels(model: Model, events: Sequence[Event]) -> Iterator[tuple[int, Label]]:
    """Each with its size. Those that differ only in their number of copies share one."""
    shown, count, names = shown_records(model), len(model.records), public_names(model)
    reference, arrays = shown[0], dict[tuple[int, int], list[Event]]()
    replaced = {
        (each.record, each.start, each.kind): each.size
        for event in events
        for each in event.differences
        if each.note == "replaced"
    }
    for event in events:
        typical = event.typical
        own = next((each for each in event.differences if each.record in shown), None)
        if not own or typical.note == "unrelated":
            continue
        # What is moved is listed as a deletion too.
        is_moved_here = typical.note == "moved" and typical.change > 0
        may_have_diverged = typical.note == "replaced" and not _is_lopsided(typical, replaced)
        if count > 2 and (may_have_diverged or is_moved_here):
            continue
        if typical.period:
            near = (key for key in arrays if key[0] < typical.end and typical.start < key[1])
            arrays.setdefault(next(near, (typical.start, typical.end)), []).append(event)
            continue
        size = size_of(typical.size, model.records[reference])
        place = own.record, own.record_start, own.record_end
        if typical.kind == "deletion":
            place = reference, typical.start, typical.end
        what = f"{typical.kind}, {size}"
        if typical.note == "moved":
            what = f"moved{' and inverted' * (typical.kind == 'inversion')}, {size}"
        elif typical.note == "ambiguous":
            what = f"unread, {size} {'longer' if typical.change > 0 else 'shorter'}"
        elif count == 2 and typical.kind != "inversion":
            name = names[place[0]]
            what = f"{size}, only in {name[:_LONGEST_NAME]}{'…' * (len(name) > _LONGEST_NAME)}"
        among = f", in {len(event.records):,} of {count:,}" * (count > 2)
        yield typical.size, callout(what + among, *place)
    for (start, end), same in arrays.items():
        copies = [number for event in same for number in event.typical.copies or ()]
        unit = size_of(same[0].typical.period or 0, model.records[reference])
        text = f"{min(copies):,} to {max(copies):,} \N{MULTIPLICATION SIGN} {unit}"
        yield end - start, callout(text, reference, start, end)


def _is_lopsided(half: Difference, sizes: dict[tuple[int, int, Kind], int]) -> bool:
    """Whether this half of a replacement is far the longer, which divergence would not explain."""
    other: Kind = "insertion" if half.kind == "deletion" else "deletion"
    return half.size >= _LOPSIDED * sizes.get((half.record, half.start, other), half.size)
