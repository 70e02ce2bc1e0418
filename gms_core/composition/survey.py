"""The analysis from end to end: spectra, strong modes, distinct stretches and their words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gms_core.arrays import Floats
from gms_core.composition.anomalies import Run, find_runs
from gms_core.composition.keywords import Keyword, keywords
from gms_core.composition.modes import Modes, strong_modes
from gms_core.composition.scales import Scales, choose_scales
from gms_core.composition.spectra import Spectra, count_spectra
from gms_core.composition.stretches import Stretch, exact_ranges, features_in, gc_share
from gms_core.composition.words import Words
from gms_core.options.settings import checked
from gms_core.reading.read import as_records
from gms_core.sequence.record import Alphabet, Record
from gms_core.stepping import Work, complete, portion

_MOST_KEYWORDS = 30_000  # a rare word says little of a window, but may say most of a stretch


@dataclass(frozen=True, eq=False)
class Survey:
    """What the composition of some records holds beyond sampling noise."""

    spectra: Spectra
    modes: Modes
    runs: list[Run]

    @cached_property
    def stretches(self) -> list[Stretch]:
        """The most distinct first."""
        found = []
        for run, whole in zip(self.runs, exact_ranges(self.spectra, self.runs), strict=True):
            record = self.spectra.records[run.record]
            start, end = (place - int(self.spectra.words.starts[run.record]) for place in whole)
            held = gc_share(record, start, end), tuple(self.keywords([whole]))
            features = features_in(record, start, end)
            found.append(Stretch(run.record, start, end, run.contrast, *held, features))
        return sorted(found, key=lambda stretch: -stretch.contrast)

    @cached_property
    def gc(self) -> float | None:
        """The share of G and C in all the records, if they have bases."""
        words, shares = self.spectra.words, self.spectra.shares
        return (
            float(shares @ np.isin(words.spellings[:, 0], (1, 2)))
            if words.alphabet == "dna"
            else None
        )

    def keywords(self, ranges: Iterable[tuple[int, int]]) -> list[Keyword]:
        """The words that set apart these `ranges` of the records, end to end."""
        return keywords(*self._all_words, ranges)

    @cached_property
    def _all_words(self) -> tuple[Words, Floats]:
        records, words = self.spectra.records, self.spectra.words
        if records[0].unit == "character":
            return words, self.spectra.counts.sum(axis=0)
        words = Words(records, 1, both_strands=False, most=_MOST_KEYWORDS)
        return words, words.count(0, words.starts[-1])


def survey(records: Sequence[Record], scales: Scales) -> Work[Survey]:
    spectra = yield from portion(count_spectra(records, scales), 0, 0.6)
    modes = strong_modes(spectra)
    return Survey(spectra, modes, (yield from portion(find_runs(spectra, modes.axes), 0.7, 1)))


def stretches(
    sequences: Any,
    *,
    scan_size: int | None = None,
    word_length: int | None = None,
    both_strands: bool | None = None,
    circular: bool | None = None,
    alphabet: Alphabet | None = None,
) -> list[Stretch]:
    """The stretches whose short words differ from the rest of the input, the most distinct first.

    The options are those of `model` with `match="composition"`, which draws the same stretches.

    >>> host = "ACGTTGCAAGCTTCGA" * 200
    >>> (island,) = stretches(host + "ATTAATTTAAAT" * 60 + host)
    >>> round(island.start, -2), round(island.end, -2), round(island.gc, 1)
    (3200, 3900, 0.0)
    """
    records = as_records(sequences, alphabet=alphabet, circular=circular)
    given = {"scan_size": scan_size, "word_length": word_length, "both_strands": both_strands}
    return complete(survey(records, choose_scales(records, **checked(given)))).stretches
