"""A scan size fine enough for one turn of a coil to be one copy."""

from collections.abc import Sequence

from gms_core.alignment.match import Match
from gms_core.graph.loops import MOST_TURNS, SMALLEST_TURN
from gms_core.graph.sequence_graph import MOST_STEPS
from gms_core.sequence.record import Record

_LEAST_SHARE = 0.05  # of its record; a smaller array is too small in the picture to count turns


def step_for_coils(
    records: Sequence[Record], matches: Sequence[Match], least: float
) -> float | None:
    """The longest step that gives each prominent array a turn a copy, if `least` or more can."""
    longest = max(map(len, records))
    steps = [
        step
        for match in matches
        if (period := match.period)
        and _LEAST_SHARE * len(records[match.query.record]) <= match.length
        and match.length < (MOST_TURNS + 1) * period
        and (step := period / SMALLEST_TURN)
        >= max(least, (longest - match.length + period) / MOST_STEPS)
    ]
    return min(steps, default=None)
