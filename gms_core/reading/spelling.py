"""The final letters of DNA, RNA or protein: what a sign means once the alphabet is known."""

from gms_core.reading.entry import Dropped, Entry
from gms_core.reading.letters import Letters
from gms_core.sequence.record import Alphabet


def spell(
    letters: Letters, alphabet: Alphabet, entry: Entry, dropped: Dropped, changed: Dropped
) -> tuple[str, str]:
    """The sequence, and the row with its gaps if it has any or is known to be `aligned`."""
    has_inosine = alphabet != "protein" and ord("I") in letters.unusual
    if not (letters.dropped or entry.aligned or has_inosine):
        return letters.sequence, ""
    sequence, row, gone = letters.sequence, letters.row, letters.dropped or Dropped()
    if alphabet == "protein" and not entry.aligned and _has_dotted_stops(row):
        sequence = row.replace(".", "*").rstrip("*")
        changed["dot| as a stop"] += row.count(".", 0, len(sequence))
        gone["alignment gap"], gone["final stop"] = 0, len(row) - len(sequence)
    if gone:
        dropped.update(gone)
    if entry.aligned or gone["alignment gap"]:
        row = (entry.row or row or sequence).replace(".", "-").replace("~", "-")
        body = row.rstrip("*-")  # a final stop leaves its column empty
        row = body.ljust(len(row), "-")
    else:
        row = ""
    if alphabet != "protein":
        if has_inosine:
            changed["inosine| as N"] += sequence.count("I")
            sequence, row = sequence.replace("I", "N"), row.replace("I", "N").replace("i", "n")
        if entry.aligned and b"X" in letters.unusual:  # which "?" has become
            sequence, row = sequence.replace("X", "N"), row.replace("X", "N").replace("x", "n")
    # The row that a format gives may hold more than letters, which the sequence has lost.
    return sequence, "" if entry.row and row.replace("-", "").upper() != sequence else row


def _has_dotted_stops(row: str) -> bool:
    """gffread writes a stop as a dot. Gaps come in longer runs, or with other signs."""
    return "." in row and not any(mark in row for mark in ("...", "-", "~"))
