"""Folding and its profiles on generated inputs, each at one size and at ten times that size."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import gms_core as gms
from benchmarks.harness import GMS, Bench, Row, random_sequence, run_process, timed, timed_process
from benchmarks.quality import measure

_SEED = 77  # no default was chosen on sequences from this seed

# The alphabet, the smaller length, and the settings.
_CASES: list[tuple[str, int, dict[str, Any]]] = [
    ("dna", 20, {}),
    ("dna", 1000, {}),
    ("protein", 1000, {}),
    ("text", 1000, {}),
    ("protein", 20_000, {}),
    ("text", 20_000, {}),
    ("dna", 2000, {"scan_size": 2}),
    ("dna", 100_000, {"scan_size": 1000}),
    ("protein", 20_000, {"scan_size": 1000}),
    ("dna", 10_000, {"decay": 0}),
    ("dna", 10_000, {"decay": 1}),
    ("dna", 10_000, {"dim": 2}),
    ("dna", 10_000, {"circular": True}),
    ("dna", 2000, {"scan_size": 40, "clones": 3}),
    ("dna", 5000, {"method": "tsne"}),
    ("satellite", 10_000, {}),
    ("dna", 500_000, {"scan_size": 24}),
]


def rows(bench: Bench) -> Iterator[Row]:
    for alphabet, length, options in _CASES:
        small, large = (_sequence(alphabet, size) for size in (length, 10 * length))
        seconds, model = timed(partial(_folded, small, options))
        growth = timed(partial(_folded, large, options))[0] / seconds
        words = "".join(f", {name.replace('_', ' ')} {value}" for name, value in options.items())
        yield Row(
            f"{length:,} of {alphabet}{words}", "library", seconds, _quality(model), growth=growth
        )

    for match in ("phase", "any"):
        seconds, model = timed(partial(_folded, _family(10), {"match": match}))
        growth = timed(partial(_folded, _family(100), {"match": match}))[0] / seconds
        yield Row(
            f"10 related genes, match {match}", "library", seconds, _quality(model), growth=growth
        )

    pairs = [
        gms.model([_sequence("dna", n)] * 2, match="phase", scan_size=24) for n in (5000, 50_000)
    ]
    profiles: list[Callable[[gms.Model], object]] = [
        gms.curvature,
        gms.fit,
        gms.parting,
        gms.stability,
    ]
    for profile in profiles:
        seconds, longer = (timed(partial(profile, model))[0] for model in pairs)
        yield Row(
            f"{profile.__name__} of 2 records of 5,000", "library", seconds, growth=longer / seconds
        )

    path = bench.scratch / "long.txt"
    path.write_text(_sequence("dna", 5_000_000))
    command = (*GMS, "model", path, "--scan-size", "100", "-o", bench.scratch / "long.gms")
    seconds, peak = timed_process(*command), run_process(*command)
    yield Row("5,000,000 of dna, scan size 100, to .gms", "command", seconds, megabytes=peak)


def _sequence(alphabet: str, length: int) -> str:
    if alphabet == "satellite":
        return ("GGAAT" * length)[:length]
    return random_sequence(alphabet, length, _SEED)


def _family(count: int) -> list[str]:
    gene, rng = np.array(list(_sequence("dna", 1000))), np.random.default_rng(_SEED)
    return [
        "".join(np.where(rng.random(1000) < 0.08, rng.permutation(gene), gene))
        for _ in range(count)
    ]


def _folded(sequences: Any, options: dict[str, Any]) -> gms.Model:
    model = gms.model(sequences, **options)
    model.coords  # noqa: B018 - sampling the curve is part of the time
    return model


def _quality(model: gms.Model) -> str:
    settings, record = model.settings, model.records[0]
    if len(model.curves) > 1 or record.circular or settings.method == "tsne":
        return f"fit {gms.fit(model).mean():.2f}"
    return str(measure(record.sequence, model.coords, settings.scan_size, settings.decay))
