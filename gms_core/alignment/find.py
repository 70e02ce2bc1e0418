"""The search from end to end: seeds, tandem arrays, extension, long gaps, significance."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

from gms_core.alignment.circles import close_circles
from gms_core.alignment.extension import align
from gms_core.alignment.input_order import Arrangement
from gms_core.alignment.long_gaps import join_over_gaps
from gms_core.alignment.match import Limits, Match, Matches
from gms_core.alignment.profiles.merging import merge_arrays
from gms_core.alignment.refrains import part_refrains
from gms_core.alignment.scope import Scope, choose_scope, mark_focus
from gms_core.alignment.scoring import choose_scoring
from gms_core.alignment.search_space import SearchSpace
from gms_core.alignment.seeds import index_seeds
from gms_core.alignment.selection import select_matches
from gms_core.alignment.tandem.array import beyond_doubt
from gms_core.alignment.tandem.listing import array_match
from gms_core.alignment.tandem.search import at_shorter_periods, find_arrays
from gms_core.alignment.tandem.seeding import segments_around
from gms_core.alignment.tandem.self_matches import beyond_arrays
from gms_core.alignment.tandem.units import with_units
from gms_core.alignment.trimming import gather
from gms_core.alignment.weaker import WEAK_EVALUE, without_matches
from gms_core.options.settings import MAX_EVALUE
from gms_core.reading.read import as_records
from gms_core.sequence.encoding import common_alphabet, encode
from gms_core.sequence.record import Alphabet, Record
from gms_core.stepping import Work, complete, portion

_MARGIN = 256  # symbols around a region whose seeds may lead into it
_SEARCHED_TWICE = 200_000  # symbols; up to here a second search, for weaker matches, is quick
_EVERYWHERE = Scope()
_CUT_SHORT = "Some matches between long tandem arrays cover only the start of the arrays."


def find_matches(
    sequences: Any,
    *,
    max_evalue: float | None = None,
    min_length: int | None = None,
    min_identity: float | None = None,
    min_period: int | None = None,
    max_period: int | None = None,
    region: str | Sequence[str] | None = None,
    reference: Any = None,
    circular: bool | None = None,
    alphabet: Alphabet | None = None,
) -> Matches:
    """Find the significant direct, inverted and tandem matches within and between sequences.

    Parameters
    ----------
    sequences
        A `str`, a `Record`, a Biopython `Seq` or `SeqRecord`, or a list of these.
    max_evalue
        Leave out matches with a larger E-value. It is 0.005 by default, and at most 100.
    min_length
        Leave out matches shorter than this many symbols.
    min_identity
        Leave out matches with a smaller share of identical columns, from 0 to 1.
    min_period, max_period
        With either, list only tandem repeats, and only those with such a period.
    region
        List only the matches that overlap "START-END" or "ID:START-END", counted from 1, or any
        of a list of these. They are listed whole. Without an id it is a range of the reference.
    reference
        List only the matches that involve this record, as their target: an id or an index. It may
        also be a `Path` or records. Those that are not among `sequences` are numbered after them.
    circular, alphabet
        Override the topology and the alphabet of every record.

    Returns
    -------
    Matches
        A list with each match once, best first. Its `note` says if any were left out. If it
        is empty, the note says why, and its `weaker` holds the best matches that fell short.

    Examples
    --------
    >>> (match,) = find_matches("TTGACCATGA" + "CAG" * 20 + "TTCGATACGT")
    >>> match.kind, match.period, match.query.start, match.target.end
    ('tandem', 3, 10, 70)
    """
    records = as_records(sequences, alphabet=alphabet, circular=circular)
    if not isinstance(reference, str | Integral | None):
        reference = as_records(reference, alphabet=alphabet, circular=circular)
    records, scope = choose_scope(records, region, reference)
    limits = Limits.of({
        "max_evalue": max_evalue, "min_length": min_length, "min_identity": min_identity,
        "min_period": min_period, "max_period": max_period,
    })  # fmt: skip
    return complete(search_matches(records, limits, scope))


def search_matches(
    records: Sequence[Record], limits: Limits, scope: Scope = _EVERYWHERE
) -> Work[Matches]:
    """`find_matches` in short steps: yields its progress from 0 to 1, and returns the matches."""
    profiled: list[Match] = []
    start = 0.0
    if common_alphabet(records) == "protein":
        from gms_core.alignment.profiles.search import profile_arrays  # only proteins need it

        start = 0.5
        profiled = yield from portion(profile_arrays(records, scope), 0, start)
    matches = yield from portion(_within_limits(records, profiled, limits, scope), start, 1)
    if matches:
        return matches
    weaker = None
    if limits.evalue < WEAK_EVALUE and sum(map(len, records)) <= _SEARCHED_TWICE:
        looser = limits._replace(evalue=WEAK_EVALUE)
        weaker = yield from portion(_within_limits(records, profiled, looser, scope), 1, 1)
    return without_matches(limits, weaker, matches.note)


def _within_limits(
    records: Sequence[Record], profiled: Sequence[Match], limits: Limits, scope: Scope
) -> Work[Matches]:
    # Periods are filtered last, or an array that is left out would return at a multiple of its own.
    any_period = limits._replace(periods=None)
    matches = yield from _search(records, any_period, scope)
    if arrays := [array for array in profiled if any_period.admit(array)]:
        matches[:] = merge_arrays(matches, arrays)
    if limits.periods:
        matches[:] = filter(limits.admit, matches)
    return matches


def _search(records: Sequence[Record], limits: Limits, scope: Scope) -> Work[Matches]:
    arranged = Arrangement(records)
    encoding = encode(arranged.records)
    scoring = choose_scoring(encoding, records[0].unit, rna=arranged.is_rna)
    scoring = replace(scoring, max_evalue=max(limits.evalue, MAX_EVALUE))
    space = SearchSpace(encoding, [record.circular for record in arranged.records], scoring)
    vocabulary = encoding.vocabulary
    del encoding
    yield 0.05, None
    seeds = index_seeds(space)
    yield 0.2, None

    arrays = yield from portion(find_arrays(seeds, space), 0.2, 0.35)
    places = [arranged.searched(place) for place in scope.places(records)]
    focus = mark_focus(places, _MARGIN, arrays, space) if places else None
    work = segments_around(beyond_doubt(arrays, space), seeds, space, limits, focus)
    segments, note = yield from portion(work, 0.35, 0.65)
    others, cut_short = yield from portion(align(segments, space), 0.65, 0.93)
    if cut_short and scope.regions:
        # A match that runs very far out of a region needs the seeds of the region's whole record.
        focus = mark_focus(places, space.total, arrays, space)
        work = segments_around(beyond_doubt(arrays, space), seeds, space, limits, focus)
        segments, thinned = yield from portion(work, 0.93, 0.93)
        if not thinned:
            others, cut_short = yield from portion(align(segments, space), 0.93, 0.93)
    joined = yield from portion(join_over_gaps(others, space), 0.93, 0.94)
    arrays = yield from portion(at_shorter_periods(arrays, others.paths, space), 0.94, 0.95)

    tandems = (array_match(array, records, arranged, vocabulary, space) for array in arrays)
    listed = [match for match in tandems if match and limits.admit(match)]
    found = gather([others, joined])
    if scoring.verse:
        found = yield from portion(part_refrains(found, space), 0.95, 0.95)
    if len(found.score):
        found = yield from portion(close_circles(found, space), 0.95, 0.99)
        found = yield from portion(beyond_arrays(found, arrays, space), 0.99, 1)
    if len(found.score):
        selected = select_matches(found, space, limits, beyond_doubt(arrays, space))
        listed += arranged.matches(selected, scope.references)
    if arrays:
        listed.sort(key=lambda match: (-match.score, match.query, match.target))
    matches = Matches(
        with_units(m, records) for m in listed if not places or scope.admits(m, records)
    )
    matches.note = " ".join([note] + [_CUT_SHORT] * cut_short).strip()
    return matches
