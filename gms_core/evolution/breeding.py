"""The three ways to a new candidate. Each ends in a real fold from the fixed start."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gms_core.arrays import Floats, Ints, Rng
from gms_core.evolution.annealing import Annealer
from gms_core.evolution.genome import Genome
from gms_core.evolution.goals import Line
from gms_core.evolution.named import along, radius
from gms_core.models.folding import model as fold_model
from gms_core.models.model import Model
from gms_core.options.settings import Settings
from gms_core.sequence.record import Record

_COOLING = 2, 1, 0.5, 0.2, 0.1, 0.05  # the temperature of each sweep; more sweeps gain little
_COLD = 0.02  # changes only letters that matter, and varies the brood
# The least and the most change of affinity that a nudge asks for, as a standard deviation.
_NUDGES = 0.02, 0.15
_MOST_MUTATED = 0.05  # of the letters, in one child
_WAVES = 6  # half-waves in the shortest bend of a random line


class Candidate(NamedTuple):
    """Letters, the options of `model` that they are folded with, and that fold."""

    codes: Ints
    options: Mapping[str, Any]
    model: Model


def folded(genome: Genome, codes: Ints, options: Mapping[str, Any]) -> Candidate:
    record = Record(genome.spell(codes), genome.alphabet, "evolved")
    # Without its pairs, a model is small enough to send between processes.
    return Candidate(codes, options, replace(fold_model(record, **options), solved=None))


def founder(
    genome: Genome, options: Mapping[str, Any], line: Line | None, size: float, hot: bool, rng: Rng
) -> Candidate:
    """Letters annealed toward `line`, or a random one, at the radius `size`.

    Only a `hot` start forgets the first letters.
    """
    settings = Settings(**options)
    annealer, codes = Annealer(genome, settings), genome.first.copy()
    if line:
        points = line.at(annealer.count)
    else:  # squashed, so that flat and straight shapes are among the founders
        points = _random_line(annealer.count, rng) * rng.random(3) ** 3
    shortfall = _similarity(points * size / radius(points)) - annealer.affinity(codes)
    for temperature in _COOLING if hot else [_COLD] * 3:
        annealer.sweep(codes, shortfall, rng.permutation(settings.scan_size), temperature, rng)
    return folded(genome, codes, options)


def nudged(genome: Genome, parent: Candidate, line: Line | None, rng: Rng) -> Candidate:
    """A child whose changed letters pull the parent's curve toward `line`, or some random way."""
    settings = parent.model.settings
    annealer, codes = Annealer(genome, settings), parent.codes.copy()
    curve = along(parent.model, annealer.count)
    if line:
        move = line.laid_over(curve) - curve
    else:
        move = _random_line(len(curve), rng) + curve * rng.normal(size=3) / radius(curve)
    # The derivative of q = 1 / (1 + d²) along the move, but for a factor.
    products = move @ curve.T
    lengthening = products.diagonal() + products.diagonal()[:, None] - products - products.T
    change = -lengthening * _similarity(curve) ** 2
    change *= _log_uniform(*_NUDGES, rng) / (change.std() + 1e-12)
    slots = rng.permutation(settings.scan_size)[: rng.integers(settings.scan_size // 2) + 1]
    annealer.sweep(codes, change.astype(np.float32), slots, _COLD, rng)
    return folded(genome, codes, parent.options)


def mutant(genome: Genome, parent: Candidate, rng: Rng) -> Candidate:
    """A child with some letters changed blindly."""
    count = round(_log_uniform(1, 1 + _MOST_MUTATED * len(parent.codes), rng))
    return folded(genome, genome.mutated(parent.codes, count, rng), parent.options)


def _similarity(points: Floats) -> Floats:
    squares = np.square(points[:, None] - points).sum(axis=2)
    return np.asarray(1 / (1 + squares), np.float32)


def _random_line(count: int, rng: Rng) -> Floats:
    """(count, 3): a smooth line of radius 1."""
    waves = np.arange(1, _WAVES + 1)
    points = np.cos(np.outer(np.linspace(0, np.pi, count), waves)) @ rng.normal(size=(_WAVES, 3))
    return np.asarray(points / radius(points))


def _log_uniform(low: float, high: float, rng: Rng) -> float:
    return float(low * (high / low) ** rng.random())
