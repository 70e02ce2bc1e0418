"""The view in which an input opens, in the library, the command and the page alike."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gms_core.alignment.match import Limits, Match
from gms_core.options.settings import MATCH_LIMITS
from gms_core.problems.repeats.quick import QUICK_RESIDUES, is_quick, quick_matches
from gms_core.sequence.encoding import encode
from gms_core.sequence.features import telling_features
from gms_core.sequence.record import Record

# A call that names one of these wants the view that it belongs to.
_OWN_SETTINGS = {
    "composition": ("word_length", "both_strands"),
    "phase": ("scan_size", "decay", "stretch", "amplifier", "method", "clones", "rounds"),
    "any": (*MATCH_LIMITS, "min_share"),
}
LONGEST_PUBLISHED = 4_000  # symbols; beyond this the published shape is a rod
_LONGEST_READ = 120  # symbols; up to here each can be read on the published curve, repeats too
_REAL_PART = 0.15  # of the length, in repeats
_SLIGHTEST = 0.01  # of the length; a shorter match is too short to bend the curve
_PIECES = 5  # of a long protein, which stand for all of it


class ChosenView(NamedTuple):
    """A key of `VIEWS`, and a sentence that says why. A view that was asked for needs none."""

    match: str
    reason: str = ""


def default_view(records: Sequence[Record], named: Collection[str] = ()) -> ChosenView:
    """The view for `records`, in a call that has `named` these settings.

    >>> default_view([Record("CAG" * 100, "dna")])
    ChosenView(match='any', reason='Shown as Repeats, since they cover 100% of it.')
    """
    if len(records) > 1:
        return ChosenView("any")
    for match, settings in _OWN_SETTINGS.items():
        if any(name in named for name in settings):
            return ChosenView(match)
    (record,) = records
    letters = len(record.sequence)  # by word or line, a symbol says as much as several
    if letters <= _LONGEST_READ:
        return ChosenView("phase", "Shown as the published shape, since it is short.")
    if record.unit == "line":
        return ChosenView("any", "Shown as Repeats, since lines are alike only where they recur.")
    if (share := _repeated_share(record)) >= _REAL_PART:
        amount = f"{'about ' * (not is_quick(records))}{share:.0%}"
        return ChosenView("any", f"Shown as Repeats, since they cover {amount} of it.")
    if record.circular and telling_features(record):
        return ChosenView("composition", "Shown as Composition, whose ring maps its features.")
    if letters <= LONGEST_PUBLISHED:
        why = "Shown as the published shape, since it is short and has few repeats."
        return ChosenView("phase", why)
    return ChosenView("composition", "Shown as Composition, since it is long and has few repeats.")


def _repeated_share(record: Record) -> float:
    if is_quick([record]):
        return _covered(len(record), quick_matches((record,), Limits()))
    from gms_core.alignment.probes import repeated_share

    encoding = encode([record])
    share = repeated_share(encoding.codes, stranded=encoding.alphabet == "dna")
    if record.alphabet != "protein":
        return share
    # A protein's repeats are often too diverged to share a word.
    size = QUICK_RESIDUES // _PIECES
    starts = np.linspace(0, len(record) - size, _PIECES).astype(int).tolist()
    pieces = (replace(record, sequence=record.sequence[s : s + size], features=()) for s in starts)
    return max(share, sum(map(_repeated_share, pieces)) / _PIECES)


def _covered(length: int, matches: Sequence[Match]) -> float:
    covered = np.zeros(length, bool)
    for match in matches:
        if match.length >= _SLIGHTEST * length:
            for _, start, end in match.query, match.target:
                covered[start:end] = covered[: max(end - length, 0)] = True
    return float(covered.mean())
