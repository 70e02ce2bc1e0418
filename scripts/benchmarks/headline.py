"""The headline case, as it is given to other mapping algorithms."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import gms_core as gms
from benchmarks.harness import timed
from benchmarks.quality import Quality, measure
from gms_core.arrays import Floats

CD8A = Path(gms.__file__).with_name("examples") / "cd8a_human_cds.fasta"
SCAN_SIZE, DECAY, SAMPLES = 12, 0.04, 25_000


def time_peer(mapper: Callable[[Floats], Any]) -> tuple[float, Quality]:
    """Map the scan vectors, with a column of time that stands for the decay, after a warm-up."""
    (record,) = gms.read(CD8A)
    scanning = gms.scan(record, scan_size=SCAN_SIZE, samples=SAMPLES)
    time = 0.7 * DECAY * scanning.positions / SCAN_SIZE
    table = np.column_stack([scanning.vectors(), time]).astype(np.float32)
    with warnings.catch_warnings(action="ignore"):
        mapper(table[::5])  # enough rows for the code of large inputs to be compiled
        seconds, coords = timed(lambda: mapper(table), budget=10)
    return seconds, measure(record.sequence, np.asarray(coords), SCAN_SIZE, DECAY)


def umap_learn(table: Floats) -> Any:
    from umap import UMAP

    return UMAP(n_components=3, init="pca").fit_transform(table)
