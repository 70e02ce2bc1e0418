"""Callouts for the main structures of a shape: repeats, differences, and distinct stretches."""

from collections.abc import Iterator

from gms_core.alignment.match import Match
from gms_core.export.labels.label import Label, callout
from gms_core.export.view import shown_records
from gms_core.models.model import Model
from gms_core.reading.sizes import size_of
from gms_core.stepping import complete

_MOST = 6
_SLIGHTEST = 0.01  # of the record; a smaller structure is a speck in the picture
_IDENTICAL = 0.99


def structure_labels(model: Model) -> list[Label]:
    """The most prominent first."""
    first = shown_records(model)[0]
    if model.problem.has_stretches and len(model.records) == 1:
        return list(_stretches(model))[:_MOST]
    if not (model.problem.draws_matches and model.matches):
        return []
    sized = []
    if len(model.records) > 1:
        from gms_core.export.labels.differences import difference_labels, find_events

        sized = list(difference_labels(model, complete(find_events(model))))
    # Relatives share their repeats, so the first of each family speaks for it. Where they differ,
    # that says more.
    varying = [label for _, label in sized if label.record == first]
    sized += [
        (size, label)
        for size, label in _repeats(model)
        if not any(_overlap(label, other) for other in varying)
    ]
    sized.sort(key=lambda entry: -entry[0])
    least = _SLIGHTEST * len(model.records[first])
    return [label for size, label in sized[:_MOST] if size >= least]


# Each view's code loads only with that view, which keeps the page's start short.


def _stretches(model: Model) -> Iterator[Label]:
    from gms_core.analysis.composition import survey_of
    from gms_core.composition.wording import character_of

    (record,) = model.records
    survey = survey_of(model)
    for each in survey.stretches:
        parts = size_of(each.end - each.start, record), character_of(each, survey)
        yield callout(", ".join(filter(None, parts)), 0, each.start, each.end)


def _repeats(model: Model) -> Iterator[tuple[int, Label]]:
    """Those that bend the curve of the first record of each family, with their lengths."""
    from gms_core.analysis.relatives import repeats_of

    problem = repeats_of(model)
    graph, families = problem.graph, problem.paths.parts[problem.graph.termini[0]]
    firsts = set({families[number]: number for number in shown_records(model)[::-1]}.values())
    for match, form in graph.drawn_forms:
        number = match.query.record
        if not (number == match.target.record and number in firsts):
            continue
        record = model.records[number]
        alike = f", {match.identity:.0%} alike" * (match.identity < _IDENTICAL)
        if match.period:
            copies = _copies(match, form.length)
            unit = f"{copies} \N{MULTIPLICATION SIGN} {size_of(match.period, record)}"
            yield form.length, callout(unit + alike, number, form.query.start, form.target.end)
        else:
            text = f"{match.kind} repeat, {size_of(match.length, record)}{alike}"
            yield match.length, callout(text, *match.query)


def _overlap(one: Label, other: Label) -> bool:
    return one.record == other.record and one.start < other.end and other.start < one.end


def _copies(match: Match, length: int) -> str:
    """Those in the `length` of an array that is drawn at its period."""
    copies = (match.copies or match.length / (match.period or 1)) * length / match.length
    return f"{copies:,.0f}" if copies >= 10 else f"{copies:.1f}".removesuffix(".0")
