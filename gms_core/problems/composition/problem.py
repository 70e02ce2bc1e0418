"""Composition as a problem: its defaults, its survey of the words, and its knots' places."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.scales import MOST_WINDOWS, Scales, choose_scales
from gms_core.composition.survey import Survey, survey
from gms_core.errors import InputError
from gms_core.options.option import Slider
from gms_core.options.settings import Settings
from gms_core.problems.comparisons import Comparison
from gms_core.problems.composition.comparisons import SpectrumAffinity, SpectrumDistances
from gms_core.problems.composition.places import places_of
from gms_core.problems.composition.remark import describe
from gms_core.problems.sequences import SequenceProblem, check_window
from gms_core.scanner.amplifiers import amplifier_of
from gms_core.sequence.record import Record
from gms_core.stepping import Work, complete


class CompositionProblem(SequenceProblem):
    _survey: Survey | None = None

    faces_front = True

    @classmethod
    def comparisons(cls, subject: Any, settings: Settings) -> tuple[type[Comparison], ...]:
        return SpectrumAffinity, SpectrumDistances

    @classmethod
    def settle_view(
        cls,
        records: Sequence[Record],
        settings: Settings,
        given: Collection[str],
        comparison: type[Comparison],
    ) -> Settings:
        if settings.clones * settings.rounds > 1:
            raise InputError(
                "In the view of composition all clones and rounds would lie on one curve. Set them "
                "to 1, or choose the published shape."
            )
        chosen = {name: getattr(settings, name) for name in Scales._fields if name in given}
        scales = choose_scales(records, **chosen)
        check_window(max(records, key=len), scales.scan_size)
        has_strands = records[0].alphabet in ("dna", "rna")
        applies = {"word_length", "amplifier", *["both_strands"] * has_strands}
        return replace(settings, **scales._asdict(), applies=settings.applies | applies)

    @property
    def needs_preparing(self) -> bool:
        return self._survey is None

    def prepare(self) -> Work[None]:
        if self._survey is None:
            self._survey = yield from self._surveying()

    @property
    def survey(self) -> Survey:
        self._survey = self._survey or complete(self._surveying())
        return self._survey

    @property
    def has_stretches(self) -> bool:
        return bool(self.survey.runs)

    def _surveying(self) -> Work[Survey]:
        scales = Scales(*(getattr(self.settings, name) for name in Scales._fields))
        return survey(self.shape.records, scales)

    @cached_property
    def knot_places(self) -> Floats:
        """(M, any): the space in which the knots are compared."""
        places = places_of(self.survey, amplifier_of(self.settings.amplifier))
        parts = []
        for spline in self.shape.splines:
            own = places[self.survey.spectra.bins_of(spline.record)]
            length = self.shape.lengths[spline.record]
            # The first and last place of an open curve are those of its ends.
            times = np.linspace(0, spline.span, len(own), endpoint=not spline.closed)
            knots, period = np.arange(spline.count) * spline.spacing, length * spline.closed or None
            knots -= spline.closed * length / (2 * len(own))
            parts.append([np.interp(knots, times, axis, period=period) for axis in own.T])
        return np.concatenate(parts, axis=1).T

    def resembles(self, earlier: Any) -> bool:
        return False  # its own start is closer than any earlier shape

    def remark(self, names: Sequence[str]) -> str:
        return describe(self.survey, names)

    def slider(self, name: str) -> Slider | None:
        lengths = self.shape.lengths
        if name == "scan_size":
            finest = max(2, -(-sum(lengths) // MOST_WINDOWS))
            return Slider(finest, max(finest, max(lengths) // 10, self.settings.scan_size))
        return super().slider(name)
