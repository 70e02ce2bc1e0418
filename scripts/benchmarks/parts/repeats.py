"""Finding and folding repeats together, with the closeness of their copies in the shape."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import gms_core as gms
from benchmarks.harness import GMS, Bench, Row, run_process, timed, timed_process
from benchmarks.headline import CD8A
from benchmarks.planted import Pair, plant
from benchmarks.quality import closeness


def rows(bench: Bench) -> Iterator[Row]:
    for name, file, lag, most in (
        ("Polyubiquitin", "ubc_human_protein", 76, 0.1),
        ("Calmodulin", "calmodulin_human_protein", 73, 0.3),
    ):
        seconds, model = timed(partial(_folded, gms.read(CD8A.with_stem(file))))
        end = len(model.records[0])
        yield _row(name, seconds, _closeness(model, Pair(0, end - lag, lag, end, False, 1)), most)

    human, rat = (gms.read(CD8A.with_stem(f"hbb_{kind}_cds"))[0] for kind in ("human", "rat"))
    places = np.arange(443.0)
    for name, lost in (("Human and rat HBB", 0), ("The same, with 1 base deleted", 1)):
        shorter = replace(rat, sequence=rat.sequence[:200] + rat.sequence[200 + lost :])
        seconds, model = timed(partial(_folded, [human, shorter]))
        twins = model.at(places - lost * (places > 200), 1)
        yield _row(name, seconds, closeness(model.at(places), twins, model.coords), 0.1)

    runs = []
    for seed in range(200):
        sequence, (pair,) = plant(round(4500 * 40 ** (seed / 199)), 1, seed)
        seconds, model = timed(partial(_folded, sequence), budget=0)
        runs.append((seconds, _closeness(model, pair)))
    times, found = np.array(runs).T
    yield _row("One planted repeat in 4.5 to 180 kb, worst of 200", times.max(), found.max(), 0.1)

    if path := bench.genome("chloroplast"):
        seconds, model = timed(partial(_folded, gms.read(path)))
        best = model.matches[0]
        close = _closeness(model, Pair(*best.query[1:], *best.target[1:], True, 1))
        ends = "; ".join(f"{p.start + 1:,} to {p.end:,}" for p in (best.query, best.target))
        yield _row(f"Chloroplast (inverted repeat at {ends})", seconds, close, 0.05, bench.unit / 8)
    if path := bench.genome("mycoplasma"):
        seconds, model = timed(partial(_folded, gms.read(path)))
        yield Row(
            "Mycoplasma", "library", seconds, f"fit {gms.fit(model).mean():.2f}", bench.unit / 3
        )

    sequence, pairs = plant(5_000_000, 50)
    seconds, model = timed(partial(_folded, sequence))
    close = max(_closeness(model, pair) for pair in pairs)
    yield _row("50 planted repeats in 5 Mb, worst", seconds, close, 0.1, 2 * bench.unit)
    (fasta := bench.scratch / "planted.fasta").write_text(f">planted\n{sequence}\n")
    command = (*GMS, "model", fasta, "--match", "any", "-o", fasta.with_suffix(".tsv"))
    seconds, peak = timed_process(*command), run_process(*command)
    yield Row("The same, to TSV", "command", seconds, "", 2 * bench.unit, peak < 1000, None, peak)


def _folded(sequences: Any) -> gms.Model:
    model = gms.model(sequences, match="any")
    model.coords  # noqa: B018 - sampling the curve is part of the time
    return model


def _closeness(model: gms.Model, pair: Pair) -> float:
    first = np.linspace(pair.query_start, pair.query_end - 1, 200)
    second = np.linspace(pair.target_start, pair.target_end - 1, 200)
    return closeness(
        model.at(first), model.at(second[::-1] if pair.inverted else second), model.coords
    )


def _row(case: str, seconds: float, close: float, most: float, goal: float | None = None) -> Row:
    return Row(case, "library", seconds, f"closeness {close:.3f}", goal, bool(close <= most))
