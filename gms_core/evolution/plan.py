"""The length and the settings that suit a target, where the user gives none."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from gms_core.errors import InputError
from gms_core.evolution.genome import Genome
from gms_core.evolution.goals import Goal, Line, Original

# A window of 3 is the least in which the bases of a codon fall in different slots.
LEAST_SCAN_SIZE = 3
MIN_LENGTH, MAX_LENGTH = 12, 10_000
MAX_WINDOWS = 200  # annealing takes time with their square

_SCAN_SIZE = 30  # each slot is one more vote on every affinity; more of them gain little
# A line gets this many windows for each radius of its length, within these bounds.
_WINDOWS_PER_RADIUS, _WINDOWS = 3, (24, 60)
# A smaller curve is lost in the turn that it makes once a window. A larger one needs lower
# affinities than chance gives four letters, so it takes decay or a larger alphabet.
_RADII = 1.4, 1.9, 2.6, 3.6
_ANY_RADII = 0.5, 1.4, 2.6, 5  # a function may favour either extreme
_HALVINGS = 0, 0.7, 1.8  # of affinity by decay, from one end of the sequence to the other
_AMPLIFIER = "parabola"  # the flattest window, which makes the turn smallest


class Trial(NamedTuple):
    """The options of `model` for one founder, and the radius that it aims at."""

    options: dict[str, Any]
    radius: float


def length_for(goal: Goal, given: Mapping[str, Any]) -> int:
    if original := _imitable(goal):
        length = original["length"] * given.get("scan_size", original["size"]) // original["size"]
    else:
        length = _windows_for(goal) * given.get("scan_size", _SCAN_SIZE)
    return int(min(length, MAX_LENGTH))


def check_length(length: int) -> None:
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise InputError(
            f"Evolution takes {MIN_LENGTH} to {MAX_LENGTH:,} symbols, and this is {length:,}. "
            "Choose another length, or start from a region."
        )


def trials_for(goal: Goal, genome: Genome, given: Mapping[str, Any]) -> list[Trial]:
    """What the first generation tries. Later ones keep the options of its best."""
    length, original = len(genome.first), _imitable(goal)
    size = max(LEAST_SCAN_SIZE, round(length / _windows_for(goal)))
    if genome.synonymous:  # so that third bases, which are the most free, share their slots
        size = 3 * round(size / 3)
    size = given.get("scan_size", size)
    least = max(LEAST_SCAN_SIZE, math.ceil(length / MAX_WINDOWS))
    if not least <= size <= length // 2:
        raise InputError(
            f"To evolve {length:,} symbols, use a scan size from {least} to {length // 2:,}, "
            f"not {size:,}."
        )
    fixed = {"match": "phase", "scan_size": size, "amplifier": _AMPLIFIER}
    trials = [
        Trial({**fixed, "decay": round(count * size / length, 3), **given}, aim)
        for count, aim in product(_HALVINGS, _RADII if isinstance(goal, Line) else _ANY_RADII)
    ]
    if original and least <= original["size"] <= length // 2:
        same = {
            **fixed,
            "scan_size": original["size"],
            "amplifier": original["amplifier"],
            "decay": original["decay"],
            **given,
        }
        trials += [Trial(same, original["radius"] * factor) for factor in (0.8, 1, 1.2, 1.5)]
    return trials


def _windows_for(goal: Goal) -> int:
    if not isinstance(goal, Line):
        return _WINDOWS[0]
    travelled = np.linalg.norm(np.diff(goal.points, axis=0), axis=1).sum()
    return int(np.clip(_WINDOWS_PER_RADIUS * travelled, *_WINDOWS))


def _imitable(goal: Goal) -> Original | None:
    """The model that is the target, if evolution can use its length and settings too."""
    if not (isinstance(goal, Line) and (original := goal.original)):
        return None
    length, size = original["length"], original["size"]
    fits = max(MIN_LENGTH, 2 * size) <= length <= min(MAX_LENGTH, MAX_WINDOWS * size)
    return original if fits and size >= LEAST_SCAN_SIZE else None
