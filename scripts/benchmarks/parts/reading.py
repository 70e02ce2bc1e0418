"""Every reader beside Biopython or pandas, and the tools that work on what was read."""

import gzip
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from Bio import SeqIO
from Bio.Seq import Seq
from Bio.SeqFeature import SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

from benchmarks.harness import GMS, Bench, Row, random_sequence, run_process, timed, timed_process
from gms_core.colouring.annotation import by_codon_position
from gms_core.colouring.composition import by_gc_content, by_symbol
from gms_core.colouring.order import by_position
from gms_core.reading.read import parse, read
from gms_core.reading.table import read_table
from gms_core.reading.tracks import parse_track
from gms_core.sequence.encoding import encode
from gms_core.sequence.record import Record, Unit
from gms_core.sequence.regions import to_fasta
from gms_core.sequence.search import search
from gms_core.sequence.shuffle import shuffled


def rows(bench: Bench) -> Iterator[Row]:
    yield from _sequence_files(bench)
    yield from _texts()
    yield from _tables(bench)
    yield from _tools()


def _sequence_files(bench: Bench) -> Iterator[Row]:
    path = bench.scratch / "sequence"
    dna = random_sequence("dna", 5_000_000)
    fasta = to_fasta([Record(dna, "dna")])

    path.write_text(fasta)
    ours, peer = _beside_seqio("5 Mb FASTA", path, "fasta")
    peak = _peak_megabytes(partial(read, path))
    yield Row(
        "gms info, 5 Mb FASTA",
        "command",
        timed_process(*GMS, "info", path),
        megabytes=run_process(*GMS, "info", path),
    )
    path.write_text(to_fasta([Record(dna * 10, "dna")]))
    quality = (
        f"{ours.quality}; {_peak_megabytes(partial(read, path)) / peak:.1f}x the memory at 50 Mb"
    )
    growth = timed(partial(read, path))[0] / ours.seconds
    yield from (
        replace(ours, quality=quality, goal=peer.seconds, growth=growth, megabytes=peak),
        peer,
    )

    if chloroplast := bench.genome("chloroplast"):
        ours, peer = _beside_seqio("chloroplast GenBank", chloroplast, "genbank")
        path.write_bytes(chloroplast.read_bytes() * 10)
        growth = timed(partial(read, path))[0] / ours.seconds
        yield from (replace(ours, goal=peer.seconds, growth=growth), peer)

    zipped = path.with_suffix(".gz")
    zipped.write_bytes(gzip.compress(fasta.encode(), 1))
    yield from _beside_seqio("5 Mb FASTA, gzipped", zipped, "fasta")

    reads = [dna[start : start + 50] for start in range(0, len(dna), 50)]
    protein = Record(random_sequence("protein", 5_000_000), "protein")
    for case, kind, text in [
        ("5 Mb FASTA on one line", "fasta", f">unwrapped\n{dna}\n"),
        ("5 M residues of FASTA", "fasta", to_fasta([protein])),
        ("100,000 FASTA records", "fasta", "".join(f">r{i}\n{s}\n" for i, s in enumerate(reads))),
        (
            "100,000 FASTQ reads",
            "fastq",
            "".join(f"@r{i}\n{s}\n+\n{s}\n" for i, s in enumerate(reads)),
        ),
        ("5 Mb GenBank, 5,000 genes", "genbank", _annotated(dna).format("genbank")),
        ("5 Mb EMBL, 5,000 genes", "embl", _annotated(dna).format("embl")),
    ]:
        path.write_text(text)
        yield from _beside_seqio(case, path, kind)


def _annotated(dna: str) -> Any:
    genes = [
        SeqFeature(
            SimpleLocation(start, start + 900, -1), "CDS", qualifiers={"gene": [f"g{start}"]}
        )
        for start in range(0, len(dna), 1000)
    ]
    return SeqRecord(Seq(dna), "X1", "X1", features=genes, annotations={"molecule_type": "DNA"})


def _beside_seqio(case: str, path: Path, kind: str) -> tuple[Row, Row]:
    def with_seqio() -> list[Any]:
        with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as file:
            return list(SeqIO.parse(file, kind))

    seconds, ours = timed(partial(read, path))
    peer_seconds, theirs = timed(with_seqio)
    same = [(r.sequence, len(r.features)) for r in ours] == [
        (str(r.seq), len(r.features)) for r in theirs
    ]
    quality = "equals SeqIO's" if same else "differs from SeqIO's"
    return (
        Row(f"read {case}", "library", seconds, quality, meets_quality=same),
        Row(f"read {case}: Biopython", "peer", peer_seconds),
    )


def _peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _texts() -> Iterator[Row]:
    letters = random_sequence("text", 5_000_000)
    book = "".join(
        letters[start : start + 5] + ("\n" if start % 60 == 55 else " ")
        for start in range(0, len(letters), 5)
    )

    def encoded(unit: Unit) -> int:
        return len(encode(parse(book, unit=unit)).vocabulary)

    for unit in ("character", "word", "line"):
        seconds, size = timed(partial(encoded, unit))
        yield Row(f"read and encode a 6 MB text by {unit}", "library", seconds, f"{size:,} kinds")


def _tables(bench: Bench) -> Iterator[Row]:
    path = bench.scratch / "table.csv"
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(100_000, 10)).round(6))
    frame["kind"] = ["a", "b"] * 50_000
    for style, separator, mark in [("CSV", ",", "."), ("CSV with decimal commas", ";", ",")]:
        header, _, body = (
            frame.add_prefix("x").to_csv(sep=separator, decimal=mark, index=False).partition("\n")
        )
        path.write_text(f"{header}\n{body}")
        seconds, table = timed(partial(read_table, path))
        peer_seconds = timed(partial(pd.read_csv, path, sep=separator, decimal=mark))[0]
        path.write_text(f"{header}\n{body * 10}")
        growth = timed(partial(read_table, path))[0] / seconds
        same = np.array_equal(table.values, frame.iloc[:, :10])
        case = f"read 100,000 x 10 {style}"
        yield Row(case, "library", seconds, "exact" if same else "inexact", None, same, growth)
        yield Row(f"{case}: pandas", "peer", peer_seconds)


def _tools() -> Iterator[Row]:
    small, large = (
        [Record(random_sequence("dna", size), "dna", "x")] for size in (2 * 10**6, 2 * 10**7)
    )
    tools: dict[str, Callable[[list[Record]], object]] = {
        "search 2 Mb for a motif": partial(search, query="TTGACANNNNNNRTATAAT"),
        "shuffle 2 Mb by dinucleotides": lambda records: shuffled(records[0]),
        "colour 2 Mb by position": by_position,
        "colour 2 Mb by base": by_symbol,
        "colour 2 Mb by GC content": by_gc_content,
        "colour 2 Mb by codon position": by_codon_position,
    }
    for case, tool in tools.items():
        seconds = timed(partial(tool, small))[0]
        yield Row(case, "library", seconds, growth=timed(partial(tool, large))[0] / seconds)
    steps = pairwise(range(0, len(small[0]) + 1, 20))
    graph = "".join(f"x\t{start}\t{end}\t{start % 7}.5\n" for start, end in steps)
    seconds, track = timed(partial(parse_track, graph, small))
    yield Row("read a bedGraph of 100,000 lines", "library", seconds, track.note)
