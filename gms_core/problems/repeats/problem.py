"""Repeats as a problem: its defaults, its search for matches, and what it says of them."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gms_core.alignment.match import Limits
from gms_core.alignment.spanning import spanning_matches
from gms_core.arrays import Floats
from gms_core.graph.agreement import swelling
from gms_core.graph.paths import Paths, drawn_paths
from gms_core.graph.sequence_graph import MOST_STEPS, SequenceGraph
from gms_core.kinship.distances import record_distances
from gms_core.options.option import Slider
from gms_core.options.settings import MATCH_LIMITS, Settings
from gms_core.problems.comparisons import Comparison
from gms_core.problems.problem import Problem
from gms_core.problems.repeats.lanes import Lanes, record_lanes
from gms_core.problems.repeats.nodes import PathAffinities, PathLengths
from gms_core.problems.repeats.quick import is_quick, quick_matches
from gms_core.problems.repeats.remark import describe
from gms_core.problems.repeats.resolution import step_for_coils
from gms_core.problems.repeats.threads import Threads
from gms_core.problems.sequences import (
    MAX_WINDOWS,
    SequenceProblem,
    check_window,
    check_window_count,
)
from gms_core.sequence.record import Record
from gms_core.stepping import Work, complete, portion

_WINDOWS = (40, 250)  # into which the default scan size cuts a short and a long input
_LEAST_WINDOWS = 6  # in the longest record
# Relatives share their nodes, so only as much input as this many of the longest record sets the
# resolution, until all curves together would have too many windows.
_DISTINCT_RECORDS, _MANY_WINDOWS = 2, 25_000
_STEPS_PER_WINDOW = 2
_MOST_LINKS = 60  # more would hide the shape


class RepeatProblem(SequenceProblem):
    """Here the scan size is a resolution: whatever is shorter is drawn straight."""

    draws_matches = True

    @classmethod
    def comparisons(cls, subject: Any, settings: Settings) -> tuple[type[Comparison], ...]:
        return PathAffinities, PathLengths

    @classmethod
    def settle_view(
        cls,
        records: Sequence[Record],
        settings: Settings,
        given: Collection[str],
        comparison: type[Comparison],
    ) -> Settings:
        longest, total = max(records, key=len), sum(map(len, records))
        if "scan_size" not in given:
            distinct = min(total, _DISTINCT_RECORDS * len(longest))
            windows = min(_WINDOWS[0] + math.isqrt(distinct) // 2, _WINDOWS[1])
            scan_size = max(distinct // windows, total // _MANY_WINDOWS)
            scan_size = min(scan_size, len(longest) // _LEAST_WINDOWS)
            finest = max(2, total / _MANY_WINDOWS) / _STEPS_PER_WINDOW
            limits = Limits.of(settings.match_limits())
            known = quick_matches(tuple(records), limits) if is_quick(records) else ()
            if step := step_for_coils(records, known, finest):
                scan_size = min(scan_size, int(step * _STEPS_PER_WINDOW))
            settings = replace(settings, scan_size=max(2, scan_size))
        check_window(longest, settings.scan_size)
        check_window_count(records, settings, MAX_WINDOWS, "or model a region")
        applies = {*MATCH_LIMITS, "min_share"}
        return replace(settings, applies=settings.applies | applies)

    def prepare(self) -> Work[None]:
        records = self.shape.records
        limits = Limits.of(self.settings.match_limits())
        if self.matches is None and is_quick(records):
            self.matches = quick_matches(records, limits)
        elif self.matches is None:
            self.matches = yield from portion(spanning_matches(records, limits), 0, 0.6)
        graph = self.graph
        self.shape = replace(self.shape, linked=graph.links(_MOST_LINKS))
        yield 0.65, None
        # These fill the cached properties below, in steps that can be paused.
        if "paths" not in vars(self):
            self.paths = yield from portion(drawn_paths(graph), 0.65, 0.75)
        if "kinship" not in vars(self):
            self.kinship = yield from portion(record_distances(records), 0.75, 1)
        longest = float(self.paths.longest.max()) * graph.step
        self.shape = replace(self.shape, lane_gap=self.lanes.gap * longest)

    @cached_property
    def graph(self) -> SequenceGraph:
        resolution = self.settings.scan_size / _STEPS_PER_WINDOW
        matches = self.matches or ()
        return SequenceGraph(self.shape.records, matches, resolution, self.settings.min_share)

    @cached_property
    def paths(self) -> Paths:
        return complete(drawn_paths(self.graph))

    @cached_property
    def kinship(self) -> Floats:
        """The distances between the records."""
        return complete(record_distances(self.shape.records))

    @cached_property
    def lanes(self) -> Lanes:
        parts = self.paths.parts[self.graph.termini[0]]
        return record_lanes(self.kinship, parts, self.graph.axis.order)

    @cached_property
    def threads(self) -> Threads:
        swollen = swelling(self.shape.records, self.graph)
        return Threads(self.graph, self.shape, self.lanes, self.paths, swollen)

    def inherit(self, earlier: Problem[Any]) -> None:
        if isinstance(earlier, RepeatProblem) and self.matches is None:
            if earlier.shape.records != self.shape.records:
                return
            if "kinship" in vars(earlier):
                self.kinship = earlier.kinship
            if earlier.settings.match_limits() == self.settings.match_limits():
                self.matches = earlier.matches

    def resembles(self, earlier: Problem[Any]) -> bool:
        if not (isinstance(earlier, RepeatProblem) and super().resembles(earlier)):
            return False
        # A descent cannot tie new loops into a curve.
        before, now = ([(m.query, m.target) for m in p.graph.forms] for p in (earlier, self))
        return before == now

    def remark(self, names: Sequence[str]) -> str:
        if not self.matches:
            why = self.matches.note if self.matches is not None else ""
            return f"Nothing bends the curve. {why or 'No significant match was found.'}"
        return describe(self.graph, self.paths, names)

    def slider(self, name: str) -> Slider | None:
        usual, lengths = super().slider(name), self.shape.lengths
        if name == "scan_size" and usual:
            finest = max(_STEPS_PER_WINDOW * max(lengths) / MOST_STEPS, sum(lengths) / MAX_WINDOWS)
            coarsest = min(max(lengths) / _LEAST_WINDOWS, max(usual.high, max(lengths) / 20))
            return Slider(max(2, math.ceil(finest)), math.ceil(coarsest))
        return usual
