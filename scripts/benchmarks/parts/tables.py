"""Maps of tables beside umap-learn, PaCMAP and openTSNE, all at their defaults on every core."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

import gms_core as gms
from benchmarks.clouds import curved_clusters, largest_piece, recall, round_clusters
from benchmarks.harness import GMS, Bench, Row, run_process, timed, timed_process
from gms_core.arrays import Floats
from gms_core.mapping.spheres import relative_sizes, three_spheres, three_spheres_table
from gms_core.options.choices import METHODS

_METHODS = ("AE", "t-SNE")
_TRUSTED_POINTS = 1200
_MAPPERS: dict[str, Callable[[Floats], Any]] = {
    "umap-learn": lambda table: import_module("umap").UMAP().fit_transform(table),
    "PaCMAP": lambda table: import_module("pacmap").PaCMAP().fit_transform(table),
    "openTSNE": lambda table: import_module("openTSNE").TSNE(n_jobs=-1).fit(table),
    "AE": lambda table: gms.AffinityEmbedding().fit_transform(table),
    "t-SNE": lambda table: gms.TSNE().fit_transform(table),
}


def rows(bench: Bench) -> Iterator[Row]:
    _warm_up()
    yield from _small()
    yield from _spheres(1200, _MAPPERS)
    yield from _spheres(6000, ("umap-learn", *_METHODS))
    digits = import_module("sklearn.datasets").load_digits().data.astype(np.float32)
    yield from _beside_peers("digits", digits, _MAPPERS, 2, 1.0)
    for name, make in ("curved clusters", curved_clusters), ("round clusters", round_clusters):
        table = make(25_000, 50)[0]
        yield from _beside_peers(name, table, _MAPPERS, 5, 2.0)
        yield from _without_peers(name, table, goal=3 * bench.unit)
    large = curved_clusters(100_000, 50)[0]  # on which openTSNE alone would take minutes
    yield from _beside_peers("curved clusters", large, ("umap-learn", "AE"), 2, 1.0)
    yield from _commands(bench)


def _map(name: str, table: Floats) -> tuple[float, Floats]:
    with warnings.catch_warnings(action="ignore"):  # the peers' advice about their own defaults
        return timed(lambda: np.asarray(_MAPPERS[name](table)))


def _warm_up() -> None:
    for name in _MAPPERS:
        _map(name, round_clusters(300, 50)[0])
    _map("umap-learn", round_clusters(4200, 50)[0])  # from 4,096 rows it compiles another search


def _small() -> Iterator[Row]:
    table, larger = (curved_clusters(count, 10, seed=1)[0] for count in (300, 3000))
    for name in _METHODS:
        seconds, coords = _map(name, table)
        yield Row(
            f"curved clusters, 300 in 10D: {name}",
            "library",
            seconds,
            f"recall {recall(table, coords):.3f}",
            growth=_map(name, larger)[0] / seconds,
        )


def _spheres(count: int, names: Iterable[str]) -> Iterator[Row]:
    points, sphere = three_spheres(count)
    trustworthiness = import_module("sklearn.manifold").trustworthiness
    sample = slice(None, None, count // _TRUSTED_POINTS)
    for name in names:
        seconds, coords = _map(name, points)
        _, middle, large = relative_sizes(coords, sphere)
        trust = trustworthiness(points[sample], coords[sample], n_neighbors=10)
        whole = min(largest_piece(coords[sphere == index]) for index in range(3))
        meets = {
            "AE": large > middle >= 1.3 and large >= 1.8 and trust >= 0.98 and whole >= 0.95,
            "t-SNE": max(1, middle, large) / min(1, middle, large) < 1.2,
        }
        yield Row(
            f"three spheres, {count:,}: {name}",
            "library" if name in _METHODS else "peer",
            seconds,
            f"sizes 1 : {middle:.2f} : {large:.2f}, trustworthiness {trust:.3f}",
            meets_quality=meets.get(name),
        )


def _beside_peers(
    title: str, table: Floats, names: Iterable[str], speed_up: float, gain: float
) -> Iterator[Row]:
    """AE must beat umap-learn by these factors in time and in recall; t-SNE must match openTSNE."""
    times, recalls = {}, {}
    for name in names:
        case = f"{title}, {len(table):,} in {table.shape[1]}D: {name}"
        times[name], coords = _map(name, table)
        recalls[name] = recall(table, coords)
        if name not in _METHODS:
            yield Row(case, "peer", times[name], f"recall {recalls[name]:.3f}")
            continue
        peer, factor = ("umap-learn", speed_up) if name == "AE" else ("openTSNE", 1)
        least = gain * recalls[peer] if name == "AE" else recalls[peer] - 0.03
        yield Row(
            case,
            "library",
            times[name],
            f"recall {recalls[name]:.3f}, {times[peer] / times[name]:.1f} times {peer}'s speed",
            goal=times[peer] / factor,
            meets_quality=recalls[name] >= least,
        )


def _without_peers(title: str, table: Floats, goal: float) -> Iterator[Row]:
    """Every method besides AE and t-SNE."""
    for method in (key for key in METHODS if key not in ("ae", "tsne")):
        seconds, model = timed(partial(gms.model, gms.Table(table), method=method))
        coords = model.coords
        if period := model.shape.geometry.period:
            # Bend each axis into a circle, so that neighbours across a torus's edge count.
            angles = 2 * np.pi * coords / period
            coords = np.hstack([np.cos(angles), np.sin(angles)])
        case = f"{title}, {len(table):,} in {table.shape[1]}D: {METHODS[method].title}"
        yield Row(case, "library", seconds, f"recall {recall(table, coords):.3f}", goal)


def _commands(bench: Bench) -> Iterator[Row]:
    spheres = bench.scratch / "spheres.csv"
    spheres.write_text(three_spheres_table(), encoding="utf-8")
    for output in ("map.tsv", "map.png"):
        seconds = timed_process(*GMS, "embed", spheres, "-o", bench.scratch / output)
        yield Row(f"three spheres, 1,200: AE, CSV to {output}", "command", seconds)

    def embed(count: int) -> Row:
        table, _ = curved_clusters(count, 10)
        source, target = bench.scratch / "table.npy", bench.scratch / "map.npy"
        np.save(source, table)
        seconds, megabytes = timed(partial(run_process, *GMS, "embed", source, "-o", target))
        return Row(
            f"curved clusters, {count:,} in 10D: AE",
            "command",
            seconds,
            f"recall {recall(table, np.load(target), queries=500):.3f}",
            meets_quality=megabytes < 3000,
            megabytes=megabytes,
        )

    tenth, whole = embed(100_000), embed(1_000_000)
    yield replace(tenth, growth=whole.seconds / tenth.seconds)
    yield replace(whole, goal=10 * bench.unit)
