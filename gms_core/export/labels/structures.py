"""Callouts for the main structures of a shape: repeats, differences, and distinct stretches."""

from collections.abc import Iterator

from gms_core.export.labels.label import Label, callout
from gms_core.export.view import shown_records
from gms_core.models.model import Model
from gms_core.reading.sizes import size_of
from gms_core.stepping import complete

_MOST = 6
_SLIGHTEST = 0.01  # of the record; a smaller structure is a speck in the picture


def structure_labels(model: Model) -> list[Label]:
    """The most prominent first."""
    first = shown_records(model)[0]
    if model.problem.has_stretches and len(model.records) == 1:
        return list(_stretches(model))[:_MOST]
    if not (model.problem.draws_matches and model.matches):
        return []
    from gms_core.export.labels.repeats import repeat_labels

    sized, least = [], _SLIGHTEST * len(model.records[first])
    if len(model.records) > 1:
        from gms_core.export.labels.differences import difference_labels, find_events

        sized = list(difference_labels(model, complete(find_events(model))))
    # Relatives share their repeats, so the first of each family speaks for it. Where they differ,
    # that says more.
    varying = [label for _, label in sized if label.record == first]
    sized += [
        (size, label)
        for size, label in repeat_labels(model, least)
        if not any(_overlap(label, other) for other in varying)
    ]
    sized.sort(key=lambda entry: -entry[0])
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


def _overlap(one: Label, other: Label) -> bool:
    return one.record == other.record and one.start < other.end and other.start < one.end
