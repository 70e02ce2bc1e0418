"""The published model: Affinity Embedding of Sequence Affinity."""

from collections.abc import Generator, Iterator, Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.dense import BlockPairs
from gms_core.embedding.optimiser import descend
from gms_core.embedding.partners import Plan, plan_pairs
from gms_core.embedding.starts import sharpen_modes
from gms_core.embedding.stress import AFFINITY_EMBEDDING
from gms_core.modeling.knots import Report, Track
from gms_core.modeling.scanning import snapshots_at
from gms_core.modeling.settings import Settings
from gms_core.scanner.snapshots import Snapshots
from gms_core.sequence.record import Record

# Knots on each side that are met one by one. With 160 the stress is within about 1% of that of
# all pairs; past 25,000 knots it falls towards 80, which costs about 8%.
_NEAR = (80, 160)
_CLONE_GAP = 0.3  # clones that started on top of each other would feel no force to part
_MODE_RADIUS = 0.8  # of a typical fold, in the units of q = 1 / (1 + d²)


def fold_phase(
    records: Sequence[Record], settings: Settings, tracks: Sequence[Track], start: Floats | None
) -> Iterator[Report]:
    """Yield the progress and, once there is a shape, the (M, dim) knots."""
    snapshots = snapshots_at(records, settings, tracks)
    order, plan = plan_phase(snapshots, settings, tracks)
    rank = np.argsort(order, kind="stable")
    half_life = _half_life(settings, tracks)
    pairs = yield from _pair_up(snapshots, order, plan)

    if start is None:
        times = snapshots.times[order]
        modes = _first_modes(times, settings)
        rounds = 12 if settings.rng is None else 4
        for done in range(rounds):
            modes = sharpen_modes(pairs, modes, max(48, int(min(0.6 * half_life, 3 * len(order)))))
            yield 0.1 + 0.1 * done / rounds, None
        coords = _MODE_RADIUS * modes[:, ::-1] + _drift(pairs, times, tracks, settings.dim)
        coords[:, 0] += _CLONE_GAP * snapshots.clones[order]
    else:
        coords = start[order]
    yield 0.2, coords.take(rank, axis=0)

    # A long row has converged locally well before its slow bends have, which change no stress.
    max_steps = int(np.clip(3000 / np.sqrt(len(order)), 30, 200))
    steps = descend(
        lambda points: pairs.gradient(points, AFFINITY_EMBEDDING),
        coords,
        pairs.stiffness,
        max_steps=max_steps,
        tolerance=4e-6,
        max_move=0.3,
    )
    for done, coords in enumerate(steps, 1):
        yield 0.2 + 0.8 * done / max_steps, coords.take(rank, axis=0)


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
        yield 0.1 * group.start / len(affinity), None
    return BlockPairs(len(order), plan, affinity)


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


def _drift(pairs: BlockPairs, times: Floats, tracks: Sequence[Track], dim: int) -> Floats:
    """A line along x, or a ring for loops, as long as suits the way that affinity fades."""
    span = max(track.span for track in tracks)
    closed = all(track.closed for track in tracks)
    plan = pairs.plan
    # Each block's mean affinity to each partner says enough, and a few blocks stand for all.
    blocks = slice(None, None, max(1, len(plan.members) // 16))
    rows = slice(None, None, max(1, plan.members.shape[1] // 4))
    apart = np.abs(times[plan.members[blocks, rows, None]] - times[plan.partners[blocks, None]])
    apart = (span / np.pi * np.sin(np.pi * apart / span) if closed else apart) / span
    affinity = pairs.affinity[blocks, rows]

    def stress(length: float) -> float:
        spread = 1 + 2 * dim * _MODE_RADIUS**2 / 1.5 + (length * apart) ** 2
        return float(((affinity * np.log(spread) + 1 / spread) @ plan.weights).sum())

    low, high = np.log(0.1), np.log(len(times))
    for _ in range(12):
        middle = (low + high) / 2
        rising = stress(np.exp(middle + 0.01)) > stress(np.exp(middle))
        low, high = (low, middle) if rising else (middle, high)
    length, share = np.exp(low), times / span
    drift = np.zeros((len(times), dim), np.float32)
    if closed:
        drift[:, 0], drift[:, 1] = np.cos(2 * np.pi * share), np.sin(2 * np.pi * share)
        return drift * np.float32(length / (2 * np.pi))
    drift[:, 0] = length * (share - 0.5)
    return drift
