"""A surface as a problem: its grid, its defaults and its limits."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gms_core.errors import InputError
from gms_core.options.option import OptionError, Slider
from gms_core.options.settings import OPTIONS, Settings
from gms_core.problems.comparisons import Comparison
from gms_core.problems.phase.affinities import SequenceAffinity
from gms_core.problems.phase.problem import PhaseProblem
from gms_core.problems.problem import Problem
from gms_core.problems.surface import layouts
from gms_core.problems.surface.affinities import GridAffinity
from gms_core.problems.surface.one_row import RowAffinity, curves_of
from gms_core.sequence.encoding import common_alphabet
from gms_core.sequence.grid import EMPTY, MAX_CELLS
from gms_core.sequence.record import Record
from gms_core.shapes.splines import KNOTS_PER_WINDOW
from gms_core.shapes.surface import Surface

MAX_KNOTS = 150_000  # each has about 800 partners, whose affinities are stored
# Wide areas of one colour or of spaces are all alike, and would crumple at the decay of sequences.
_USUAL_DECAY, _TEXT_DECAY = 0.5, 1.5
_LEAST_KNOTS = 6  # along an axis, so that the narrowest sheet can still bend
_LEAST_WINDOW = 6  # cells on a side; a smaller window sees little but chance
_USUAL_WINDOWS = 160  # that cover the grid by default; more cost time, and add only wrinkles
# Enough that a conserved block can pull the sheet narrow, and few enough that it stays a ribbon.
_WINDOWS_DOWN = 6
_SAMPLES_PER_KNOT, _MANY_SAMPLES = 25, 250_000
_LEAST_ARRAY_SHARE = 0.5  # of a record, for its units to be stacked by default
_WRAPPED_ASPECT = 2  # columns for each row, as a screen is wider than it is tall
_TUBE_SIDES = {(True, False): (-25, 10), (False, True): (0, 35), (True, True): (0, -30)}


class SurfaceProblem(Problem[Surface]):
    faces_front = True

    @property
    def front(self) -> tuple[float, float]:
        """A tube is seen a little from its end, or it would look flat."""
        return _TUBE_SIDES.get(self.shape.closed, (0, 0)) if self.shape.knots[0] > 1 else (0, 0)

    @classmethod
    def comparisons(
        cls, subject: Sequence[Record], settings: Settings
    ) -> tuple[type[Comparison], ...]:
        is_one_row = len(subject) == 1 and (settings.width or 0) >= len(subject[0])
        return (RowAffinity if is_one_row and not settings.stack_units else GridAffinity,)

    @classmethod
    def settle(
        cls,
        subject: Sequence[Record],
        settings: Settings,
        given: Collection[str],
        comparison: type[Comparison],
    ) -> Settings:
        common_alphabet(subject)  # refuses a mixture
        if settings.dim != 3:
            raise OptionError(OPTIONS["dim"], "dim", settings.dim, "3 for a surface")
        settings = _with_layout(subject, settings, given)
        applies = {"match", "scan_size", "decay", "amplifier", "samples", "close_columns"}
        applies |= settings.applies - {"dim", *["method"] * (settings.method == "ae")}
        size = layouts.size_of(subject, settings)
        if size[0] == 1:
            row = [replace(subject[0], circular=settings.close_columns)]
            published = PhaseProblem.settle(row, settings, given, SequenceAffinity)
            return replace(published, close_rows=False, applies=frozenset(applies))

        rows, columns = _usual_window(size, _is_stack(subject, settings))
        decay = _TEXT_DECAY if len(subject) > 1 and subject[0].alphabet == "text" else _USUAL_DECAY
        usual: dict[str, Any] = {"scan_rows": rows, "scan_size": columns, "decay": decay}
        settings = replace(settings, **{k: v for k, v in usual.items() if k not in given})
        for name, cells, noun in zip(usual, size, ("rows", "columns"), strict=False):
            if (value := getattr(settings, name)) > cells:
                raise OptionError(
                    OPTIONS[name], name, value, f"at most the grid's {cells:,} {noun}"
                )
        knots = math.prod(_knots(size, settings))
        if knots > MAX_KNOTS:
            raise InputError(
                f"A window of {settings.scan_rows} by {settings.scan_size} is too small for "
                f"{size[0]:,} by {size[1]:,} cells. Make its area at least "
                f"{math.ceil(1.1 * knots / MAX_KNOTS * settings.scan_rows * settings.scan_size)}."
            )
        if "samples" not in given:
            wanted = min(_SAMPLES_PER_KNOT * knots, max(_MANY_SAMPLES, 4 * knots))
            settings = replace(settings, samples=max(settings.samples, wanted))
        return replace(settings, applies=frozenset({*applies, "scan_rows", "close_rows"}))

    @classmethod
    def blank(
        cls, subject: Sequence[Record], settings: Settings, comparison: type[Comparison]
    ) -> Surface:
        grid = layouts.grid_of(subject, settings)
        if comparison is RowAffinity:
            knots = 1, len(curves_of(subject[0], settings).points)
        else:
            knots = _knots(grid.size, settings)
        points = np.zeros((math.prod(knots), settings.dim), np.float32)
        closed = settings.close_rows, settings.close_columns
        return Surface(grid, closed, knots, settings.samples, points)

    def resembles(self, earlier: Problem[Any]) -> bool:
        if not isinstance(earlier, SurfaceProblem) or earlier.shape.closed != self.shape.closed:
            return False
        return np.array_equal(earlier.shape.grid.cells, self.shape.grid.cells)

    def remark(self, names: Sequence[str]) -> str:
        grid, (rows, columns) = self.shape.grid, self.shape.grid.size
        if rows == 1:
            return "A grid of one row gives the published curve."
        size = f"{rows:,} rows of {columns:,}"
        if grid.layout == "units":
            first, last = grid.cells[grid.cells != EMPTY][[0, -1]].tolist()
            size = f"{rows:,} units of {columns:,}, from {first + 1:,} to {last + 1:,}"
        elif grid.layout == "wrapped":
            size = f"One sequence, wrapped into {size}"
        elif self.settings.sort_rows and grid.layout == "records":
            size += ", sorted by similarity"
        if not grid.is_aligned:
            return f"{size}. The sheet shrinks and puckers where a patch is plain or recurs nearby."
        if rows < 2 * self.settings.scan_rows:
            return f"{size}. Its width shows no conservation: the window is over half as tall."
        gaps = " or have gaps" * bool((grid.cells == EMPTY).any())
        return f"{size}. The sheet is narrow where rows agree, and wide where they vary{gaps}."

    def slider(self, name: str) -> Slider | None:
        (rows, columns), symbols = self.shape.grid.size, len(self.shape.grid.records[0])
        if name == "width":
            return Slider(2, min(symbols, max(columns, 2 * _usual_width(symbols))))
        if rows > 1 and name == "decay":
            return Slider(0.1, 3, 0.02)
        if name in ("scan_rows", "scan_size"):
            axis = int(name == "scan_size")
            is_stack = _is_stack(self.shape.grid.records, self.settings)
            value, usual = (
                getattr(self.settings, name),
                _usual_window((rows, columns), is_stack)[axis],
            )
            return Slider(2, max(value, min(self.shape.grid.size[axis], max(48, 2 * usual))))
        return super().slider(name)


def _with_layout(records: Sequence[Record], settings: Settings, given: Collection[str]) -> Settings:
    """Fill in how the records are laid out, and name the settings of that which apply."""
    first = records[0]
    if len(records) > 1:
        is_sortable = first.alphabet != "text" and len(records) <= layouts.MAX_SORTED_ROWS
        sort_rows = settings.sort_rows if "sort_rows" in given else is_sortable
        applies = settings.applies | {"sort_rows"}
        return replace(settings, sort_rows=sort_rows, stack_units=False, applies=applies)
    if not {"stack_units", "width"} & {*given} and len(first) <= MAX_CELLS:
        array = layouts.longest_array(first)
        is_array = array is not None and array.length >= _LEAST_ARRAY_SHARE * len(first)
        settings = replace(settings, stack_units=is_array)
    if settings.stack_units:
        return replace(settings, width=None, applies=settings.applies | {"stack_units"})
    width = settings.width or _usual_width(len(first))
    return replace(settings, width=width, applies=settings.applies | {"stack_units", "width"})


def _usual_width(symbols: int) -> int:
    """A round number, which leaves at least two rows."""
    width = math.sqrt(_WRAPPED_ASPECT * symbols)
    return max(min(int(float(f"{width:.1g}")), symbols - 1), 1)


def _is_stack(records: Sequence[Record], settings: Settings) -> bool:
    return settings.stack_units or (len(records) > 1 and records[0].alphabet != "text")


def _usual_window(size: tuple[int, int], is_stack: bool) -> tuple[int, int]:
    rows, columns = size
    area = rows * columns / _USUAL_WINDOWS
    tall = min(math.inf if is_stack else math.sqrt(area), rows / _WINDOWS_DOWN)
    tall = min(max(round(tall), _LEAST_WINDOW), max(rows // 3, 2))
    return tall, min(max(round(area / tall), _LEAST_WINDOW), max(columns // 3, 2))


def _knots(size: tuple[int, int], settings: Settings) -> tuple[int, int]:
    windows = settings.scan_rows, settings.scan_size
    closed = settings.close_rows, settings.close_columns
    down, across = (
        max(_LEAST_KNOTS, round((cells - is_open) * KNOTS_PER_WINDOW / window) + is_open)
        for cells, window, is_open in zip(size, windows, (not c for c in closed), strict=True)
    )
    return down, across
