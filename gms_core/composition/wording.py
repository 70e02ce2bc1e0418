"""A stretch in a few words, for legends and callouts."""

import numpy as np

from gms_core.composition.stretches import Stretch
from gms_core.composition.survey import Survey
from gms_core.sequence.properties import HYDROPATHY

_WORDS_NAMED = 3
_OTHER_GC = 0.03  # a smaller difference from the whole is not what sets a stretch apart
_HYDROPHOBIC = 1.6  # the mean from which Kyte and Doolittle expect a membrane span


def character_of(stretch: Stretch, survey: Survey) -> str:
    """What sets it apart, such as "GC 57%". It is empty if no one thing does."""
    record, words = survey.spectra.records[stretch.record], stretch.words[:_WORDS_NAMED]
    if stretch.gc is not None and (abs(stretch.gc - (survey.gc or 0)) >= _OTHER_GC or not words):
        return f"GC {stretch.gc:.0%}"
    if record.alphabet == "protein":
        residues = record.sequence[stretch.start : stretch.end]
        if np.mean([HYDROPATHY.get(residue, 0) for residue in residues]) >= _HYDROPHOBIC:
            return "hydrophobic"
    return f"rich in {' '.join(each.word for each in words)}" * bool(words)
