"""Tells who takes the bubble or loop that was clicked, how long it is, and how it reads."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypedDict

from gms_core.analysis.relatives import repeats_of
from gms_core.bridge.messages import Place
from gms_core.bridge.panels import Alignment, describe_alignment
from gms_core.bridge.workspace import Workspace
from gms_core.graph.branches import Branch, branch_at
from gms_core.graph.sequence_graph import SequenceGraph
from gms_core.reading.sizes import size_of
from gms_core.sequence.record import Record
from gms_core.variants.window import align_window

_DIGITS = 2  # a branch's ends are known to within a step of the graph
_FLANK = 400  # symbols beside a bubble, which anchor it in a record that lacks it
_FARTHEST = 50_000  # symbols from the click; bounds the wait for the alignment of a long loop


class Takers(TypedDict):
    """The records that pass a branch in one way."""

    title: str
    records: list[int]


class BranchJson(TypedDict):
    """`places` are the branch in every record that takes it."""

    summary: str
    groups: list[Takers]
    places: list[Place]


def branch(workspace: Workspace, *, record: int, position: int) -> BranchJson | None:
    """None where the model is not drawn as a graph, or is one plain curve."""
    model = workspace.model
    if not model.problem.draws_matches or not (graph := repeats_of(model).graph).forms:
        return None
    found, count = branch_at(graph, record, position), len(model.records)
    return {
        "summary": _summary(found, model.records),
        "groups": _groups(found, count) if count > 1 else [],
        "places": [{"record": r, "start": start, "end": end} for r, start, end in found.places],
    }


def align(workspace: Workspace, *, record: int, position: int) -> Alignment | None:
    """The letters around a click, above those of a record that differs there if there is one.

    Where no other record passes nearby, it is the best match that covers the place.
    """
    model, records = workspace.model, workspace.records
    if not model.problem.draws_matches or not (graph := repeats_of(model).graph).forms:
        return None
    found = branch_at(graph, record, position)
    position += len(records[record]) * (records[record].circular and position < found.start)
    for other, start, end in _partners(graph, found, record, position, records[record]):
        start, end = max(start, position - _FARTHEST), min(end, position + _FARTHEST)
        if aligned := align_window(records[record], start, end, records[other]):
            return describe_alignment(workspace, aligned[0], record, other, aligned[1])
    covering = [
        match
        for match in model.matches
        for place in (match.query, match.target)
        if place.record == record
        and (position - place.start) % len(records[record]) < place.end - place.start
    ]
    if not (best := max(covering, key=lambda match: match.score, default=None)):
        return None
    return describe_alignment(
        workspace, best.blocks, best.query.record, best.target.record, best.strand
    )


def _partners(
    graph: SequenceGraph, found: Branch, record: int, position: int, own: Record
) -> list[tuple[int, int, int]]:
    """Other records to align with, the most telling first, each with the stretch to align."""
    sides = [found.start - _FLANK // 2, found.end + _FLANK // 2]
    sides = [side % len(own) for side in sides if own.circular or 0 <= side < len(own)]
    beside = Counter(other for side in sides for other in branch_at(graph, record, side).records)
    passes = dict(zip(found.records, found.passes, strict=True))
    unlike = [other for other, _ in beside.most_common() if passes.get(other) != passes[record]]
    alike = [other for other in found.records if other != record]
    # An inversion is aligned without its flanks, which would outweigh it on the other strand.
    near = max(found.start, position - _FLANK), min(found.end, position + _FLANK)
    return [
        *((other, *near) for other in found.inverted[:1]),
        *((other, found.start - _FLANK, found.end + _FLANK) for other in unlike[:1]),
        *((other, position - _FLANK, position + _FLANK) for other in alike[:1]),
    ]


def _summary(found: Branch, records: Sequence[Record]) -> str:
    size, takers, count = (
        size_of(found.length, records[0], _DIGITS),
        len(found.records),
        len(records),
    )
    fewest, most = min(found.passes), max(found.passes)
    times = _times(most) if fewest == most else f"{fewest:,} to {most:,} times"
    if count == 1:
        return f"About {size}, run {times}{', both ways' * bool(found.both_ways)}"
    everyone = "both records" if count == 2 else f"all {count:,} records"
    who = everyone if takers == count else f"{takers:,} of {count:,} records"
    details = [f"run {times}"] * (most > 1)
    if found.inverted:
        details.append(f"{len(found.inverted):,} the other way")
    if found.both_ways:
        details.append(f"{len(found.both_ways):,} both ways")
    return "; ".join([f"About {size}, in {who}", *details])


def _groups(found: Branch, count: int) -> list[Takers]:
    members: dict[tuple[str, int], list[int]] = defaultdict(list)
    ways = dict.fromkeys(found.inverted, ", the other way")
    ways |= dict.fromkeys(found.both_ways, ", both ways")
    for record, passes in zip(found.records, found.passes, strict=True):
        members[ways.get(record, ""), passes].append(record)
    groups = {f"Run {_times(n)}{way}": members[way, n] for way, n in sorted(members)}
    groups["Without it"] = sorted(set(range(count)).difference(found.records))
    rarest_first = sorted(groups.items(), key=lambda group: len(group[1]))
    return [{"title": title, "records": records} for title, records in rarest_first if records]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")
