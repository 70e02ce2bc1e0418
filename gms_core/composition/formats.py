"""Distinct stretches as text: BED for a genome browser, and a table."""

from collections.abc import Callable, Sequence

from gms_core.alignment.formats import record_names
from gms_core.composition.stretches import Stretch
from gms_core.sequence.record import Record
from gms_core.writing.safe import printable, safe_cell

_COLUMNS = "record", "start", "end", "length", "contrast", "gc", "words", "features"
_SCORE_PER_CONTRAST, _BEST_SCORE = 50, 1000  # BED's scores end there


def to_bed(stretches: Sequence[Stretch], records: Sequence[Record]) -> str:
    """BED6 in order of position, named by rank, then the table's last four columns."""
    names, lines = record_names(records), []
    for rank, each in sorted(enumerate(stretches, 1), key=lambda e: (e[1].record, e[1].start)):
        score = min(round(_SCORE_PER_CONTRAST * each.contrast), _BEST_SCORE)
        place = names[each.record], each.start, each.end, f"stretch_{rank}", score, "."
        lines.append([*map(str, place), *(printable(cell) or "." for cell in _details(each))])
    return "".join("\t".join(line) + "\n" for line in lines)


def to_table(stretches: Sequence[Stretch], records: Sequence[Record]) -> str:
    """A header and a row for each stretch, counted from 1, safe to open in a spreadsheet."""
    names = record_names(records)
    rows = (
        [names[s.record], str(s.start + 1), str(s.end), str(s.end - s.start), *_details(s)]
        for s in stretches
    )
    return "".join("\t".join(map(safe_cell, row)) + "\n" for row in [_COLUMNS, *rows])


def _details(stretch: Stretch) -> tuple[str, ...]:
    gc = "" if stretch.gc is None else f"{stretch.gc:.3f}"
    words = "|".join(keyword.word for keyword in stretch.words)
    return f"{stretch.contrast:.1f}", gc, words, "|".join(stretch.features)


WRITERS: dict[str, Callable[[Sequence[Stretch], Sequence[Record]], str]] = {
    "tsv": to_table,
    "bed": to_bed,
}
