"""Every reader through the library and the command, beside Biopython or pandas."""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from Bio import SeqIO

import gms_core as gms
from benchmarks import files
from benchmarks.generated import random_sequence
from benchmarks.harness import GMS, Bench, Row, run_process, timed, timed_process
from gms_core.arrays import Floats
from gms_core.sequence.encoding import encode
from gms_core.sequence.record import Unit

_LETTERS = 5_000_000
_ROWS = 100_000
_BUDGET = 0.4  # seconds of repeats for each timing
_AS_FAST_AS_PEER = ("FASTA", "FASTA, records of 50", "FASTQ, reads of 50")


class _Format(NamedTuple):
    """`write` makes a file of some letters. `peer` is Biopython's name, where it reads that."""

    alphabet: str
    write: Callable[[str], str]
    peer: str | None = None
    encoding: str = "utf-8"


_FORMATS = {
    "FASTA": _Format("dna", files.fasta, "fasta"),
    "FASTA, gzipped": _Format("dna", files.fasta, "fasta"),
    "FASTA on one line": _Format("dna", ">unwrapped\n{}\n".format, "fasta"),
    "FASTA in UTF-16": _Format("dna", files.fasta, "fasta", "utf-16"),
    "FASTA, records of 50": _Format("dna", partial(files.fasta, length=50), "fasta"),
    "FASTA, proteins of 400": _Format("protein", partial(files.fasta, length=400), "fasta"),
    "FASTQ, reads of 50": _Format("dna", partial(files.fastq, length=50), "fastq"),
    "GenBank": _Format("dna", partial(files.annotated, kind="genbank"), "genbank"),
    "GenPept": _Format(
        "protein", partial(files.annotated, kind="genbank", molecule="protein"), "genbank"
    ),
    "EMBL": _Format("dna", partial(files.annotated, kind="embl"), "embl"),
    "UniProt, proteins of 400": _Format("protein", partial(files.uniprot, length=400), "swiss"),
    "BLAST alignment": _Format("dna", files.blast),
    "plain letters": _Format("dna", str),
    "numbered lines": _Format("dna", files.numbered),
}


def rows(bench: Bench) -> Iterator[Row]:
    for name, kind in _FORMATS.items():
        yield from _sequences(name, kind, bench.scratch)
    if chloroplast := bench.genome("chloroplast"):
        seconds, records = timed(partial(gms.read, chloroplast))
        peer, theirs = timed(partial(_by_seqio, chloroplast, "genbank", "utf-8"))
        same = _facts(records) == _facts(theirs)
        yield Row("chloroplast GenBank", "library", seconds, "as SeqIO", peer, same)
        yield Row("chloroplast GenBank: Biopython", "peer", peer)
    yield from _texts(bench.scratch)
    yield from _tables(bench.scratch)
    yield from _tracks(bench.scratch, bench.unit / 15)


def _at_two_sizes(
    path: Path, make: Callable[[int], bytes], size: int, read: Callable[[Path], Any]
) -> tuple[float, float, Any]:
    """The seconds at `size`, their growth from a tenth of it, and the result. The file stays."""
    times = []
    for amount in (size // 10, size):
        path.write_bytes(make(amount))
        seconds, result = timed(partial(read, path), budget=_BUDGET)
        times.append(seconds)
    return seconds, seconds / times[0], result


def _sequences(name: str, kind: _Format, scratch: Path) -> Iterator[Row]:
    letters, zipped = random_sequence(kind.alphabet, _LETTERS), "gzipped" in name
    path = scratch / ("sequences.gz" if zipped else "sequences")

    def make(size: int) -> bytes:
        data = kind.write(letters[:size]).encode(kind.encoding)
        return gzip.compress(data, 1) if zipped else data

    seconds, growth, records = _at_two_sizes(path, make, _LETTERS, gms.read)
    case = f"5 M letters of {name}"
    exact = "".join(record.sequence for record in records) == letters
    exact &= {record.alphabet for record in records} == {kind.alphabet}
    if kind.peer:
        peer, theirs = timed(partial(_by_seqio, path, kind.peer, kind.encoding), budget=_BUDGET)
        exact &= _facts(records) == _facts(theirs)
    goal = peer if name in _AS_FAST_AS_PEER else None
    yield Row(case, "library", seconds, _verdict(exact), goal, exact, growth)
    whole = timed_process(*GMS, "info", path, budget=_BUDGET)
    memory = run_process(*GMS, "info", path) if name.startswith("FASTA") else None
    yield Row(f"{case}: gms info", "command", whole, megabytes=memory)
    if kind.peer:
        yield Row(f"{case}: Biopython", "peer", peer)


def _by_seqio(path: Path, kind: str, encoding: str) -> list[Any]:
    opener: Any = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding=encoding) as file:
        return list(SeqIO.parse(file, kind))


def _facts(records: list[Any]) -> list[tuple[str, str, int]]:
    """What our records and Biopython's must agree on."""
    return [(r.id, str(getattr(r, "sequence", "") or r.seq), len(r.features)) for r in records]


def _verdict(exact: bool) -> str:
    return "exact" if exact else "not what was written"


def _texts(scratch: Path) -> Iterator[Row]:
    path, book = scratch / "book.txt", files.book(_LETTERS)

    def read(unit: Unit, path: Path) -> int:
        return len(encode(gms.read(path, unit=unit)).vocabulary)

    for unit in ("character", "word", "line"):
        seconds, growth, kinds = _at_two_sizes(
            path, lambda size: book[:size].encode(), len(book), partial(read, unit)
        )
        case, quality = f"a 6 MB text by {unit}", f"{kinds:,} kinds"
        yield Row(f"{case}, encoded", "library", seconds, quality, growth=growth)
        whole = timed_process(*GMS, "info", "--unit", unit, path, budget=_BUDGET)
        yield Row(f"{case}: gms info", "command", whole)


def _tables(scratch: Path) -> Iterator[Row]:
    path, values = scratch / "table", files.points(_ROWS)
    for name, marks in {
        "CSV": ",.",
        "TSV": "\t.",
        "CSV with decimal commas": ";,",
        "npy": "",
    }.items():
        make = partial(_table_file, values, marks)
        seconds, growth, table = _at_two_sizes(path, make, _ROWS, gms.read_table)
        case, exact = f"100,000 x 10 {name}", np.array_equal(table.values, values)
        yield Row(case, "library", seconds, _verdict(exact), None, exact, growth)
        if marks:
            peer = partial(pd.read_csv, path, sep=marks[0], decimal=marks[1])
            yield Row(f"{case}: pandas", "peer", timed(peer, budget=_BUDGET)[0])
        path.write_bytes(make(100))  # no command reads a table without mapping it
        whole = timed_process(*GMS, "embed", path, budget=_BUDGET)
        yield Row(f"100 x 10 {name}, mapped: gms embed", "command", whole)


def _table_file(values: Floats, marks: str, count: int) -> bytes:
    """`marks` are the separator and the decimal mark, of which .npy has neither."""
    if not marks:
        return files.npy(values[:count])
    return files.csv(values[:count]).translate(str.maketrans(",.", marks)).encode()


def _track_file(kind: str, record: gms.Record, lines: int) -> bytes:
    return files.track(kind, record, lines).encode()


def _tracks(scratch: Path, goal: float) -> Iterator[Row]:
    path, saved = scratch / "track", scratch / "tracked.gms"
    record = gms.Record(random_sequence("dna", 20 * _ROWS), "dna", "chr1")
    gms.model(record, match="any").save(saved)
    for name in files.TRACK_LINES:
        make, read = partial(_track_file, name, record), partial(gms.read_track, records=[record])
        seconds, growth, track = _at_two_sizes(path, make, _ROWS, read)
        case = f"{name}, 100,000 lines"
        placed = f"{_ROWS:,}" in track.note
        yield Row(case, "library", seconds, track.note, goal, placed, growth)
        command = (*GMS, "model", saved, "--track", path, "-o", scratch / "coloured.gms")
        whole = timed_process(*command, budget=_BUDGET)
        yield Row(f"{case}, into a .gms file", "command", whole)
