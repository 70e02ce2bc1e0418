"""The scanner: a window that slides along a sequence, and the snapshots it takes."""

from dataclasses import dataclass

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.products import rows_by_rows
from gms_core.scanner.amplifiers import Amplifier, amplifier_of
from gms_core.sequence.encoding import Encoding

# Up to this many symbols, one matrix product for each beats comparing the slots pair by pair.
_FEW_SYMBOLS = 24
_COMPARISONS_AT_ONCE = 1 << 18


@dataclass(frozen=True, slots=True)
class Scan:
    """Snapshots V(t), as an amplitude and a symbol's code for each slot: two (..., n) arrays.

    Codes from `vocabulary` upwards are ambiguous nodes, each with a code of its own.
    """

    amplitudes: Floats
    symbols: Ints
    vocabulary: int

    def __getitem__(self, index: Ints | slice) -> "Scan":
        return Scan(self.amplitudes[index], self.symbols[index], self.vocabulary)


def distinct_codes(encoding: Encoding) -> Ints:
    """The codes of `encoding`, where an ambiguous node matches itself and nothing else."""
    codes = encoding.codes.copy()
    ambiguous = np.flatnonzero(codes < 0)
    codes[ambiguous] = len(encoding.vocabulary) + np.arange(len(ambiguous))
    return codes.astype(np.min_scalar_type(codes.max()))


def window(
    times: Floats, scan_size: int, amplifier: str | Amplifier = "cosine"
) -> tuple[Ints, Floats]:
    """The node in each slot at each of (N,) `times`, and its amplitude: two (N, n) arrays.

    Node k sits in slot k mod n, which is the whole of the circular shift.

    >>> nodes, amplitudes = window(np.array([1.0, 2.25]), 3)
    >>> nodes.tolist()
    [[0, 1, 2], [3, 1, 2]]
    """
    edge = np.ceil(times - scan_size / 2)
    oldest = (0.5 + (times - edge) / scan_size).astype(np.float32)[:, None]
    first = edge.astype(np.int32)[:, None]
    later = np.arange(scan_size, dtype=np.int32) - first % scan_size
    later += (later < 0) * np.int32(scan_size)
    place = oldest - later.astype(np.float32) / scan_size
    return first + later, np.abs(amplifier_of(amplifier)(place), dtype=np.float32)


def take_scan(
    codes: Ints,
    vocabulary: int,
    times: Floats,
    *,
    scan_size: int,
    amplifier: str | Amplifier = "cosine",
    circular: bool = False,
) -> Scan:
    """Snapshots of one record, each scaled to length 1. A circular one may be read at any time."""
    amplitudes = np.empty((len(times), scan_size), np.float32)
    symbols = np.empty((len(times), scan_size), codes.dtype)
    stride = max(1, _COMPARISONS_AT_ONCE // scan_size)
    for first in range(0, len(times), stride):
        chunk = slice(first, first + stride)
        nodes, seen = window(times[chunk], scan_size, amplifier)
        if not circular:
            seen *= (nodes >= 0) & (nodes < len(codes))
        amplitudes[chunk] = seen / np.sqrt(np.einsum("ts,ts->t", seen, seen) + 1e-30)[:, None]
        symbols[chunk] = codes.take(nodes, mode="wrap")
    return Scan(amplitudes, symbols, vocabulary)


def expand(scan: Scan, symbols: int) -> Floats:
    """V(t) written out over the codes below `symbols`, as (..., symbols · n)."""
    each = np.arange(symbols, dtype=scan.symbols.dtype)[:, None]
    vectors = (scan.symbols[..., None, :] == each) * scan.amplitudes[..., None, :]
    return np.reshape(vectors, (*scan.symbols.shape[:-1], -1))


def overlap(rows: Scan, columns: Scan) -> Floats:
    """Σ amplitude · amplitude' over the slots that hold equal symbols.

    Compares (B, R, n) `rows` with (B, C, n) `columns`, block by block, as (B, R, C) float32.
    """
    symbols = int(rows.symbols.max()) + 1
    if symbols <= min(_FEW_SYMBOLS, rows.vocabulary):
        return rows_by_rows(expand(rows, symbols), expand(columns, symbols))
    blocks, count, _ = rows.symbols.shape
    result = np.empty((blocks, count, columns.symbols.shape[1]), np.float32)
    stride = max(1, _COMPARISONS_AT_ONCE // columns.symbols.size)
    for first in range(0, count, stride):
        chunk = slice(first, first + stride)
        shared = (rows.symbols[:, chunk, None] == columns.symbols[:, None]).astype(np.float32)
        shared *= columns.amplitudes[:, None]
        result[:, chunk] = np.einsum("brcs,brs->brc", shared, rows.amplitudes[:, chunk])
    return result
