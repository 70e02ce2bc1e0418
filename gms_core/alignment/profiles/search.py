"""Lists the arrays that profiles find as tandem matches, with their E-values."""

import math
from collections.abc import Sequence

import numpy as np

from gms_core.alignment.match import Match
from gms_core.alignment.profiles.arrays import fit_arrays
from gms_core.alignment.profiles.columns import RESIDUES
from gms_core.alignment.profiles.refine import Fit
from gms_core.alignment.ragged import changes
from gms_core.alignment.scope import Scope
from gms_core.alignment.tandem.pairwise import INSERTED
from gms_core.alignment.tandem.units import tandem_match
from gms_core.arrays import Ints
from gms_core.sequence.encoding import AMINO_ACIDS, encode
from gms_core.sequence.record import Record
from gms_core.stepping import Work

# Chance gives at most this many arrays a residue, times 2^-bits. It is measured on shuffles.
_CHANCE = 0.1
# A guess needs these bits in so many residues, and one more for each doubling, as an array does.
# Chance then gives a false start in about one input of three, and 98% of faint arrays have more.
_LEAST_GUESS, _SMALL_INPUT = 10, 1_000


def profile_arrays(records: Sequence[Record], scope: Scope) -> Work[list[Match]]:
    """The arrays of diverged units in proteins, whether significant or not."""
    total, done, found = sum(map(len, records)), 0, []
    least_guess = _LEAST_GUESS + math.log2(max(total / _SMALL_INPUT, 0.25))
    known: dict[str, list[Fit]] = {}
    for number in sorted({place.record for place in scope.places(records)}) or range(len(records)):
        record = records[number]
        codes = encode([record]).codes % (RESIDUES + 1)
        if record.sequence not in known:
            fits = known[record.sequence] = []
            for fit in fit_arrays(codes, least_guess):
                fits += [fit] if fit else []
                yield done / max(total, 1), None
        found += [_match(fit, codes, records, number, total) for fit in known[record.sequence]]
        done += len(record)
    return [match for match in found if scope.admits(match, records)]


def _match(fit: Fit, codes: Ints, records: Sequence[Record], number: int, total: int) -> Match:
    stack = fit.stack
    edges = np.append(stack.positions[changes(stack.cells // stack.width)], [stack.end])
    columns = np.full(stack.end - stack.start, INSERTED, np.int32)
    columns[stack.positions - stack.start] = stack.columns
    votes = np.zeros((stack.width, RESIDUES + 1))
    np.add.at(votes, (stack.columns, codes[stack.positions]), 1)
    votes[:, RESIDUES] = 0.5  # X wins only where no residue is known
    return tandem_match(
        records,
        number,
        np.stack([edges[:-1], edges[1:]], axis=1),
        score=fit.bits,
        evalue=_CHANCE * total * 2.0**-fit.bits,
        consensus="".join((AMINO_ACIDS + "X")[code] for code in votes.argmax(axis=1)),
        columns=columns,
    )
