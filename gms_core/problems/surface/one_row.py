"""A grid of one row, whose surface is the published curve."""

from dataclasses import replace

from gms_core.options.settings import Settings
from gms_core.problems.phase.affinities import SequenceAffinity
from gms_core.problems.phase.problem import PhaseProblem
from gms_core.problems.problem import Problem
from gms_core.sequence.record import Record
from gms_core.shapes.curves import Curves
from gms_core.shapes.surface import Surface


def curves_of(record: Record, settings: Settings) -> Curves:
    row = replace(record, circular=settings.close_columns)
    return PhaseProblem.blank([row], settings, SequenceAffinity)


class RowAffinity(SequenceAffinity):
    def __init__(self, problem: Problem[Surface]) -> None:
        curves = curves_of(problem.shape.grid.records[0], problem.settings)
        super().__init__(PhaseProblem(curves, problem.settings))
