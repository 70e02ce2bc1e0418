"""Callouts for the repeats that bend a curve."""

from collections.abc import Iterator, Sequence

from gms_core.alignment.match import Match, Place
from gms_core.analysis.relatives import repeats_of
from gms_core.export.labels.label import Label, callout
from gms_core.export.view import shown_records
from gms_core.models.model import Model
from gms_core.reading.sizes import size_of

_IDENTICAL = 0.99
_SAME_COPY = 0.8  # of the longer of two places, which they must share


def repeat_labels(model: Model, least: float) -> Iterator[tuple[int, Label]]:
    """Those of `least` symbols or more in the first record of each bundle, with their lengths."""
    problem = repeats_of(model)
    graph, bundles = problem.graph, problem.paths.parts[problem.graph.termini[0]]
    firsts = set({bundles[number]: number for number in shown_records(model)[::-1]}.values())
    pairs = []
    for match, form in graph.drawn_forms:
        number = match.query.record
        if not (number == match.target.record in firsts and form.length >= least):
            continue
        if not match.period:
            pairs.append(match)
            continue
        unit = size_of(match.period, model.records[number])
        text = f"{_copies(match, form.length)} \N{MULTIPLICATION SIGN} {unit}{_alike([match])}"
        yield form.length, callout(text, number, form.query.start, form.target.end)
    for family, copies in _families(pairs):
        typical = sorted(family, key=lambda match: match.length)[len(family) // 2]
        size = size_of(typical.length, model.records[typical.query.record])
        what = f"{len(copies)} copies of" if len(copies) > 2 else f"{typical.kind} repeat,"
        yield typical.length, callout(f"{what} {size}{_alike(family)}", *typical.query)


def _families(matches: Sequence[Match]) -> list[tuple[list[Match], set[Place]]]:
    """The matches among the copies of one stretch, and those copies. Four copies make six pairs."""
    known: list[Place] = []
    families: list[tuple[list[Match], set[Place]]] = []
    for match in matches:
        members, copies = [match], set()
        for place in match.query, match.target:
            copy = next((each for each in known if _is_same_copy(each, place)), place)
            if copy not in known:
                known.append(copy)
            copies.add(copy)
        for family in [each for each in families if each[1] & copies]:
            families.remove(family)
            members, copies = family[0] + members, family[1] | copies
        families.append((members, copies))
    return families


def _is_same_copy(one: Place, other: Place) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    longer = max(one.end - one.start, other.end - other.start)
    return one.record == other.record and shared >= _SAME_COPY * longer


def _alike(matches: Sequence[Match]) -> str:
    identity = sum(match.identity for match in matches) / len(matches)
    return f", {identity:.0%} alike" * (identity < _IDENTICAL)


def _copies(match: Match, length: int) -> str:
    """Those in the `length` of an array that is drawn at its period."""
    copies = (match.copies or match.length / (match.period or 1)) * length / match.length
    return f"{copies:,.0f}" if copies >= 10 else f"{copies:.1f}".removesuffix(".0")
