"""`gms batch`: its speed on one and two cores and on Dask, its memory, and a killed worker."""

import multiprocessing
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import GMS, Bench, Row, random_sequence, run_process, timed
from gms_core.batch.clerk import Batch
from gms_core.batch.run import run_batch
from gms_core.extras import require

_LEAST_SPEEDUP = 1.7
_MEMORY_SLACK = 1.1


def rows(bench: Bench) -> Iterator[Row]:
    thousand, many = _genes(bench, 1_000), _genes(bench, 10_000)
    one, _ = _command(thousand, "one", "--jobs", "1")
    yield Row("1,000 records of 1 kb, one worker", "command", one)
    two, memory = _command(thousand, "two", "--jobs", "2")
    longer, more = _command(many, "many", "--jobs", "2")
    yield Row(
        "1,000 records of 1 kb, two workers",
        "command",
        two,
        f"{one / two:.2f} times as fast as one",
        goal=20 * bench.unit,
        meets_quality=one / two >= _LEAST_SPEEDUP,
        growth=longer / two,
        megabytes=memory,
    )
    yield Row(
        "10,000 records of 1 kb, two workers",
        "command",
        longer,
        f"{more / memory:.2f} times the memory of 1,000",
        meets_quality=more <= _MEMORY_SLACK * memory,
        megabytes=more,
    )
    yield Row("1,000 records, all done already", "command", _command(thousand, "two")[0])
    reference = _genes(bench, 1)
    seconds, _ = _command(thousand, "joint", "--jobs", "2", "--reference", reference)
    yield Row("1,000 records against a 1 kb reference, two workers", "command", seconds)
    yield _with_a_killed_worker(thousand)
    yield _on_dask(thousand)


def _genes(bench: Bench, count: int) -> Path:
    path = bench.scratch / f"genes_{count}.fasta"
    genes = (random_sequence("dna", 900 + n % 200, count + n) for n in range(count))
    path.write_text("".join(f">gene_{n}\n{gene}\n" for n, gene in enumerate(genes)))
    return path


def _command(genes: Path, output: str, *flags: str | Path) -> tuple[float, float]:
    """The seconds of one whole run, and the peak megabytes of its largest process."""
    command = (*GMS, "batch", genes, "-o", genes.with_name(f"batch_{output}"), *flags)
    return timed(lambda: run_process(*command), budget=0)


def _with_a_killed_worker(genes: Path) -> Row:
    others = set(multiprocessing.active_children())

    def kill_one(batch: Batch, _: object) -> None:
        if batch.modelled == 500:
            (set(multiprocessing.active_children()) - others).pop().terminate()

    output = genes.with_name("batch_killed")
    seconds, batch = timed(lambda: run_batch(genes, output, jobs=2, progress=kill_one), budget=0)
    same = _same_matrix(output)
    quality = f"{batch.modelled:,} modelled, {'the same' if same else 'another'} matrix"
    return Row("1,000 records, a worker killed", "library", seconds, quality, meets_quality=same)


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
    return Row("1,000 records, two Dask workers", "command", seconds, quality, meets_quality=same)


def _same_matrix(folder: Path) -> bool:
    """Whether a run gave the very bytes that one worker did."""
    expected = folder.with_name("batch_one") / "profiles.npy"
    return (folder / "profiles.npy").read_bytes() == expected.read_bytes()
