"""The published model: Affinity Embedding of Sequence Affinity."""

from collections.abc import Generator, Iterator, Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.dense import BlockPairs
from gms_core.embedding.optimiser import descend
from gms_core.embedding.partners import Plan, plan_pairs
from gms_core.embedding.starts import blend, sharpen_modes
from gms_core.embedding.stress import AFFINITY_EMBEDDING
from gms_core.modeling.knots import Report, Track
from gms_core.modeling.scanning import snapshots_at
from gms_core.modeling.settings import Settings
from gms_core.scanner.snapshots import Snapshots
from gms_core.sequence.record import Record

# Knots on each side that are met one by one. Past 25,000 knots the number falls, to save time.
_NEAR = (96, 160)
_CLONE_GAP = 0.3  # clones that started on top of each other would feel no force to part


def fold_phase(
    records: Sequence[Record], settings: Settings, tracks: Sequence[Track], start: Floats | None
) -> Iterator[Report]:
    """Yield the progress and, once there is a shape, the (M, dim) knots."""
    snapshots = snapshots_at(records, settings, tracks)
    order, plan = plan_phase(snapshots, settings, tracks)
    rank = np.argsort(order, kind="stable")
    pairs = yield from _pair_up(snapshots, order, plan.halved())
    if start is None:
        coords = yield from _first_shape(pairs, snapshots.times[order], settings, tracks)
        coords[:, 0] += _CLONE_GAP * snapshots.clones[order]
    else:
        coords = start[order]
    yield 0.35, coords.take(rank, axis=0)

    # A long row has converged locally well before its slow bends have, which change no stress.
    max_steps = int(np.clip(2200 / np.sqrt(len(order)), 20, 200))
    steps = descend(
        lambda points: pairs.gradient(points, AFFINITY_EMBEDDING),
        coords,
        pairs.stiffness,
        max_steps=max_steps,
        tolerance=4e-6,
        max_move=0.4,
    )
    for done, coords in enumerate(steps, 1):
        yield 0.35 + 0.65 * done / max_steps, coords.take(rank, axis=0)


def plan_phase(
    snapshots: Snapshots, settings: Settings, tracks: Sequence[Track]
) -> tuple[Ints, Plan]:
    """The knots in order of time, as one row along which affinity fades, and that row's pairs."""
    order = np.argsort(snapshots.times, kind="stable")
    near = int(np.clip(4_000_000 // len(order), *_NEAR))
    return order, plan_pairs(len(order), _half_life(settings, tracks), near)


def _half_life(settings: Settings, tracks: Sequence[Track]) -> float:
    """How many knots along the row of all tracks it takes for affinity to halve."""
    longest = max(track.span for track in tracks)
    symbols = min(settings.half_life, 1.2 * longest / (settings.stretch or 1e-9))
    return max(symbols * sum(track.count for track in tracks) / longest, 1.0)


def _pair_up(snapshots: Snapshots, order: Ints, plan: Plan) -> Generator[Report, None, BlockPairs]:
    affinity = np.empty((*plan.members.shape, len(plan.weights)), np.float32)
    for group in plan.groups(snapshots.scan_size):
        members, partners = order[plan.members[group]], order[plan.partners[group]]
        affinity[group] = plan.temper(snapshots.affinity(members, partners))
        yield 0.15 * group.start / len(affinity), None
    return BlockPairs(plan, affinity)


def _first_shape(
    pairs: BlockPairs, times: Floats, settings: Settings, tracks: Sequence[Track]
) -> Generator[Report, None, Floats]:
    """The strongest modes of the affinity, drawn out as far as suits the way that it fades."""
    radius = max(48, int(min(0.6 * _half_life(settings, tracks), 3 * len(times))))
    sharpening = sharpen_modes(pairs, _first_modes(times, settings), radius)
    rounds = 12 if settings.rng is None else 4
    for done in range(rounds):
        modes = next(sharpening)
        yield 0.15 + 0.2 * done / rounds, None
    drift = _drift(times, tracks, settings.dim) / (4 * settings.scan_size)
    return blend(pairs, [modes[:, ::-1], drift])


def _first_modes(times: Floats, settings: Settings) -> Floats:
    """A helix that turns once a window, as the slots do, or noise where a seed asks for it.

    Reversing the sequence only changes signs here, so it gives the same shape.
    """
    if settings.rng is not None:
        noise = np.random.default_rng(settings.rng)
        return noise.standard_normal((len(times), settings.dim), np.float32)
    turn = 2 * np.pi * (times - times[-1] / 2) / settings.scan_size
    modes = [np.cos(turn), np.sin(turn), np.sin(turn / 5.7)]
    return np.stack(modes[: settings.dim], axis=1).astype(np.float32)


def _drift(times: Floats, tracks: Sequence[Track], dim: int) -> Floats:
    """A line along x, or a ring for loops, with one unit of length for each symbol."""
    span = max(track.span for track in tracks)
    drift = np.zeros((len(times), dim), np.float32)
    if all(track.closed for track in tracks):
        radius = span / (2 * np.pi)
        drift[:, 0], drift[:, 1] = radius * np.cos(times / radius), radius * np.sin(times / radius)
    else:
        drift[:, 0] = times - span / 2
    return drift
