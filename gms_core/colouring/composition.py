"""Colours that say what a sequence is made of."""

from collections.abc import Mapping, Sequence

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.colouring import palettes
from gms_core.colouring.colouring import Colouring, by_amount, by_kind
from gms_core.sequence.categories import Categories
from gms_core.sequence.encoding import common_alphabet, symbols_of
from gms_core.sequence.properties import GC_PERCENT, HYDROPATHY
from gms_core.sequence.record import Record

_BASES = {"A": palettes.GREEN, "C": palettes.BLUE, "G": palettes.ORANGE, "TU": palettes.WINE}
_RESIDUES = {
    "AVILM": ("aliphatic", palettes.ORANGE),
    "FWY": ("aromatic", palettes.VIOLET),
    "STNQ": ("polar", palettes.GREEN),
    "KRH": ("basic", palettes.BLUE),
    "DE": ("acidic", palettes.WINE),
    "C": ("cysteine", palettes.VERMILION),
    "G": ("glycine", palettes.SKY),
    "P": ("proline", palettes.PINK),
}
_SKEW = {"G": 1.0, "C": -1.0}
_SKEW_WINDOWS = 50  # along the longest record; skew is slight, so it takes a wide window to see
_HYDROPATHY_WINDOW = 9


def by_symbol(records: Sequence[Record]) -> Colouring:
    """Bases have fixed colours, residues those of their chemistry, and text its own."""
    alphabet = common_alphabet(records)
    if alphabet == "text":
        return by_kind("symbol", "Symbol", symbols_of(records))
    names: tuple[str, ...]
    if alphabet == "dna":
        fourth = "/".join(sorted({"U" if r.alphabet == "rna" else "T" for r in records}))
        title, groups, names = "Base", [*_BASES], ("A", "C", "G", fourth)
        colours = [*_BASES.values()]
    else:
        title, groups = "Residue", [*_RESIDUES]
        names = tuple(f"{letters} {kind}" for letters, (kind, _) in _RESIDUES.items())
        colours = [colour for _, colour in _RESIDUES.values()]
    table = np.full(256, -1, np.int8)
    for index, letters in enumerate(groups):
        table[[*letters.encode()]] = index
    raw = "".join(record.sequence for record in records).encode("ascii", "replace")
    indices = np.frombuffer(raw.translate(table.tobytes()), np.int8)
    return by_kind("symbol", title, Categories(indices, names), colours, rest="other")


def by_gc_content(records: Sequence[Record]) -> Colouring:
    """The share of G and C in a window that grows with the sequence."""
    window = max(map(len, records)) // 200
    window = min(max(window, 20), 10_000) | 1
    values = np.concatenate([window_mean(record, GC_PERCENT, window) for record in records])
    return by_amount("gc", f"GC content (%, {window:,} bases)", values)


def by_gc_skew(records: Sequence[Record]) -> Colouring:
    """(G - C) / (G + C). In most bacteria it changes sign where replication starts and ends."""
    window = max(max(map(len, records)) // _SKEW_WINDOWS, 20) | 1
    values = np.concatenate([window_mean(record, _SKEW, window) for record in records])
    known = np.abs(values[:: len(values) // 20_000 + 1])
    reach = float(np.quantile(np.append(known[known > 0], [0.01]), 0.95))
    title = f"GC skew ({window:,} bases)"
    return by_amount("skew", title, values, (-reach, reach), ramp=palettes.DIVERGING)


def by_hydrophobicity(records: Sequence[Record]) -> Colouring:
    """Kyte-Doolittle hydropathy, on one scale for all proteins."""
    values = np.concatenate([window_mean(r, HYDROPATHY, _HYDROPATHY_WINDOW) for r in records])
    title = f"Hydrophobicity ({_HYDROPATHY_WINDOW} residues)"
    return by_amount("hydrophobicity", title, values, (-2.5, 2.5))


def window_mean(record: Record, scores: Mapping[str, float], window: int) -> Floats:
    """The mean score around each position, over the letters that have one; else NaN.

    The odd `window` wraps around a circular record and shrinks at the ends of a linear one.
    Scores count to one decimal place, which keeps the running sums exact.
    """
    reach = window // 2
    raw = np.frombuffer(record.sequence.encode("ascii", "replace"), np.uint8)
    padded = np.pad(raw, (reach + 1, reach), "wrap" if record.circular else "constant")
    tenths, known = np.zeros((2, 256), np.int32)
    for letter, score in scores.items():
        tenths[ord(letter)], known[ord(letter)] = round(10 * score), 10

    def window_sums(table: Ints) -> Floats:
        running = table.take(padded).cumsum(dtype=np.int32)  # overflow cancels in the difference
        return np.array(running[window:] - running[:-window], np.float32)

    weights = window_sums(known)
    weights[weights == 0] = np.nan
    return window_sums(tenths) / weights
