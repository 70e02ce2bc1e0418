"""Matches as PAF, BEDPE and delimited tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from gms_core.alignment.letters import gaps_before
from gms_core.alignment.match import Match, Place
from gms_core.sequence.record import Record
from gms_core.writing.names import numbered_apart
from gms_core.writing.safe import printable, safe_cell

COLUMNS = (
    *("kind", "query", "query_start", "query_end", "target", "target_start", "target_end"),
    *("strand", "length", "identity", "bits", "evalue", "period", "copies"),
    *("consensus", "units"),
)


def to_paf(matches: Sequence[Match], records: Sequence[Record]) -> str:
    """One line for each match, or for each side of an origin that it crosses."""
    names, sizes = record_names(records), [len(record) for record in records]
    lines = []
    for number, piece in pieces(matches, records):
        columns = _columns(piece)
        identical = round(piece.identity * columns)
        query, target = (
            (names[place.record], sizes[place.record], place.start, place.end)
            for place in (piece.query, piece.target)
        )
        tags = [f"NM:i:{columns - identical}", f"id:i:{number}", f"kd:Z:{piece.kind}"]
        tags += [f"pd:i:{piece.period}"] if piece.period else []
        tags += [f"bs:f:{piece.score:.1f}", f"ev:f:{piece.evalue:.2g}", f"cg:Z:{_cigar(piece)}"]
        lines.append((*query, piece.strand, *target, identical, columns, 255, *tags))
    return _join(lines)


def to_bedpe(matches: Sequence[Match], records: Sequence[Record]) -> str:
    """The ten standard columns, with bits as the score, then identity, E-value and period."""
    names = record_names(records)
    return _join([
        (
            *(names[piece.query.record], piece.query.start, piece.query.end),
            *(names[piece.target.record], piece.target.start, piece.target.end),
            *(f"{piece.kind}_{number}", round(piece.score), "+", piece.strand),
            *(f"{piece.identity:.4f}", f"{piece.evalue:.2g}", piece.period or "."),
        )
        for number, piece in pieces(matches, records)
    ])  # fmt: skip


def to_table(matches: Sequence[Match], records: Sequence[Record], separator: str = "\t") -> str:
    """A header and one row for each match, safe to open in a spreadsheet."""
    names = [safe_cell(name, separator) for name in record_names(records)]
    rows = [
        [*row, safe_cell(consensus_text(match), separator), _units(match, records)]
        for row, match in zip(table_rows(matches, records, names), matches, strict=True)
    ]
    return "".join(separator.join(row) + "\n" for row in [COLUMNS, *rows])


def table_rows(
    matches: Sequence[Match], records: Sequence[Record], names: Sequence[str]
) -> Iterator[list[str]]:
    """The cells up to `copies`. Ranges are 1-based, and end before they start over an origin."""
    sizes = [len(record) for record in records]
    for match in matches:
        row = [str(match.kind)]
        for record, start, end in match.query, match.target:
            row += [
                names[record],
                str(start % sizes[record] + 1),
                str((end - 1) % sizes[record] + 1),
            ]
        row += ["reverse" if match.strand == "-" else "forward", str(match.length)]
        row += [f"{match.identity:.3f}", f"{match.score:.1f}", f"{match.evalue:.2g}"]
        row += [str(match.period), f"{match.copies:.1f}"] if match.period else ["", ""]
        yield row


def consensus_text(match: Match) -> str:
    """The consensus on one line. It is empty unless the match is a tandem repeat."""
    symbols = match.consensus or ""
    return printable(symbols if isinstance(symbols, str) else " ".join(symbols))


def _units(match: Match, records: Sequence[Record]) -> str:
    size = len(records[match.query.record])
    units = [] if match.units is None else match.units.tolist()
    return " ".join(f"{start % size + 1}..{(end - 1) % size + 1}" for start, end in units)


def record_names(records: Sequence[Record]) -> list[str]:
    """Each id as one word. Records that share an id are told apart by their number in the input."""
    names = [printable(re.sub(r"\s|^#|^$", "_", record.id)) for record in records]
    return numbered_apart(names, "{}.{}")


def _join(lines: Sequence[Sequence[object]]) -> str:
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


def _columns(match: Match) -> int:
    spans = sum(place.end - place.start for place in (match.query, match.target))
    return spans - int(match.blocks[:, 2].sum())


def _cigar(match: Match) -> str:
    """PAF lists the operations along the target's forward strand."""
    operations = [
        f"{count}{letter}"
        for counts in gaps_before(match.blocks, match.strand)
        for count, letter in zip(counts, "IDM", strict=True)
        if count
    ]
    return "".join(operations if match.strand == "+" else reversed(operations))


def pieces(matches: Sequence[Match], records: Sequence[Record]) -> Iterator[tuple[int, Match]]:
    """Each match with its number, in pieces where it crosses an origin, as these formats cannot."""
    sizes = [len(record) for record in records]
    for number, match in enumerate(matches, 1):
        query_size, target_size = sizes[match.query.record], sizes[match.target.record]
        if match.query.end <= query_size and match.target.end <= target_size:
            yield number, match
            continue
        for blocks in _split(match, query_size, target_size):
            rows = np.array(blocks, np.int32)
            starts, ends = rows[:, :2].min(axis=0), (rows[:, :2] + rows[:, 2:]).max(axis=0)
            piece = replace(
                match,
                query=Place(match.query.record, int(starts[0]), int(ends[0])),
                target=Place(match.target.record, int(starts[1]), int(ends[1])),
                blocks=rows,
            )
            marks = piece.aligned(records).marks
            yield number, replace(piece, identity=marks.count("|") / len(marks))


def _split(match: Match, query_size: int, target_size: int) -> list[list[tuple[int, int, int]]]:
    """The blocks of each piece, with positions within their records."""
    found: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    forward = match.strand == "+"
    for query, target, length in match.blocks.tolist():
        origin = target_size - target if forward else target + length - target_size
        cuts = {cut for cut in (query_size - query, origin) if 0 < cut < length}
        for start, stop in pairwise(sorted({0, length, *cuts})):
            query_turn, q = divmod(query + start, query_size)
            target_turn, t = divmod(target + (start if forward else length - stop), target_size)
            found.setdefault((query_turn, target_turn), []).append((q, t, stop - start))
    return list(found.values())
