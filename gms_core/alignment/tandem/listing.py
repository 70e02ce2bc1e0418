"""Turns an array of the search into a match of the given records."""

from collections.abc import Sequence

import numpy as np

from gms_core.alignment.input_order import Arrangement
from gms_core.alignment.match import Match
from gms_core.alignment.ragged import changes
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.array import Array
from gms_core.alignment.tandem.consensus import commonest
from gms_core.alignment.tandem.pairwise import INSERTED
from gms_core.alignment.tandem.stack import written
from gms_core.alignment.tandem.units import tandem_match
from gms_core.sequence.record import Record


def array_match(
    array: Array,
    records: Sequence[Record],
    arranged: Arrangement,
    vocabulary: Sequence[str],
    space: SearchSpace,
) -> Match | None:
    """Its first unit begins where it does, on the given strand. None if it has no second unit."""
    number, is_reversed = arranged.given(array.record)
    record, period = records[number], array.period
    at = np.flatnonzero(array.placed)
    columns, start = array.columns[at], array.start
    # The consensus was learnt from a sample. The whole array has the last word on its symbols.
    consensus, _ = commonest(columns % period, array.symbols[at], array.consensus)
    length = int(at[-1]) + 1
    if is_reversed:
        at, columns = length - 1 - at[::-1], -1 - columns[::-1]
        consensus = np.where(consensus < 0, consensus, 3 - consensus)[::-1]
        start = (len(record) - start - length) % len(record)
    consensus, columns = np.roll(consensus, -columns[0]), columns - columns[0]
    edges = start + np.append(at[changes(columns // period)], [length])
    if len(edges) < 3 or columns[-1] <= period:
        return None
    within = np.full(length, INSERTED, np.int32)
    within[at] = columns % period
    unknown = "X" if record.alphabet == "protein" else "N"
    letters = "ACGU" if record.alphabet == "rna" else vocabulary
    bits = array.score * space.scoring.bits
    return tandem_match(
        records,
        number,
        np.stack([edges[:-1], edges[1:]], axis=1),
        score=float(space.scoring.bit_score(np.array(bits))),
        evalue=space.scoring.karlin_k * float(space.tandem_pairs(period)) * 2.0**-bits,
        consensus=written([letters[c] if c >= 0 else unknown for c in consensus.tolist()], record),
        columns=within,
    )
