"""The way from an input to a Model, in one call or step by step."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gms_core.alignment.match import Match, Matches
from gms_core.arrays import Floats
from gms_core.embedders.embedder import Report
from gms_core.errors import InputError
from gms_core.models.model import Model
from gms_core.models.recipe import Subject, recipe_for, resolve
from gms_core.options.settings import Settings, checked
from gms_core.reading.read import as_records
from gms_core.sequence.record import Alphabet
from gms_core.sequence.table import Table
from gms_core.stepping import Stepping, portion
from gms_core.threads import one_blas_thread

_SEARCH_SHARE = 0.5  # of the progress, where a view has to compare its records first
# Nothing would ever lift a flat start out of its plane, so it gets a ripple.
_RIPPLE_HEIGHT, _RIPPLE_PACE = 0.1, 1 / 3.7


class Folding(Stepping[Floats]):
    """A model in the making. Call `step`, `advance` or `finish`, and `snapshot` at any time.

    `settings` come from `resolve`. `matches`, if they are known already, save the search.
    """

    @one_blas_thread
    def __init__(
        self,
        subject: Subject,
        settings: Settings,
        start: Model | None = None,
        matches: Sequence[Match] | None = None,
    ) -> None:
        recipe = recipe_for(subject, settings)
        shape = recipe.problem.blank(subject, settings, recipe.comparison)
        self.settings = settings
        self.problem = recipe.problem(
            shape.with_period(recipe.embedder.period),
            settings,
            None if matches is None else Matches(matches),
        )
        if start is not None:
            self.problem.inherit(start.problem)
        self.embedder = recipe.start(self.problem)
        # Every frame is turned to face the first, so that nothing spins or flips on the way.
        self._reference: Floats | None = None
        self._restored: Floats | None = None
        super().__init__(self._fold(start))

    @property
    def coords(self) -> Floats:
        """The coordinates as they stand. If there are none yet, it steps until there are."""
        while not (self.done or self.state is not None):
            self.step()
        return (self.snapshot() or self.result()).coords

    def restore(self, points: Floats) -> None:
        """End at the points that an earlier fold reached with this input and these settings."""
        blank = self.problem.shape.points
        if points.size != blank.size or not np.isfinite(points).all():
            raise InputError("The stored shape does not fit this input and these settings.")
        self._restored = points.astype(np.float32).reshape(blank.shape)

    @one_blas_thread
    def snapshot(self) -> Model | None:
        """The model as it stands, or None while it has no shape yet."""
        if (points := self.state) is None:
            return None
        if self._reference is not None:
            points = self.embedder.comparison.to_shape(self.embedder.align(points, self._reference))
        found = self.problem.matches
        if found is None or not self.problem.draws_matches:
            found = Matches()
        shape = self.problem.shape.moved(points)
        return Model(shape, self.settings, tuple(found), note=found.note, solved=self.problem)

    def result(self) -> Model:
        """Finish the fold and give its model."""
        self.finish()
        finished = self.snapshot()
        if finished is None or not np.isfinite(finished.shape.points).all():
            raise FloatingPointError("The fold ended without a shape. Please report this input.")
        return finished

    def _fold(self, start: Model | None) -> Iterator[Report]:
        spent = _SEARCH_SHARE * self.problem.needs_preparing
        yield from portion(self.problem.prepare(), 0, spent)
        if self._restored is not None:
            yield 1.0, self._restored
            return
        self._reference = None if start is None else self._carried_over(start)
        is_warm = (
            start is not None
            and start.settings.method == self.settings.method
            and self.problem.resembles(start.problem)
            and self.embedder.accepts_start(start.settings)
        )
        for progress, points in self.embedder.embed(self._reference if is_warm else None):
            if self._reference is None:
                self._reference = points
            yield spent + (1 - spent) * progress, points

    def _carried_over(self, start: Model) -> Floats | None:
        """The shape of `start` at the points that are embedded now."""
        points = self.problem.shape.points_from(start.shape)
        if points is None:
            return None
        while points.shape[1] < self.settings.dim:
            along = np.arange(len(points), dtype=np.float32) * points.shape[1] / 2
            points = np.column_stack([points, _RIPPLE_HEIGHT * np.sin(along * _RIPPLE_PACE)])
        carried: Floats = self.embedder.comparison.from_shape(points[:, : self.settings.dim].copy())
        return carried


def fold(
    sequences: Any, *, start: Model | None = None, alphabet: Alphabet | None = None, **options: Any
) -> Folding:
    """Like `model`, but return at once with a fold that the caller steps.

    >>> folding = fold("CCCTGTGGAGCCACACCCTAG", scan_size=3)
    >>> folding.step(20)
    >>> folding.snapshot().resampled(100).coords.shape
    (100, 3)
    """
    if not isinstance(start, Model | None):
        raise TypeError(f"start must be a Model, not {type(start).__name__}.")
    given = checked(options)
    subject = sequences
    if not isinstance(sequences, Table):
        subject = as_records(sequences, alphabet=alphabet, circular=given.get("circular"))
    return Folding(subject, resolve(subject, given), start)


def model(
    sequences: Any, *, start: Model | None = None, alphabet: Alphabet | None = None, **options: Any
) -> Model:
    """Fold a sequence, a record or a list of either into one space, or map a `Table`'s rows.

    The keywords are the fields of `Settings`; docs/python.md gives their meanings and defaults.
    With `start`, the fold keeps that model's orientation, and begins from its shape if it is near.

    >>> model("One fish two fish red fish blue fish", scan_size=4, samples=500).coords.shape
    (500, 3)
    """
    return fold(sequences, start=start, alphabet=alphabet, **options).result()
