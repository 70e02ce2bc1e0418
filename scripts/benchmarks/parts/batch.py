"""`gms batch`: its speed on one and two cores and on Dask, its memory, and a killed worker."""

import multiprocessing
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import gms_core as gms
from benchmarks.generated import random_sequence
from benchmarks.harness import GMS, Bench, Row, run_process, timed
from gms_core.batch.progress import Batch
from gms_core.extras import require

_SOME = 300  # records, enough for the start of the workers not to matter
_LEAST_SPEEDUP = 1.7
_MEMORY_SLACK = 1.1


def rows(bench: Bench) -> Iterator[Row]:
    single, some, thousand = (_genes(bench, count) for count in (1, _SOME, 1_000))
    yield Row("1 record of 1 kb", "command", _command(single, "single")[0])
    one, _ = _command(some, "one", "--jobs", "1")
    yield Row(f"{_SOME} records of 1 kb, one worker", "command", one)
    two, _ = _command(some, "two", "--jobs", "2")
    yield Row(
        f"{_SOME} records of 1 kb, two workers",
        "command",
        two,
        f"{one / two:.2f} times as fast as one",
        meets_quality=one / two >= _LEAST_SPEEDUP,
    )
    seconds, memory = _command(thousand, "thousand", "--jobs", "2")
    case = "1,000 records of 1 kb, two workers"
    yield Row(case, "command", seconds, goal=2 * bench.unit, megabytes=memory)
    yield Row("1,000 records, all done already", "command", _command(thousand, "thousand")[0])
    yield from _many_short(bench)
    seconds, _ = _command(some, "joint", "--jobs", "2", "--reference", single)
    yield Row(f"{_SOME} records against a 1 kb reference, two workers", "command", seconds)
    yield _with_a_killed_worker(some)
    yield _on_dask(some)


def _many_short(bench: Bench) -> Iterator[Row]:
    """Short records show soonest what grows with their number."""
    (seconds, memory), (longer, more) = (
        _command(_genes(bench, count, 20), f"short_{count}", "--jobs", "2")
        for count in (1_000, 10_000)
    )
    case = "{:,} records of 20 bases, two workers"
    yield Row(case.format(1_000), "command", seconds, growth=longer / seconds, megabytes=memory)
    yield Row(
        case.format(10_000),
        "command",
        longer,
        f"{more / memory:.2f} times the memory of 1,000",
        meets_quality=more <= _MEMORY_SLACK * memory,
        megabytes=more,
    )


def _genes(bench: Bench, count: int, length: int = 1_000) -> Path:
    """A file of records within a tenth of `length`."""
    path = bench.scratch / f"genes_{count}_{length}.fasta"
    lengths = np.random.default_rng(count).integers(length * 9 // 10, length * 11 // 10, count)
    genes = (random_sequence("dna", size, count + n) for n, size in enumerate(lengths))
    path.write_text("".join(f">gene_{n}\n{gene}\n" for n, gene in enumerate(genes)))
    return path


def _command(genes: Path, output: str, *flags: str | Path) -> tuple[float, float]:
    """The seconds of one whole run, and the peak megabytes of its largest process."""
    command = (*GMS, "batch", genes, "-o", genes.with_name(f"batch_{output}"), *flags)
    return timed(lambda: run_process(*command), budget=0)


def _with_a_killed_worker(genes: Path) -> Row:
    others = set(multiprocessing.active_children())

    def kill_one(batch: Batch, _: object) -> None:
        if batch.modelled == _SOME // 2:
            (set(multiprocessing.active_children()) - others).pop().terminate()

    output = genes.with_name("batch_killed")
    seconds, batch = timed(
        partial(gms.run_batch, genes, output, jobs=2, progress=kill_one), budget=0
    )
    same = _same_matrix(output)
    quality = f"{batch.modelled:,} modelled, {'the same' if same else 'another'} matrix"
    return Row(f"{_SOME} records, a worker killed", "library", seconds, quality, meets_quality=same)


def _on_dask(genes: Path) -> Row:
    dask = require("distributed", "cluster")
    with dask.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        dashboard_address=None,
    ) as cluster:
        seconds, _ = _command(genes, "dask", "--scheduler", cluster.scheduler_address)
    same = _same_matrix(genes.with_name("batch_dask"))
    quality = f"{'the same' if same else 'another'} matrix"
    return Row(
        f"{_SOME} records, two Dask workers", "command", seconds, quality, meets_quality=same
    )


def _same_matrix(folder: Path) -> bool:
    """Whether a run gave the very bytes that one worker did."""
    expected = folder.with_name("batch_one") / "profiles.npy"
    return (folder / "profiles.npy").read_bytes() == expected.read_bytes()
