"""A stretch in a few words, for legends and callouts."""

import numpy as np

from gms_core.composition.stretches import Stretch
from gms_core.sequence.properties import HYDROPATHY
from gms_core.sequence.record import Record

_WORDS_NAMED = 3
_HYDROPHOBIC = 1.6  # the mean from which Kyte and Doolittle expect a membrane span


def character_of(stretch: Stretch, record: Record) -> str:
    """What sets it apart, such as "GC 57%". It is empty if no one thing does."""
    if stretch.gc is not None:
        return f"GC {stretch.gc:.0%}"
    if record.alphabet == "protein":
        residues = record.sequence[stretch.start : stretch.end]
        if np.mean([HYDROPATHY.get(residue, 0) for residue in residues]) >= _HYDROPHOBIC:
            return "hydrophobic"
    words = ", ".join(keyword.word for keyword in stretch.words[:_WORDS_NAMED])
    return f"rich in {words}" * bool(words)
