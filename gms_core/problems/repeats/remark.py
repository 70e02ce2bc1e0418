"""What a reader must be told of a graph: what shapes it, what does not, and what was turned."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gms_core.graph.paths import Paths
from gms_core.graph.sequence_graph import SequenceGraph
from gms_core.reading.wording import counted, listed

_MOST_NAMED, _LONGEST_NAMES = 3, 60
_TOGETHER = "run together, except where their structure differs"
_ENLARGED = 1.2  # a loop that grows by less looks the same


def describe(graph: SequenceGraph, paths: Paths, names: Sequence[str]) -> str:
    is_enlarged = bool((paths.edges.lengths > _ENLARGED * graph.edges.lengths).any())
    enlarged = "Small loops are enlarged." * is_enlarged
    unknown = "Unread stretches follow their relatives." * graph.bridges_unknown
    sentences = (
        _families(graph, paths), _repeats(graph), _coils(graph), enlarged, _left_out(graph),
        unknown, _turned(graph, names),
    )  # fmt: skip
    return " ".join(filter(None, sentences)) if graph.forms else _nothing_drawn(graph)


def _nothing_drawn(graph: SequenceGraph) -> str:
    return f"Nothing bends the curve. {_left_out(graph)}".strip()


def _families(graph: SequenceGraph, paths: Paths) -> str:
    """Which records are joined, since those that are not are only set side by side."""
    sizes = np.bincount(paths.parts[graph.termini[0]])
    if sizes.sum() == 1:
        return ""
    if len(sizes) == 1:
        return f"{'Both' if sizes[0] == 2 else f'All {sizes[0]:,}'} records {_TOGETHER}."
    families, alone = sizes[sizes > 1], int((sizes == 1).sum())
    if not len(families):
        return "No two records run together."
    joined = f"{families.sum():,} records run in {counted(len(families), 'bundle')}"
    return joined + f", and {alone:,} alone" * bool(alone) + "."


def _repeats(graph: SequenceGraph) -> str:
    kinds = Counter(m.kind for m in graph.forms if m.query.record == m.target.record)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    if len(graph.walks) > 1:  # one record's repeat may stand for all its relatives', so no count
        return f"Repeats within records: {', '.join(sorted(kinds))}." * bool(kinds)
    return f"The curve runs beside itself along its repeats: {counts}."


def _coils(graph: SequenceGraph) -> str:
    copies = [
        form.period // match.period
        for match, form in graph.drawn_forms
        if form.period and match.period
    ]
    if max(copies, default=1) == 1:
        return ""
    span = f"{min(copies):,}" + f" to {max(copies):,}" * (max(copies) > min(copies))
    return f"A turn of a coil holds {span} copies."


def _left_out(graph: SequenceGraph) -> str:
    if not (lengths := [match.length for match in graph.left_out]):
        return ""
    size = "of" if len(lengths) == 1 else "of up to"
    what = f"{len(lengths):,} slight or short match{'es' * (len(lengths) > 1)}"
    arcs = " (grey arcs)" * any(not match.period for match in graph.left_out)
    return f"Left out of the shape: {what}{arcs}, {size} {counted(max(lengths), 'symbol')}."


def _turned(graph: SequenceGraph, names: Sequence[str]) -> str:
    turned = [names[record] for record in np.flatnonzero(graph.turned).tolist()]
    if not turned:
        return ""
    is_brief = len(turned) <= _MOST_NAMED and len(listed(turned)) <= _LONGEST_NAMES
    who = listed(turned) if is_brief else counted(len(turned), "record")
    return f"Turned to the first record's strand: {who}."
