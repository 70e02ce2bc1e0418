"""match="any": each record is a stiff chain, drawn together wherever two places match.

Along a record the affinity is 1 / (1 + (Δt / w)²), with w half the scan size. On its own that
gives a straight line, or a ring for a loop, so every other feature of the shape is a match.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.embedding.dense import BlockPairs
from gms_core.embedding.optimiser import descend
from gms_core.embedding.partners import plan_all, plan_pairs
from gms_core.embedding.springs import Springs
from gms_core.embedding.stress import AFFINITY_EMBEDDING, KL_DIVERGENCE
from gms_core.matching.match import Match
from gms_core.modeling.contacts import Contacts, find_contacts
from gms_core.modeling.geodesic import Network, geodesic_start
from gms_core.modeling.knots import Report, Track, knot_places, straight_places
from gms_core.modeling.settings import Settings
from gms_core.sequence.record import Record

_SPRING = 8.0  # a knot's contacts together, against a chain whose affinities sum to about 6
_ALL_PAIRS_UP_TO = 2600
_MAX_STEPS = 160


def fold_repeats(
    records: Sequence[Record],
    matches: Sequence[Match],
    settings: Settings,
    tracks: Sequence[Track],
    start: Floats | None,
) -> Iterator[Report]:
    """Yield the progress and, once there is a shape, the (M, dim) knots."""
    unit = settings.scan_size / 2
    owner, times = knot_places(tracks)
    springs, mass = tie(find_contacts(records, matches, settings), tracks, settings)
    yield 0.05, None
    if start is None:
        start = geodesic_start(Network(tracks, unit, springs), settings.dim)
        start += _nudge(owner, times / unit, settings)
    yield 0.1, start

    chain = _chain(tracks, owner, unit, mass)
    stress = KL_DIVERGENCE if settings.method == "tsne" else AFFINITY_EMBEDDING
    steps = descend(
        lambda points: chain.gradient(points, stress) + springs.gradient(points),
        start,
        chain.stiffness + springs.load(springs.strengths, len(times)),
        max_steps=_MAX_STEPS,
        tolerance=2e-6,
    )
    for done, coords in enumerate(steps, 1):
        yield 0.1 + 0.9 * done / _MAX_STEPS, coords


def tie(contacts: Contacts, tracks: Sequence[Track], settings: Settings) -> tuple[Springs, Floats]:
    """A spring for each contact, and each knot's mass.

    Copies that run side by side share one unit of mass. Together they then repel as one strand
    does, and a family of a hundred is no longer than its members.
    """
    table = np.array([(t.first, t.count, t.spacing, t.closed) for t in tracks], np.float64).T
    count = int(table[1].sum())
    lag = np.abs(contacts.times[0] - contacts.times[1])
    lag[contacts.tracks[0] != contacts.tracks[1]] = np.nan
    kept = ~(lag < settings.scan_size / 2)  # any closer, and the chain already holds them

    first, knots, spacing, closed = table[:, contacts.tracks[:, kept]]
    place = contacts.times[:, kept] / spacing
    place = np.where(closed, place % knots, place.clip(0, knots - 1))
    before = np.floor(place)
    ends = (first + np.stack([before, (before + 1) % knots])).swapaxes(0, 1).reshape(4, -1)
    shares = np.stack([1 - place + before, place - before]).swapaxes(0, 1).reshape(4, -1)
    shares[2:] *= -1
    gaps = (contacts.gaps[kept] / (settings.scan_size / 2)).astype(np.float32)
    cover = contacts.cover[kept] / (settings.scan_size / 4)
    grip = cover.clip(1)  # a match shorter than the knots' spacing holds as firmly as any
    loose = Springs(ends.astype(np.intp), shares.astype(np.float32), gaps, grip)

    mass = 1 / (1 + _smooth(loose.load(cover, count), tracks))
    budget = (mass / loose.load(grip, count).clip(1))[loose.ends[::2]]
    fading = np.exp2(-np.nan_to_num(lag[kept]) / settings.half_life)
    strengths = _SPRING * grip * np.sqrt(budget[0] * budget[1]) * fading
    return Springs(loose.ends, loose.shares, gaps, strengths.astype(np.float32)), mass


def _smooth(values: Floats, tracks: Sequence[Track]) -> Floats:
    kernel = np.array([1, 2, 3, 2, 1], np.float32) / 9
    return np.concatenate(
        [np.convolve(np.pad(values[t.knots], 2, "edge"), kernel, "valid") for t in tracks]
    )


def _chain(tracks: Sequence[Track], owner: Ints, unit: float, mass: Floats) -> BlockPairs:
    count = len(owner)
    plan = plan_all(count) if count <= _ALL_PAIRS_UP_TO else plan_pairs(count, 200, 120)
    x, y = (straight_places(tracks) / unit).astype(np.float32).T
    affinity = np.empty((*plan.members.shape, len(plan.weights)), np.float32)
    for group in plan.groups():
        rows, columns = plan.members[group, :, None], plan.partners[group, None]
        spread = 1 + (x[rows] - x[columns]) ** 2 + (y[rows] - y[columns]) ** 2
        affinity[group] = (owner[rows] == owner[columns]) / (
            spread * np.sqrt(mass[rows] * mass[columns])
        )
    return BlockPairs(count, plan, affinity, mass)


def _nudge(owner: Ints, along: Floats, settings: Settings) -> Floats:
    """Enough of a wave to part strands that start on top of each other, and lift flat loops."""
    if settings.rng is not None:
        noise = np.random.default_rng(settings.rng)
        phases, rates = noise.uniform(0, 7, (2, 1, 3)) * [[[1]], [[0.02]]]
        size = 3.0
    else:
        phases, rates, size = np.array([0, 0, np.pi / 2]), np.array([0, 0.023, 0.023]), 0.15
    wave = size * np.sin(along[:, None] * rates + phases + 2.4 * owner[:, None] * (rates > 0))
    return wave[:, : settings.dim].astype(np.float32)
