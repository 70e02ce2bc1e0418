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
from gms_core.kernels.cubic import interpolate

CD8A = Path(gms.__file__).with_name("examples") / "cd8a_human_cds.fasta"
SCAN_SIZE, DECAY, SAMPLES = 12, 0.04, 25_000
_WARM_UP_ROWS = 5_000  # enough for a peer to compile its code for large inputs


def time_peer(mapper: Callable[[Floats], Any], points: int = SAMPLES) -> tuple[float, Quality]:
    """Map the scan vectors, with a column of time that stands for the decay, after a warm-up.

    With fewer `points` than samples, the rest lie on our own spline through those.
    """
    (record,) = gms.read(CD8A)
    scanning = gms.scan(record, scan_size=SCAN_SIZE, samples=points)
    time = 0.7 * DECAY * scanning.positions / SCAN_SIZE
    table = np.column_stack([scanning.vectors(), time]).astype(np.float32)

    def curve() -> Floats:
        placed = np.asarray(mapper(table))
        if points == SAMPLES:
            return placed
        return interpolate(placed, np.linspace(0, points - 1, SAMPLES), closed=False)

    with warnings.catch_warnings(action="ignore"):
        mapper(table[:: max(1, points // _WARM_UP_ROWS)])
        seconds, coords = timed(curve, budget=10)
    return seconds, measure(record.sequence, coords, SCAN_SIZE, DECAY)


def umap_learn(table: Floats) -> Any:
    from umap import UMAP

    return UMAP(n_components=3, init="pca").fit_transform(table)
