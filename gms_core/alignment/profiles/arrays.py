"""Finds the arrays in one protein, each at its shortest period."""

from collections.abc import Iterator
from itertools import islice

from gms_core.alignment.profiles.refine import Fit, refine
from gms_core.alignment.profiles.screen import LONGEST_PERIOD, PIECE, Guess, guess_repeats
from gms_core.arrays import Ints

_TRIES = 4  # guesses in one piece that may lead nowhere
_CLEAR = 15  # bits; such an array is taken, and the search goes on to either side of it
_LEAST_COPIES = 1.9  # of an array that is listed
_PART = 2.5  # units; a shorter period that holds over so many may be right for a part of an array
# A period of at most this share of an array's own replaces it, if it keeps most of the evidence.
_SHORTER, _MOST = 0.65, 0.8
_WHOLE = 0.75  # the share of a unit that an inner repeat must fill to be its shorter period
_CLOSE = 1.2  # bits a residue; only units that are mostly identical give as much
_SETTLED = 500  # bits; so strong an array comes out the same from any start
_SIMILAR = 1.3  # a second start is tried at up to this many times the period
_LEAST_INNER_GUESS = 8  # bits


def fit_arrays(codes: Ints, least_guess: float) -> Iterator[Fit | None]:
    """Each array that is likelier than not, and None for each stretch that was searched in vain."""
    free = [(0, 0, len(codes))]  # stretches without an array, and how far each is screened
    while free:
        low, start, high = free.pop()
        best = None
        for guess in islice(guess_repeats(codes, start, high, LONGEST_PERIOD, least_guess), _TRIES):
            fit = refine(codes, guess, low, high)
            if fit.bits > (best.bits if best else 0):
                best = fit
            if fit.bits >= _CLEAR:
                break
        if best:
            best = _improved(codes, best, low, high)
        if best and best.bits >= _CLEAR:
            first, last = best.stack.start, best.stack.end
            free += [(last, max(start, last), high), (low, min(start, first), first)]
        elif start + PIECE < high:
            free.append((low, start + PIECE, high))
        yield best if best and best.stack.copies >= _LEAST_COPIES else None


def _improved(codes: Ints, fit: Fit, low: int, high: int) -> Fit:
    """The fit at the shortest period that explains it, and the better of two starts at that."""

    def restart(share: float) -> Fit | None:
        stack = fit.stack
        guess = _best_guess(codes, stack.start, stack.end, int(share * stack.width))
        return refine(codes, guess, low, high) if guess else None

    if guess := _guess_within_unit(codes, fit):
        other = refine(codes, guess, low, high)
        if other.bits >= _CLEAR and other.stack.width < _SHORTER * fit.stack.width:
            return other
    while (shorter := restart(_SHORTER)) and shorter.stack.width < fit.stack.width:
        # It may be a part of the array. The rest is then searched again.
        is_part = shorter.bits >= _CLEAR and shorter.length >= _PART * fit.stack.width
        if shorter.bits < _MOST * fit.bits * (
            min(shorter.length / fit.length, 1) if is_part else 1
        ):
            break
        fit = shorter
    again = restart(_SIMILAR) if fit.bits < _SETTLED else None
    is_no_multiple = again and again.stack.width < _SIMILAR * fit.stack.width
    return again if again and is_no_multiple and again.bits > fit.bits else fit


def _guess_within_unit(codes: Ints, fit: Fit) -> Guess | None:
    """Where close units are each a repeat on their own, as when several were doubled together.

    The whole array cannot tell: close copies of a unit favour any period that divides theirs.
    """
    start, width = fit.stack.start, fit.stack.width
    end = min(start + width, fit.stack.end)
    if fit.bits < _CLOSE * fit.length or not (guess := _best_guess(codes, start, end, width)):
        return None
    inner = refine(codes, guess, start, end)
    return guess if inner.bits >= _CLEAR and inner.length >= _WHOLE * width else None


def _best_guess(codes: Ints, start: int, end: int, longest: int) -> Guess | None:
    return next(guess_repeats(codes, start, end, longest, _LEAST_INNER_GUESS), None)
