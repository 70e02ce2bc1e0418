"""Distinct stretches: runs of bins, with their exact ends and what they hold."""

from dataclasses import dataclass

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.anomalies import Run
from gms_core.composition.keywords import Keyword
from gms_core.composition.spectra import Spectra
from gms_core.sequence.features import telling_features
from gms_core.sequence.record import Record

_PSEUDOCOUNTS = 0.5  # for each word, spread as in the whole input
_REACH = 2  # bins on either side of a run's end, in which the true end is sought


@dataclass(frozen=True, slots=True)
class Stretch:
    """Positions `start` to `end` of the record at index `record`, 0-based and half-open.

    `contrast` is how far its spectrum lies from the usual one, in standard deviations of a window.
    `gc` is a share, and None without bases. `words` are what it has more of than the rest.
    `features` names those of which at least half lies inside, or which cover half of it.
    """

    record: int
    start: int
    end: int
    contrast: float
    gc: float | None
    words: tuple[Keyword, ...]
    features: tuple[str, ...]


def exact_ranges(spectra: Spectra, runs: list[Run]) -> list[tuple[int, int]]:
    """Each run's positions over all records end to end. No two overlap, and none is empty."""
    cuts = sorted({*spectra.firsts.tolist(), *(end for r in runs for end in (r.first, r.end))})
    places = {cut: int(spectra.edges[cut]) for cut in cuts}
    for before, cut, after in zip(cuts, cuts[1:], cuts[2:], strict=False):
        if cut not in spectra.firsts:
            places[cut] = _change_point(spectra, before, cut, after)
    return [(places[run.first], places[run.end]) for run in runs]


def _change_point(spectra: Spectra, before: int, cut: int, after: int) -> int:
    """The likeliest place near the edge `cut` where one side's words give way to the other's."""
    edges = spectra.edges.tolist()
    start = max(edges[max(cut - _REACH, 0)], (edges[before] + edges[cut]) // 2 + 1)
    end = min(edges[min(cut + _REACH, after)], (edges[cut] + edges[after]) // 2)
    if not (start < end and spectra.sizes[cut - 1 : cut + 1].all()):
        return int(edges[cut])
    ratios = np.append(_log_shares(spectra, before, cut) - _log_shares(spectra, cut, after), [0])
    gains = np.append([0], ratios[spectra.words.columns(start, end)].cumsum())
    return int(start + gains.argmax())


def _log_shares(spectra: Spectra, first: int, end: int) -> Floats:
    counts = spectra.counts[first:end].sum(axis=0)
    counts = counts + _PSEUDOCOUNTS * len(counts) * spectra.shares + 1e-9
    return np.asarray(np.log(counts / counts.sum()))


def gc_share(record: Record, start: int, end: int) -> float | None:
    if record.alphabet not in ("dna", "rna"):
        return None
    strong, weak = (
        sum(record.sequence.count(base, start, end) for base in bases) for bases in ("GC", "ATU")
    )
    return strong / (strong + weak) if strong + weak else None


def features_in(record: Record, start: int, end: int) -> tuple[str, ...]:
    names = (
        feature.name
        for feature in telling_features(record)
        for inside in [sum(max(min(s.end, end) - max(s.start, start), 0) for s in feature.spans)]
        if inside and 2 * inside >= min(len(feature), end - start)
    )
    return tuple(dict.fromkeys(names))
