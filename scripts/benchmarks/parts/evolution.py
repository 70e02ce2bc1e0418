"""Evolving a sequence toward a shape: to the end natively, and until it shows in the page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import gms_core as gms
from benchmarks.generated import SEED
from benchmarks.harness import GMS, Bench, Row, timed, timed_process
from benchmarks.headline import CD8A
from benchmarks.tab import open_tab
from gms_core.evolution.named import SHAPES

_RECOGNISABLE = 0.12  # the distance at which a shape can be told at a glance


def rows(bench: Bench) -> Iterator[Row]:
    goal, gene = 2 * bench.unit, gms.read(CD8A)
    walk = np.random.default_rng(SEED).normal(size=(100, 3)).cumsum(axis=0)
    lines = {**{name: name for name in SHAPES}, "a random walk": walk, "CD8A's model": CD8A}
    for case, target in lines.items():
        yield _row(case, target, goal, _RECOGNISABLE)
    yield _row("heart, on one core", "heart", goal, _RECOGNISABLE, jobs=1)
    yield _row("ring, by CD8A's synonymous codons", "ring", goal, start=gene, synonymous=True)
    yield _row("most compact", "compact", goal)
    yield _row("ring, 10,000 bases", "ring", None, _RECOGNISABLE, length=10_000)
    yield Row("heart", "command", timed_process(*GMS, "evolve", "heart"), goal=goal)
    with open_tab(bench) as tab:
        for title in ("Heart", "Helix", "Trefoil knot"):
            seconds, distance = tab.do("evolve", title, _RECOGNISABLE)
            case, shows = f"{title.lower()}: until it shows", distance < _RECOGNISABLE
            yield Row(case, "page", seconds, f"distance {distance:.3f}", goal, shows)


def _row(
    case: str, target: Any, goal: float | None, most: float | None = None, **options: Any
) -> Row:
    seconds, best = timed(partial(gms.evolve, target, **options))
    quality = f"{best.goal.measure.lower()} {best.distance:.3f}, from {best.scores[0]:.2f}"
    return Row(
        case, "library", seconds, quality, goal, None if most is None else best.distance < most
    )
