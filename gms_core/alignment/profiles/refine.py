"""Grows a guess into an array: profile the units, realign the profile, and again."""

from typing import NamedTuple

import numpy as np

from gms_core.alignment.profiles.columns import ColumnKinds, patchiness
from gms_core.alignment.profiles.realign import realign
from gms_core.alignment.profiles.screen import BLOCK, SHORTEST_PERIOD, Guess
from gms_core.alignment.profiles.unit_stack import UnitStack
from gms_core.arrays import Ints

# Bits a residue that the first rounds add. A profile of two units is too faint to recruit a third.
_BONUSES = (0.15, 0.1, 0.05)
_SURE = 40  # bits; such an array needs no bonus, and may grow by its own length in a round
_REACH = 3  # periods; how far a round looks beyond any other array
_MOST_ROUNDS = 12
_LEAST_GAIN, _LEAST_GROWTH = 1, 0.01  # a round that gains less, in bits or as a share, is the last
_MOST_CELLS = 6_000_000  # of one table, which bounds the memory; a longer array is listed in parts
# The outer units of an array are often its most diverged. So this share of residues is taken to
# ignore the profile, and a later round is preferred while it keeps most of the evidence.
_STRAY, _MOST = 0.15, 0.95
_LEAST_COPIES = 1.2  # with fewer there is nothing to make a profile of


class Fit(NamedTuple):
    """Aligned units, and the log-odds in bits that they are a repeat and not chance."""

    bits: float
    stack: UnitStack

    @property
    def length(self) -> int:
        return self.stack.end - self.stack.start


def refine(codes: Ints, guess: Guess, low: int, high: int) -> Fit:
    """The best alignment of units within `low:high` that the guess leads to."""
    stack = _first_stack(guess, low, high)
    best, kinds = Fit(-np.inf, stack), ColumnKinds(codes[stack.start : stack.end])
    for turn in range(_MOST_ROUNDS):
        sure = best.bits > _SURE
        bonus = _BONUSES[turn] if turn < len(_BONUSES) and not sure else 0
        reach = max(_REACH * stack.width, sure * (stack.end - stack.start))
        reach = min(reach, max(_MOST_CELLS // stack.width - stack.end + stack.start, 0) // 2)
        start, end = max(stack.start - reach, low), min(stack.end + reach, high)
        found = _realigned(codes, stack, kinds, slice(start, end), bonus)
        if not found or found.copies < _LEAST_COPIES:
            break
        stack = found.recut()
        if stack.copies < _LEAST_COPIES or 2 * stack.width < SHORTEST_PERIOD:
            break
        kinds = ColumnKinds(codes[stack.start : stack.end])
        bits = _evidence(codes, stack, kinds)
        gain = bits - best.bits
        if gain > 0 or (not bonus and bits > _MOST * best.bits):
            best = Fit(bits, stack)
        if not bonus and gain < max(_LEAST_GAIN, _LEAST_GROWTH * bits):
            break
    return best


def _first_stack(guess: Guess, low: int, high: int) -> UnitStack:
    """One period from the guess on, and under its start the few blocks that suggested it."""
    period, middle = guess.period, guess.start + BLOCK // 2
    half = min(period // 2, 3 * BLOCK // 2)
    start, end = max(middle - half, low), min(middle + period + half, high)
    return UnitStack(np.arange(start, end), np.arange(end - start), period)


def _realigned(
    codes: Ints, stack: UnitStack, kinds: ColumnKinds, window: slice, bonus: float
) -> UnitStack | None:
    """The units that the stack's profile finds in a `window`, which must hold the stack.

    A residue is left out of its own column. Otherwise every unit would stay where it is.
    """
    stack = stack.cut_at_linker()
    columns, residues = stack.columns, codes[stack.positions]
    profile = kinds.profile(columns, residues, stack.width)
    any_residue, own = np.log2(_STRAY + (1 - _STRAY) * np.stack([profile.odds, profile.own_odds]))
    scores = any_residue.take(codes[window], axis=1)
    scores[columns, stack.positions - window.start] = own[columns, residues]
    scores += bonus
    found = realign(scores, stack.gap_chances())
    return found._replace(positions=found.positions + window.start).unbroken() if found else None


def _evidence(codes: Ints, stack: UnitStack, kinds: ColumnKinds) -> float:
    """The bits saved by describing the residues as these units, gaps included."""
    profile = kinds.profile(stack.columns, codes[stack.positions], stack.width)
    return profile.bits - stack.gap_bits() - patchiness(codes[stack.start : stack.end])
