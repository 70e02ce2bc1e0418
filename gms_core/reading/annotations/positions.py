"""Numbers along sequences: bedGraph, bedMethyl, or a table with a value for each position."""

from collections.abc import Iterable

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.errors import InputError
from gms_core.reading.annotations.columns import MAX_POSITION, Columns
from gms_core.reading.annotations.detect import END_TITLE, START_TITLE, Line, split_methyl
from gms_core.reading.annotations.placing import Placer
from gms_core.reading.table import lines_of
from gms_core.reading.tables.cells import read_cells
from gms_core.reading.tables.dialect import sniff_dialect
from gms_core.reading.tables.question import Question
from gms_core.reading.tables.rows import whole_rows
from gms_core.reading.tables.survey import distinct_titles
from gms_core.reading.tables.titles import GROUPS
from gms_core.reading.wording import counted
from gms_core.sequence.categories import Categories, categorise
from gms_core.sequence.table import Table

_POSITION_TITLES = {"position", "pos", "site", "residue", "resi", "coordinate"}
_SEQUENCE_TITLES = {"record", "id", "chrom", "chr", "chromosome", "seqid", "contig"}


def values_by_interval(lines: Iterable[Line], separator: str, placer: Placer) -> Floats:
    """A bedGraph's values, spread over the records. Further columns are passed over."""
    columns = Columns(lines, separator, "a name, a start, an end that is no less and a number")
    starts, ends = np.array(columns.ranges(1, 0), np.int64)
    if (starts == ends).all() and starts.all():  # single bases from 1, as Bismark writes them
        starts = starts - 1
    return _spread(categorise(columns[0]), starts, ends, columns.numbers(3), placer)


def percent_modified(lines: Iterable[Line], separator: str, placer: Placer) -> Floats:
    """A bedMethyl's percentages. Those of different modifications of one base add up."""
    # modkit used to part its last nine columns by spaces.
    tabbed = ((number, "\t".join(split_methyl(line, separator))) for number, line in lines)
    columns = Columns(tabbed, "\t", "the eleven columns of bedMethyl")
    sites: dict[tuple[str, int, int, str], dict[str, float]] = {}
    places = zip(columns[0], *columns.ranges(1, 0), columns[5], strict=True)
    for site, code, percent in zip(places, columns[3], columns.numbers(10).tolist(), strict=True):
        sites.setdefault(site, {})[code.partition(",")[0]] = percent  # a motif may follow the code
    sequences, starts, ends, _ = zip(*sites, strict=True)
    numbers = np.array([sum(codes.values()) for codes in sites.values()])
    first, last = np.array([starts, ends], np.int64)
    return _spread(categorise(sequences), first, last, numbers, placer)


def _plain_table(text: str, label: str | None = None) -> Table:
    """Columns of numbers, with NaN in their gaps, and columns of text. `label` is one of text."""
    lines = lines_of([text])
    dialect = sniff_dialect(lines)
    titles = distinct_titles(dialect.titles)
    measured = [column for column in dialect.numeric if titles[column] != label]
    named = {column for column in measured if titles[column].lower() in GROUPS}
    named |= {0} if dialect.header_row and not dialect.titles[0] else set()
    numeric = [column for column in measured if column not in named] or measured
    if not numeric:
        raise InputError("The table has no column of numbers. Add one.")
    textual = sorted(set(range(len(titles))) - set(numeric))
    try:
        cells = read_cells(whole_rows(lines, dialect.separator), dialect, numeric, textual, True)
    except Question as question:
        raise InputError(f"{question.fault} Correct it, or remove its row.") from None
    labels = {titles[column]: cells.texts[column] for column in textual}
    return Table(cells.values, tuple(titles[column] for column in numeric), labels)


def values_by_position(text: str, placer: Placer, name: str) -> tuple[Floats, str]:
    """The last column of numbers, spread over the records, and its title or else `name`.

    Positions count from 1. A table of values alone must have one for each symbol.
    """
    table = _plain_table(text)
    if numbered := _numbered_sequences(table):
        table = _plain_table(text, numbered)
    titled = [i for i, title in enumerate(table.columns) if title.lower() in _POSITION_TITLES]
    if not titled and all(any(map(end.match, table.columns)) for end in (START_TITLE, END_TITLE)):
        raise InputError(
            "The table has a start and an end, but not as BED has them. Order its columns as "
            "sequence, start (from 0), end, and then a name or a value."
        )
    place = titled[0] if titled else 0
    shown = max(set(range(len(table.columns))) - {place}, default=place)
    title = name if table.columns[shown].startswith("column ") else table.columns[shown]
    numbers = table.values[:, shown]
    if shown != place:
        if list(table.columns[:2]) == ["column 1", "column 2"] and _may_be_ranges(
            *table.values.T[:2]
        ):
            raise InputError(
                "The first two columns may be a start and an end, or a position and a value. For "
                "ranges, put the sequence's name first, as in BED: sequence, start (from 0), end, "
                "name. For values, add a header such as 'position,value'."
            )
        positions = _whole(table.values[:, place], 1)
        sequences = table.labels[numbered] if numbered else _sequences(table, placer)
        return _spread(sequences, positions - 1, positions, numbers, placer), title
    values = None if titled else placer.fit(numbers)
    if values is None:
        raise InputError(
            f"The table has one column, of {counted(len(numbers), 'value')} for "
            f"{placer.starts[-1]:,} symbols. Give a value for each symbol, or a column of "
            "positions and one of values."
        )
    return values, title


def _may_be_ranges(starts: Floats, ends: Floats) -> bool:
    """Whether each row has a later, whole end, and the starts do not just count the positions."""
    counting = 2 * (np.diff(starts) == 1).sum() >= len(starts)
    return bool((ends > starts).all() and (ends == np.rint(ends)).all() and not counting)


def _numbered_sequences(table: Table) -> str | None:
    """The title of a column of chromosomes called 1, 2, 3. Unlike positions, they repeat."""
    for index, title in enumerate(table.columns[:-2]):
        untitled = title == "column 1" and (np.diff(table.values[:, index]) == 0).any()
        if untitled or title.lower() in _SEQUENCE_TITLES:
            return title
    return None


def _spread(
    sequences: Categories, starts: Ints, ends: Ints, numbers: Floats, placer: Placer
) -> Floats:
    """Each number on the symbols of its range, and NaN on all others."""
    owners, names = sequences
    placer.expect(names, int(ends.max()))
    values = np.full(placer.starts[-1], np.nan)
    used = np.zeros(len(numbers), np.bool_)
    groups = np.split(owners.argsort(kind="stable"), np.bincount(owners).cumsum()[:-1])
    for name, rows in zip(names, groups, strict=True):
        for target in placer.targets(name):
            own = values[placer.starts[target.record] : placer.starts[target.record + 1]]
            given = np.stack([starts[rows], ends[rows]]) - target.offset
            for shift in target.shifts:
                ranges = (given.clip(0, target.whole.length) - shift).clip(0, len(own))
                used[rows] |= ranges[0] < ranges[1]
                _fill(own, ranges, numbers[rows])
    placer.placed += int(used.sum())
    placer.missed += int((~used).sum())
    return values


def _fill(values: Floats, ranges: Ints, numbers: Floats) -> None:
    """Write each number from `ranges[0]` to `ranges[1]`. Where ranges overlap, the last wins."""
    edges = ranges.T.ravel()
    lengths = np.diff(edges).astype(np.intp)  # of each range, and of the gap after it
    if (lengths < 0).any():
        for start, end, number in zip(*ranges.tolist(), numbers.tolist(), strict=True):
            values[start:end] = number
        return
    runs = np.full(len(lengths), np.nan)
    runs[::2] = numbers
    spread = runs.repeat(lengths)
    np.copyto(values[edges[0] : edges[-1]], spread, where=~np.isnan(spread))


def _whole(positions: Floats, first: int) -> Ints:
    if np.isnan(positions).any():
        raise InputError(
            f"Data row {np.isnan(positions).argmax() + 1:,} of the track has no position. Give it "
            "one, or remove the row."
        )
    wrong = (positions < first) | (positions > MAX_POSITION) | (positions != np.rint(positions))
    if wrong.any():
        raise InputError(
            f"The track has the position {positions[wrong.argmax()]:g}. Give whole numbers that "
            f"count from {first}."
        )
    return positions.astype(np.int64)


def _sequences(table: Table, placer: Placer) -> Categories:
    for title, labels in table.labels.items():
        # Without a header, a first column of single letters is the sequence itself.
        untitled = title == "column 1" and max(map(len, labels.names)) > 1
        if untitled or title.lower().lstrip("#") in _SEQUENCE_TITLES:
            return labels
    if not placer.is_one_sequence:
        raise InputError(
            "The table does not say which record each position is in. Add a column titled 'record'."
        )
    return Categories(np.zeros(len(table.values), np.int32), ("",))
