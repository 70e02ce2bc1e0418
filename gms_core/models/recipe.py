"""From an input and some options to the three parts that make its model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from gms_core.embedders.embedder import Embedder
from gms_core.errors import InputError
from gms_core.models.default_view import default_view
from gms_core.options.choices import METHODS, VIEWS
from gms_core.options.option import Choice
from gms_core.options.settings import Settings, checked
from gms_core.problems.comparisons import Comparison
from gms_core.problems.problem import Problem
from gms_core.sequence.record import Record
from gms_core.sequence.table import Table

Subject: TypeAlias = Sequence[Record] | Table

_TABLE = Choice("A table", location="problems.table.problem.TableProblem")


class Recipe(NamedTuple):
    """The classes that some settings name, and the comparison on which they meet."""

    problem: type[Problem[Any]]
    comparison: type[Comparison]
    embedder: type[Embedder[Any]]

    def start(self, problem: Problem[Any]) -> Embedder[Any]:
        """The embedder for `problem`. It has done no slow work yet."""
        return self.embedder(self.comparison(problem), problem.settings)


def recipe_for(subject: Subject, settings: Settings) -> Recipe:
    """Refuses a method that can read none of the input's comparisons."""
    view = VIEWS[settings.match] if settings.match and isinstance(subject, Sequence) else _TABLE
    method = METHODS[settings.method]
    problem, embedder = view.load(), method.load()
    offered = problem.comparisons(subject, settings)
    for wanted in embedder.reads:
        for comparison in offered:
            if issubclass(comparison, wanted):
                return Recipe(problem, comparison, embedder)
    raise InputError(
        f"{method.title} needs {embedder.reads[0].noun}, and this input gives only "
        f"{offered[0].noun}. Choose another method."
    )


def resolve(subject: Subject, options: Mapping[str, Any]) -> Settings:
    """Check `options`, and fill in the defaults that suit `subject`."""
    given = checked(options)
    if isinstance(subject, Table) and subject.holds_distances:
        given.setdefault("metric", "precomputed")
    settings = Settings(**given)
    if isinstance(subject, Sequence) and settings.match is None:
        settings = replace(settings, **default_view(subject, given)._asdict())
    problem, comparison, embedder = recipe_for(subject, settings)
    applies = frozenset({"method", "dim", "rng", *embedder.options(comparison)})
    return problem.settle(subject, replace(settings, applies=applies), given, comparison)
