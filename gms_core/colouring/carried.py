"""The features of one record in a wide bundle, carried over to all that runs with them."""

from dataclasses import replace

import numpy as np

from gms_core.analysis.relatives import graph_of
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_kind
from gms_core.graph.branches import by_symbol
from gms_core.models.model import Model
from gms_core.sequence.categories import Categories
from gms_core.sequence.encoding import record_starts

_LEAST_SHARED = 0.5  # of the places of each of two features, for them to be copies


def carried(model: Model, colouring: Colouring, record: int) -> Colouring:
    """`record` keeps its own edges, and those of the others are right to within a step.

    Copies of a feature lie on the same turn of a loop, so they share a colour and an entry.
    """
    graph = graph_of(model)
    own = slice(*record_starts(model.records)[record : record + 2])
    nodes = by_symbol(graph, graph.visits.node)
    swatches = colouring.legend.swatches
    # For each node, how many of the record's symbols there have each colour.
    pairs = nodes[own].astype(np.int64) * len(swatches) + colouring.indices[own]
    counts = np.bincount(pairs, minlength=graph.count * len(swatches)).reshape(graph.count, -1)
    names: list[str] = []
    groups, firsts = np.full(len(swatches), -1, np.int32), list[int]()
    for index, swatch in enumerate(swatches):
        if swatch.colour == palettes.NEUTRAL:
            continue
        shared = np.minimum(counts[:, firsts], counts[:, [index]]).sum(axis=0)
        larger = np.maximum(counts[:, firsts].sum(axis=0), counts[:, index].sum())
        if len(copies := np.flatnonzero(shared >= _LEAST_SHARED * larger)):
            groups[index] = copies[0]
            names[copies[0]] += f" or {swatch.label}"
        else:
            groups[index] = len(names)
            names.append(swatch.label)
            firsts.append(index)
    kinds = np.where(counts.any(axis=1), groups[counts.argmax(axis=1)], -1)[nodes]
    kinds[own] = groups[colouring.indices[own]]
    title = f"{colouring.legend.title}, carried over to all that aligns"
    rest = next((each.label for each in swatches if each.colour == palettes.NEUTRAL), "none")
    painted = by_kind("track", title, Categories(kinds, tuple(names)), rest=rest)
    return replace(painted, features=colouring.features)
