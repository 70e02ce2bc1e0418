"""Lays out a sparse affinity graph from coarse to fine.

Descent moves a point only as far as its neighbours let it, so the order of a large map would take
thousands of steps to emerge. It is found on a few hundred groups of points instead, and each finer
level only has to settle in place.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.coarsening import contract, merge_closest, smooth
from gms_core.embedding.edges import Edges, Graph
from gms_core.embedding.geodesic import unrolled
from gms_core.embedding.optimiser import descend
from gms_core.embedding.starts import aligned
from gms_core.embedding.stress import AFFINITY_EMBEDDING, Stress
from gms_core.embedding.tree import Tree

_COARSEST = 256  # nodes
_STEPS_PER_TREE = 10
_TOP_STEPS, _LEVEL_STEPS = 150, 40
_TOP_EXAGGERATION, _LEVEL_EXAGGERATION, _FINE_EXAGGERATION = 12.0, 4.0, 2.0
_TYPICAL_MASS = 10.0  # a point's sum of affinities, at which these constants were measured
_WIDEST = 0.8  # in standard deviations of the map, over N^(1/dim)
_MAX_MOVE = 3.0
_REACH, _SMALL_REACH, _SMALL = 8, 16, 1000
_PREPARATION = 0.1  # the share of the progress that coarsening stands for


class Frame(NamedTuple):
    """The map at some level."""

    coords: Floats
    """(nodes, dim) float32"""
    node_of_point: Ints


@dataclass(frozen=True)
class _Level:
    graph: Graph
    sizes: Floats
    """How many points each node stands for."""
    node_of_point: Ints


def lay_out(
    graph: Graph, guide: Floats, stress: Stress, *, dim: int, steps: int, rng: np.random.Generator
) -> Iterator[tuple[float, Frame | None]]:
    """Yield the progress and the map after each step. The last `steps` minimise `stress` itself.

    `guide` is a rough (N, at least dim) sketch of the points. It sets the map's orientation and
    places the parts that no edge connects.
    """
    levels = yield from _coarsen(graph, rng)
    plans = _plan(len(levels), steps)
    mass = float(graph.affinities.sum()) / graph.size or _TYPICAL_MASS
    total = sum(level.graph.size * len(plan) for level, plan in zip(levels, plans, strict=True))
    spent = 0.0
    frame = None
    for level, plan in zip(levels, plans, strict=True):
        start = _first_shape(level, guide, dim) if frame is None else _refined(frame, level)
        # Points that coincide feel no force, and a flat map would stay flat.
        start = start + 0.1 * rng.standard_normal(start.shape, np.float32)
        if level.graph is graph:
            edges, goal = Edges(graph), stress
            start *= 1 if stress.normalised else min(_TYPICAL_MASS / mass, 100) ** (1 / dim)
        else:
            strength = np.float32(_TYPICAL_MASS / mass / level.sizes.mean())
            edges = Edges(level.graph._replace(affinities=level.graph.affinities * strength))
            goal = AFFINITY_EMBEDDING
        frame = Frame(start, level.node_of_point)
        for exaggeration in plan:
            stage = replace(goal, exaggeration=exaggeration)
            for coords in _settle(edges, level.sizes / level.sizes.mean(), frame.coords, stage):
                frame = Frame(coords, level.node_of_point)
                spent += level.graph.size / _STEPS_PER_TREE
                yield _PREPARATION + (1 - _PREPARATION) * spent / total, frame


def _coarsen(
    graph: Graph, rng: np.random.Generator
) -> Generator[tuple[float, None], None, list[_Level]]:
    """The levels, coarsest first."""
    levels = [_Level(graph, np.ones(graph.size, np.float32), np.arange(graph.size))]
    while (fine := levels[0]).graph.size > _COARSEST:
        groups = merge_closest(fine.graph, fine.sizes, rng)
        sizes = np.bincount(groups, fine.sizes).astype(np.float32)
        if len(sizes) > 0.8 * len(groups):  # most nodes are whole components by now
            break
        levels.insert(0, _Level(contract(fine.graph, groups), sizes, groups[fine.node_of_point]))
        yield _PREPARATION * (1 - len(sizes) / graph.size), None
    return levels


def _plan(levels: int, steps: int) -> list[list[float]]:
    """For each level, coarsest first, the exaggeration at each of its stages.

    A stronger attraction keeps clusters whole while they find their places.
    """
    stages = -(-steps // _STEPS_PER_TREE)
    easing = np.geomspace(_FINE_EXAGGERATION, 1, stages // 3, endpoint=False).tolist()
    top = np.geomspace(_TOP_EXAGGERATION, _LEVEL_EXAGGERATION, _TOP_STEPS // _STEPS_PER_TREE)
    plans = [[_LEVEL_EXAGGERATION] * (_LEVEL_STEPS // _STEPS_PER_TREE) for _ in range(levels - 1)]
    plans.append(easing + [1.0] * (stages - len(easing)))
    plans[0] = top.tolist() + plans[0]
    return plans


def _first_shape(level: _Level, guide: Floats, dim: int) -> Floats:
    sums = [np.bincount(level.node_of_point, column) for column in guide.T]
    means = np.column_stack(sums) / level.sizes[:, None]
    shape = means[:, :dim]
    if level.graph.size <= 2 * _COARSEST:
        shape = aligned(unrolled(level.graph, means, dim), shape)
    spread = float(shape.std()) or 1.0
    return (shape * (0.2 * len(shape) ** (1 / dim) / spread)).astype(np.float32)


def _refined(coarse: Frame, level: _Level) -> Floats:
    """Each node near its group's place, on a map grown to make room."""
    parents = np.empty(level.graph.size, np.intp)
    parents[level.node_of_point] = coarse.node_of_point
    shape = coarse.coords[parents]
    shape -= shape.mean(axis=0, dtype=np.float64)
    nodes, dim = shape.shape
    # Parts that nothing connects would drift apart for ever, and leave the map mostly empty.
    widest = _WIDEST * nodes ** (1 / dim) / max(float(shape.std()), 1e-6)
    shape *= min((nodes / len(coarse.coords)) ** (1 / dim), widest)
    return smooth(level.graph, smooth(level.graph, shape))


def _settle(edges: Edges, weights: Floats, start: Floats, stress: Stress) -> Iterator[Floats]:
    """A few steps of descent under one tree, which keeps the gradient consistent between them."""
    tree = Tree(start.T.copy(), weights, _SMALL_REACH if len(start) <= _SMALL else _REACH)
    mass = float(edges.stiffness.sum())

    def gradient(coords: Floats) -> Floats:
        axes = coords.T.copy()
        push, total = tree.repulsion(axes)
        return (edges.attraction(axes) - stress.repulsion_weight(mass, total) * push).T

    # A point with few ties still feels the repulsion, and must not be flung away by it.
    stiffness = edges.stiffness + weights * (0.1 * mass / len(start) or 1.0)
    yield start
    yield from descend(
        gradient, start, stiffness, max_steps=_STEPS_PER_TREE - 1, tolerance=0, max_move=_MAX_MOVE
    )
