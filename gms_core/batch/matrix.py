"""The profiles of a run, stacked: one row for each record that was modelled."""

import io
from collections.abc import Iterator

import numpy as np

from gms_core.arrays import Floats
from gms_core.batch.journal import Journal
from gms_core.writing.safe import safe_cell

_RELATIVE_COLUMNS = 1000  # profiles of unequal lengths are rescaled to so many columns


class Matrix:
    """Read from the journal row by row, so it is never in memory.

    Profiles of one length, as a reference or windows give, keep a column for each position.
    Otherwise each is stretched or averaged over the same number of `relative` positions.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.height, lengths = 0, set()
        for _, profile in self._profiles():
            self.height += 1
            lengths.add(len(profile))
        self.relative = len(lengths) > 1
        self.width = _RELATIVE_COLUMNS if self.relative else max(lengths, default=0)

    def rows(self, *, by_rank: bool = False) -> Iterator[tuple[str, Floats]]:
        """Each record's id and its float32 row."""
        for name, profile in self._profiles(by_rank=by_rank):
            yield name, rescale(profile, self.width)

    def as_tsv(self) -> Iterator[bytes]:
        columns = range(1, self.width + 1)
        titles = (f"{100 * c / self.width:g}%" if self.relative else str(c) for c in columns)
        yield "\t".join(["id", *titles]).encode() + b"\n"
        layout = "\t%.5g" * self.width + "\n"
        for name, row in self.rows():
            yield (safe_cell(name) + layout % tuple(row.tolist())).encode()

    def as_npy(self) -> Iterator[bytes]:
        header = io.BytesIO()
        facts = {"descr": "<f4", "fortran_order": False, "shape": (self.height, self.width)}
        np.lib.format.write_array_header_1_0(header, facts)
        yield header.getvalue()
        for _, row in self.rows():
            yield row.astype("<f4").tobytes()

    def _profiles(self, *, by_rank: bool = False) -> Iterator[tuple[str, Floats]]:
        rows = self._journal.rows(by_rank=by_rank)
        return ((row.id, row.profile) for row in rows if row.profile is not None)


def rescale(values: Floats, count: int) -> Floats:
    """The means of `count` equal parts of `values`, so that no narrow peak falls between samples.

    >>> rescale(np.array([0, 2, 4, 8]), 2).tolist()
    [1.0, 6.0]
    """
    if len(values) == count:
        return values
    totals = np.append([0], np.cumsum(values, dtype=np.float64))
    edges = np.interp(np.linspace(0, len(values), count + 1), np.arange(len(totals)), totals)
    means: Floats = np.diff(edges) * count / len(values)
    return means.astype(np.float32)
