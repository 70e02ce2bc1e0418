"""The first note's model: t-SNE of Sequence Metric."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gms_core.arrays import Floats
from gms_core.embedding.dense import BlockPairs
from gms_core.embedding.optimiser import descend
from gms_core.embedding.perplexity import conditional_probabilities
from gms_core.embedding.stress import KL_DIVERGENCE
from gms_core.modeling.knots import Report, Track
from gms_core.modeling.scanning import all_pairs, snapshots_at
from gms_core.modeling.settings import Settings
from gms_core.scanner.snapshots import Snapshots
from gms_core.sequence.record import Record


def fold_metric(
    records: Sequence[Record], settings: Settings, tracks: Sequence[Track], start: Floats | None
) -> Iterator[Report]:
    squares = all_pairs(snapshots_at(records, settings, tracks), Snapshots.squared_metric)
    if start is None:
        mean = squares.mean(0)
        start = (
            np.linalg.eigh(mean + mean[:, None] - mean.mean() - squares)[1][:, ::-1][
                :, : settings.dim
            ]
            * 20
        )
    np.fill_diagonal(squares, np.inf)
    p = conditional_probabilities(squares, settings.perplexity)
    pairs = BlockPairs.of_matrix((p + p.T) / 2)
    for ex, n in ((4, 30), (1, 150)):
        stress = replace(KL_DIVERGENCE, exaggeration=ex)
        for start in descend(
            lambda y: pairs.gradient(y, stress), start, pairs.stiffness, max_steps=n, tolerance=1e-5
        ):
            yield 0.5, start
