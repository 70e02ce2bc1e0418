"""Decides which alignments are reported."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gms_core.alignment.match import Limits
from gms_core.alignment.ragged import batches, pack, ranges
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.tandem.array import Array, mark
from gms_core.alignment.tandem.self_matches import later_units, significant_periods, tandem_evalues
from gms_core.alignment.trimming import Alignments
from gms_core.arrays import Bools, Floats, Ints
from gms_core.options.settings import MAX_EVALUE

# An alignment is redundant once a better one covers this share of both its places. An array
# needs less, since alignments of one array at several periods end in different places.
_COVERED, _ARRAY_COVERED = 0.75, 0.5
# An array is ranked by score / period ** this, so a multiple of its period must fit clearly better.
_PERIOD_PENALTY = 0.2
# Unrelated arrays often share a short motif, so the later units count only this much as evidence
# of a copy. Two telomeres then match, and two ordinary microsatellites do not.
_LATER_UNITS = 0.1
_SHORT_LOOP = 16  # bases; shorter loops are no likelier than this
_LEAST_ROOM = 1 / 3  # a stem that fills its record could have ended sooner
_BATCH = 1 << 20  # pairs of alignments that are compared at once


class Places(NamedTuple):
    """One side of each alignment, on the forward strand of its record."""

    record: Ints
    start: Ints
    end: Ints

    def select(self, which: Ints) -> "Places":
        return Places(self.record[which], self.start[which], self.end[which])


class Listing(NamedTuple):
    """The fields of `Match`, a row for each. `blocks` holds `counts` rows for each in turn."""

    query: Places
    target: Places
    inverted: Bools
    period: Ints
    identity: Floats
    bits: Floats
    evalue: Floats
    blocks: Ints
    counts: Ints


def select_matches(
    found: Alignments, space: SearchSpace, limits: Limits, arrays: Sequence[Array] = ()
) -> Listing:
    """The significant alignments within the `limits` that no array or better one implies."""
    paths, period = found.paths, significant_periods(found, space)
    first, counts = paths.groups()
    query_start, query_end, target_start, target_end = paths.extents()
    inverted = target_start >= space.half
    query = _places(query_start, query_end, space)
    target = _places(target_start, target_end, space)
    columns = query.end - query.start + target.end - target.start
    identity = found.identical / (columns - np.add.reduceat(paths.length, first))
    lengths = np.maximum(query.end - query.start, target.end - target.start)
    lengths = np.where(period > 0, target.end - query.start, lengths)

    bits = found.score * space.scoring.bits * np.where(inverted, space.scoring.inverted_share, 1)
    as_tandem = tandem_evalues(found, period, space)
    later = later_units(paths, period * (as_tandem <= MAX_EVALUE), space)
    later |= mark(arrays, space, head=1, tail=0)
    evidence = (bits - found.bias) * _evidence_share(later, (query, target), space)
    pairs = _pairs_tried(query, target, inverted, space)
    as_pair = space.scoring.karlin_k * pairs * np.exp2(-np.maximum(evidence, 0))
    evalue = np.where(period > 0, as_tandem, as_pair)
    kept = np.flatnonzero(
        (evalue <= limits.evalue) & (lengths >= limits.length) & (identity >= limits.identity)
    )
    # Tandem repeats outrank the rest, since they explain the pairs of units inside them.
    priority = found.score / np.maximum(period, 1) ** _PERIOD_PENALTY
    kept = kept[np.lexsort((-priority[kept], period[kept] == 0))]
    rows = [(a.record, a.start, a.end, a.period) for a in arrays] * 2  # either strand
    *whole, periods = np.array(rows, np.int32).reshape(-1, 4).T
    ranked = (Places(*np.hstack([whole, side.select(kept)])) for side in (query, target))
    kept = kept[
        ~_implied(
            *ranked,
            inverted=np.append(np.arange(len(rows)) < len(arrays), inverted[kept]),
            period=np.append(periods, period[kept]),
            space=space,
        )[len(rows) :]
    ]

    block_target = np.where(
        paths.target < space.half, paths.target, space.mirror(paths.target + paths.length - 1)
    )
    blocks = np.stack(
        [
            paths.query - np.repeat(space.starts[query.record], counts),
            block_target - np.repeat(space.starts[target.record], counts),
            paths.length,
        ],
        axis=1,
        dtype=np.int32,
    )
    return Listing(
        query.select(kept),
        target.select(kept),
        inverted[kept],
        period[kept],
        identity[kept],
        space.scoring.bit_score(bits[kept]),
        evalue[kept],
        blocks[ranges(first[kept], counts[kept])],
        counts[kept],
    )


def _places(start: Ints, end: Ints, space: SearchSpace) -> Places:
    record = space.record(start)
    low = np.minimum(space.forward(start), space.forward(end - 1)) - space.starts[record]
    return Places(record, low, low + end - start)


def _pairs_tried(query: Places, target: Places, inverted: Bools, space: SearchSpace) -> Floats:
    """All pairs of positions. A hairpin of RNA competes only with those whose loop is as short."""
    if not space.scoring.wobble:
        return np.full(len(inverted), space.pairs)
    loop, span = np.maximum(target.start - query.end, _SHORT_LOOP), target.end - query.start
    room = np.maximum(1 - span / space.total, _LEAST_ROOM)  # the share of places at which it fits
    is_hairpin = inverted & (query.record == target.record)
    return np.where(is_hairpin, space.tandem_pairs(loop * room), space.pairs)


def _evidence_share(later: Bools, sides: tuple[Places, ...], space: SearchSpace) -> Floats:
    """The share of each alignment's score that counts, given where arrays' `later` units lie."""
    marked = np.flatnonzero(later)
    shares = []
    for record, start, end in sides:
        low, high = np.searchsorted(marked, space.starts[record] + np.stack([start, end]))
        shares.append(1 - (1 - _LATER_UNITS) * (high - low) / (end - start))
    share: Floats = np.max(shares, axis=0)
    return share


def _implied(
    query: Places,
    target: Places,
    *,
    inverted: Bools,
    period: Ints,
    space: SearchSpace,
) -> Bools:
    """Whether both places of each alignment lie in those of an earlier one on the same strand.

    Both places of a tandem repeat are its whole array. What lies within its first unit stays.
    """
    tandem = period > 0
    query = query._replace(end=np.where(tandem, target.end, query.end))
    target = target._replace(start=np.where(tandem, query.start, target.start))
    groups = np.unique(pack(query.record, 2 * target.record + inverted), return_inverse=True)[1]
    middles = (query.start + query.end) // 2
    circular = np.flatnonzero(space.circular[query.record])
    listed = np.concatenate([np.arange(len(groups)), circular])
    turned = middles[circular] + space.lengths[query.record[circular]]
    keys = pack(groups[listed], np.concatenate([middles, turned]))
    order = np.argsort(keys)
    low, high = (np.searchsorted(keys[order], pack(groups, edge)) for edge in query[1:])

    implied = np.zeros(len(groups), bool)
    for batch in batches(high - low, _BATCH):
        outer = np.repeat(np.arange(batch.start, batch.stop), (high - low)[batch])
        inner = listed[order[ranges(low[batch], (high - low)[batch])]]
        outer, inner = outer[outer < inner], inner[outer < inner]
        cover = np.minimum(*(_cover(side, outer, inner, space) for side in (query, target)))
        inside = cover >= np.where(tandem[inner], _ARRAY_COVERED, _COVERED)
        nested = tandem[outer] & (query.start[inner] >= query.start[outer])
        nested &= target.end[inner] <= query.start[outer] + period[outer]
        implied[inner[inside & ~nested]] = True
    return implied


def _cover(places: Places, outer: Ints, inner: Ints, space: SearchSpace) -> Floats:
    """The share of each inner range that its outer range holds."""
    record, start, end = places
    turn = (space.lengths * space.circular)[record[outer]]
    shared = np.zeros(len(outer), np.int64)
    for way in (-1, 0, 1):
        high = np.minimum(end[outer], end[inner] + way * turn)
        low = np.maximum(start[outer], start[inner] + way * turn)
        shared += np.maximum(high - low, 0) * ((turn > 0) | (way == 0))
    return shared / (end[inner] - start[inner])
