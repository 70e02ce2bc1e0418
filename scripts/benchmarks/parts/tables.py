"""Maps of tables beside umap-learn, PaCMAP and openTSNE, all at their defaults on every core.

This part takes about ten minutes. openTSNE on 100,000 points and AE on a million are half of that.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from benchmarks.clouds import curved_clusters, recall, round_clusters
from benchmarks.harness import GMS, Bench, Row, run_process, timed, timed_process
from gms_core.arrays import Floats
from gms_core.mapping.estimators import TSNE, AffinityEmbedding
from gms_core.mapping.spheres import relative_sizes, three_spheres, three_spheres_table

_PEERS = ("umap-learn", "PaCMAP", "openTSNE")
_MAPPERS: dict[str, Callable[[Floats], Any]] = {
    "umap-learn": lambda table: import_module("umap").UMAP().fit_transform(table),
    "PaCMAP": lambda table: import_module("pacmap").PaCMAP().fit_transform(table),
    "openTSNE": lambda table: import_module("openTSNE").TSNE(n_jobs=-1).fit(table),
    "AE": lambda table: AffinityEmbedding().fit_transform(table),
    "t-SNE": lambda table: TSNE().fit_transform(table),
}


def rows(bench: Bench) -> Iterator[Row]:
    _warm_up()
    for count in (1200, 6000):
        yield from _spheres(count)
    digits = import_module("sklearn.datasets").load_digits().data.astype(np.float32)
    yield from _beside_peers("digits, 1,797 in 64D", digits)
    for name, make, count, speed_up, gain in [
        ("curved clusters", curved_clusters, 25_000, 3, 1.3),
        ("round clusters", round_clusters, 25_000, 3, 1.3),
        ("curved clusters", curved_clusters, 100_000, 2, 1.0),
    ]:
        yield from _beside_peers(f"{name}, {count:,} in 50D", make(count, 50)[0], speed_up, gain)
    yield from _commands(bench)


def _map(name: str, table: Floats) -> tuple[float, Floats]:
    with warnings.catch_warnings(action="ignore"):  # the peers' advice about their own defaults
        return timed(lambda: np.asarray(_MAPPERS[name](table)))


def _warm_up() -> None:
    for name in _MAPPERS:
        _map(name, round_clusters(300, 50)[0])
    _map("umap-learn", round_clusters(4200, 50)[0])  # from 4,096 rows it compiles another search


def _spheres(count: int) -> Iterator[Row]:
    points, sphere = three_spheres(count)
    trustworthiness = import_module("sklearn.manifold").trustworthiness
    for name in _MAPPERS:
        seconds, coords = _map(name, points)
        _, middle, large = relative_sizes(coords, sphere)
        trust = trustworthiness(points, coords, n_neighbors=10)
        meets = {
            "AE": large > middle >= 1.3 and large >= 1.6 and trust >= 0.98,
            "t-SNE": max(1, middle, large) / min(1, middle, large) < 1.2,
        }
        yield Row(
            f"three spheres, {count:,}: {name}",
            "peer" if name in _PEERS else "library",
            seconds,
            f"sizes 1 : {middle:.2f} : {large:.2f}, trustworthiness {trust:.3f}",
            meets_quality=meets.get(name),
        )


def _beside_peers(
    case: str, table: Floats, speed_up: float = 2, gain: float = 1.0
) -> Iterator[Row]:
    """AE must beat umap-learn by these factors in time and in recall; t-SNE must match openTSNE."""
    times, recalls = {}, {}
    for name in _MAPPERS:
        times[name], coords = _map(name, table)
        recalls[name] = recall(table, coords)
        if name in _PEERS:
            yield Row(f"{case}: {name}", "peer", times[name], f"recall {recalls[name]:.3f}")
    for name, peer, factor, least in [
        ("AE", "umap-learn", speed_up, gain * recalls["umap-learn"]),
        ("t-SNE", "openTSNE", 1, recalls["openTSNE"] - 0.03),
    ]:
        yield Row(
            f"{case}: {name}",
            "library",
            times[name],
            f"recall {recalls[name]:.3f}, {times[peer] / times[name]:.1f} times {peer}'s speed",
            goal=times[peer] / factor,
            meets_quality=recalls[name] >= least,
        )


def _commands(bench: Bench) -> Iterator[Row]:
    spheres = bench.scratch / "spheres.csv"
    spheres.write_text(three_spheres_table(), encoding="utf-8")
    for output in ("map.tsv", "map.png"):
        seconds = timed_process(*GMS, "embed", spheres, "-o", bench.scratch / output)
        yield Row(f"three spheres, 1,200: AE, CSV to {output}", "command", seconds)

    def embed(count: int) -> tuple[float, str, float]:
        table, _ = curved_clusters(count, 10)
        source, target = bench.scratch / "table.npy", bench.scratch / "map.npy"
        np.save(source, table)
        seconds, megabytes = timed(partial(run_process, *GMS, "embed", source, "-o", target))
        return seconds, f"recall {recall(table, np.load(target), queries=500):.3f}", megabytes

    (tenth, small_recall, small), (whole, large_recall, large) = embed(100_000), embed(1_000_000)
    case = "curved clusters, {:,} in 10D: AE"
    yield Row(
        case.format(100_000), "command", tenth, small_recall, growth=whole / tenth, megabytes=small
    )
    yield Row(
        case.format(1_000_000),
        "command",
        whole,
        large_recall,
        goal=15 * tenth,
        meets_quality=large < 3000,
        megabytes=large,
    )
