"""Repeats within a record that are too tight to draw as they are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gms_core.alignment.match import Match, Place
from gms_core.arrays import Bools, Ints

# In steps between nodes: the tightest ring that still looks round, and the tightest loop of all.
SMALLEST_TURN, _SMALLEST_LOOP = 6, 3
_FEWEST_TURNS = 2
MOST_TURNS = 64  # the eye cannot tell more apart, so a finer resolution would show nothing more


def other_periods(
    matches: Sequence[Match], is_strong: Bools, step: float
) -> dict[int, list[Match]]:
    """By their index, the arrays that give way to others over their range, and those others.

    One coil has one pitch. A much longer array is preferred, then one that gets a turn for each
    copy, then the closer one.
    """
    gives_way, winners = np.zeros(len(matches), bool), {}
    arrays = [(n, m) for n, m in enumerate(matches) if m.period and is_strong[n]]
    rows = [(n, m.query.record, m.query.start, m.target.end, m.period) for n, m in arrays]
    number, record, start, end, period = np.array(rows, np.int32).reshape(-1, 5).T
    length = end - start
    merit = (period >= SMALLEST_TURN * step) + np.array([m.identity for _, m in arrays])
    rank = np.argsort(np.argsort(merit, kind="stable"))
    for row in np.argsort(-length, kind="stable").tolist():
        shared = (np.minimum(end, end[row]) - np.maximum(start, start[row])) * (
            record == record[row]
        )
        # An array within one unit of another is a loop on that coil, and no rival.
        is_rival = (2 * shared > length[row]) & (length[row] > period) & ~gives_way[number]
        is_better = (length > 2 * length[row]) | (rank > rank[row])
        if better := [matches[n] for n in number[is_rival & is_better].tolist()]:
            gives_way[number[row]], winners[int(number[row])] = True, better
    return winners


def outside(form: Match, others: Sequence[Match]) -> Match | None:
    """What is left of a coil where the `others` are drawn, or None if that is too little to wind.

    Left straight, it would read as no repeat at all. Its places are those of its longest part.
    """
    turn, (record, first, _) = form.period or 0, form.query
    shortest = _FEWEST_TURNS * max(turn, *(other.period or 0 for other in others))
    parts = []
    for start, end in [
        *sorted((m.query.start, m.target.end) for m in others),
        (form.target.end, 0),
    ]:
        if (last := min(start, form.target.end)) - first >= shortest:
            parts.append((first, last))
        first = max(first, end)
    if not parts:
        return None
    blocks = np.concatenate([_within(form.blocks, *part) for part in parts])
    start, end = max(parts, key=lambda part: part[1] - part[0])
    query, target = Place(record, start, end - turn), Place(record, start + turn, end)
    return replace(form, query=query, target=target, blocks=blocks)


def _within(blocks: Ints, start: int, end: int) -> Ints:
    """The pairs of which both places lie in a range."""
    query, target, length = blocks.T
    skipped = (start - query).clip(0)
    length = np.minimum(length, end - target) - skipped
    kept: Ints = np.stack([query + skipped, target + skipped, length], axis=1)[length > 0]
    return kept


def drawable(match: Match, step: float) -> Match | None:
    """The match as it can be drawn with nodes `step` symbols apart, or None if it cannot.

    A tandem repeat of a short period is glued several periods apart, so a turn holds several.
    """
    if match.query.record != match.target.record or match.strand == "-":
        return match
    record, start, _ = match.query
    if not match.period:
        return match if abs(match.target.start - start) >= _SMALLEST_LOOP * step else None
    if match.period >= SMALLEST_TURN * step:
        return _bridged(match, step)
    turn = match.period * int(np.ceil(SMALLEST_TURN * step / match.period))
    if (length := match.length - turn) <= 0:
        return match if match.period >= _SMALLEST_LOOP * step else None
    return replace(
        match,
        query=Place(record, start, start + length),
        target=Place(record, start + turn, start + turn + length),
        blocks=np.array([[start, start + turn, length]], np.int32),
        period=turn,
    )


def _bridged(match: Match, step: float) -> Match:
    """Each unit is glued to the next, so a garbled one would part the later ones from the rest."""
    query, target, length = match.blocks.T
    holes = np.minimum(np.diff(query), np.diff(target)) - length[:-1]
    if holes.max(initial=0) < step:
        return match
    return replace(match, blocks=np.stack([query, target, length + np.append(holes, [0])], axis=1))
