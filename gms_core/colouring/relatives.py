"""Colours that compare the records of one model."""

import numpy as np

from gms_core.analysis.relatives import graph_of, local_identity, parting, repeats_of
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_amount, by_kind
from gms_core.graph.branches import Way, by_symbol, ways
from gms_core.models.model import Model
from gms_core.sequence.categories import Categories

_LEAST_INVERTED = 3  # visits of one record; fewer may be where two alignments meet
_LEAST_GAP = 1.5  # times the usual step from one record to the next, to part two groups
_LEAST_SPAN = 1.0  # percent on a ramp, so that it does not blow up a few letters


def by_kinship(model: Model) -> Colouring:
    """A colour for each group of relatives. The bundle, where kin adjoin, is cut at its gaps."""
    problem = repeats_of(model)
    spectrum, families = problem.lanes.spectrum, problem.paths.parts[problem.graph.termini[0]]
    order = np.lexsort([spectrum, families])
    gaps = np.where(np.diff(families[order]), np.inf, np.diff(spectrum[order]))
    is_cut = np.isinf(gaps)  # unrelated records never share a group
    widest = np.argsort(-gaps, kind="stable")[: len(palettes.DISTINCT) - 1]
    is_cut[widest] |= gaps[widest] > _LEAST_GAP * np.median(gaps)
    cuts = np.flatnonzero(is_cut) + 1
    groups = sorted(np.split(order, cuts), key=len, reverse=True)
    numbers, names, shown = np.empty(len(order), np.int32), model.names, set(model.shown)
    labels = []
    for number, group in enumerate(groups):
        numbers[group] = number
        members = [names[record] for record in group.tolist() if record in shown] or [""]
        typical = members[len(members) // 2]
        labels.append(f"{len(members):,} like {typical}" if len(members) > 1 else typical)
    kinds = Categories(numbers.repeat(model.shape.lengths), tuple(labels))
    return by_kind("record", "Groups of related records", kinds)


def by_strand(model: Model) -> Colouring:
    graph = graph_of(model)
    kinds = Categories(
        by_symbol(graph, ways(graph)), ("same way", "inverted", "in no other record")
    )
    colours = palettes.SKY, palettes.VERMILION, palettes.NEUTRAL
    return by_kind("strand", "Strand, beside the first record that passes", kinds, colours)


def has_inversion(model: Model) -> bool:
    graph = graph_of(model)
    inverted = graph.visits.record[ways(graph) == Way.INVERTED]
    return bool(np.bincount(inverted).max(initial=0) >= _LEAST_INVERTED)


def by_identity(model: Model) -> Colouring:
    percent = 100 * local_identity(model)
    known = percent[:: len(percent) // 100_000 + 1]
    low = float(np.quantile(known[known >= 0], 0.01)) if (known >= 0).any() else 0
    limits = min(np.floor(low), 100 - _LEAST_SPAN), 100
    return by_amount("identity", "Identity to the other records (%)", percent, limits)


def by_parting(model: Model) -> Colouring:
    percent = 100 * parting(model)
    limits = 0, max(float(percent.max()), _LEAST_SPAN)
    return by_amount("parting", "Other records that differ or lack it (%)", percent, limits)
