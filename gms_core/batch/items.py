"""What a batch models: the records of its inputs, or their genes or windows, one at a time."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from gms_core.errors import InputError
from gms_core.reading.entry import EmptyRecordError
from gms_core.reading.read import RecordError, as_records, iterate
from gms_core.reading.source import Source, label_of, source_name
from gms_core.sequence.record import Alphabet, Record, Unit
from gms_core.sequence.regions import extract, region


class Unusable(NamedTuple):
    """Something in the input that gives no model. A fault of a whole file has no `id`."""

    id: str
    status: Literal["failed", "skipped"]
    message: str


class Item(NamedTuple):
    """One row of the summary. `source` is its file and, for a gene, its record."""

    source: str
    content: Record | Unusable


@dataclass(frozen=True, slots=True)
class Selection:
    """How the inputs are read and cut up."""

    alphabet: Alphabet | None = None
    unit: Unit = "character"
    keep_case: bool = False
    circular: bool | None = None
    cds: bool = False
    window: int | None = None
    step: int | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name, value, least in ("window", self.window, 2), ("step", self.step, 1):
            if value is not None and not (isinstance(value, Integral) and value >= least):
                raise InputError(
                    f"{name} must be a whole number of at least {least}, not {value!r}."
                )
        if self.step and not self.window:
            raise InputError("A step moves a window along. Give the window's length too.")
        if self.cds and self.window:
            raise InputError("Choose either coding sequences or windows, not both.")

    def items(self, inputs: Iterable[Any]) -> Iterator[Item]:
        for one in inputs:
            is_file = isinstance(one, str | os.PathLike) or hasattr(one, "read")
            path = source_name(one) if is_file else ""
            name = _without_root(path)
            for content in self._read(one, is_file):
                if isinstance(content, Unusable):
                    message = content.message.replace(label_of(path), label_of(name))
                    yield Item(name, content._replace(message=message))
                else:
                    yield from self._cut(name, content)

    def _read(self, one: Any, is_file: bool) -> Iterator[Record | Unusable]:
        """The records in order, each bad one in its place."""
        faults: deque[Unusable] = deque()

        def note(error: RecordError) -> None:
            is_empty = isinstance(error, EmptyRecordError)
            faults.append(Unusable(error.id, "skipped" if is_empty else "failed", str(error)))

        try:
            for record in (
                iterate(
                    one,
                    alphabet=self.alphabet,
                    unit=self.unit,
                    keep_case=self.keep_case,
                    encoding=self.encoding,
                    on_error=note,
                )
                if is_file
                else as_records(one, alphabet=self.alphabet)
            ):
                while faults:
                    yield faults.popleft()
                yield record if self.circular is None else replace(record, circular=self.circular)
        except (InputError, OSError) as error:
            faults.append(Unusable(getattr(error, "id", ""), "failed", str(error)))
        yield from faults

    def _cut(self, source: str, record: Record) -> Iterator[Item]:
        if self.window:
            for window in _windows(record, self.window, self.step or self.window):
                yield Item(source, window)
        elif self.cds:
            genes = [feature for feature in record.features if feature.kind == "CDS"]
            for gene in genes:
                start, end = min(s.start for s in gene.spans), max(s.end for s in gene.spans)
                yield Item(f"{source} {record.id}:{start + 1}-{end}".strip(), extract(record, gene))
            if not genes:
                reason = f"{record.id!r} has no CDS feature. Use an annotated GenBank or EMBL file."
                yield Item(source, Unusable(record.id, "skipped", reason))
        else:
            yield Item(source, record)


def list_inputs(inputs: object) -> Iterable[Source | Record]:
    """One input or many, as many. A mistyped path is refused before any work is done."""
    single = isinstance(inputs, str) or hasattr(inputs, "read") or hasattr(inputs, "translate")
    many: Iterable[Any] = inputs if isinstance(inputs, Iterable) and not single else [inputs]
    if isinstance(many, list | tuple):
        for path in (Path(one) for one in many if isinstance(one, str | os.PathLike)):
            if not os.path.exists(path) or path.is_dir():  # noqa: PTH110 (a long name is no error)
                raise InputError(f"There is no file {str(path)[:200]!r}. Name files of sequences.")
    return many


def _without_root(path: str) -> str:
    """Reports are passed on, and an absolute path would tell of the user and their machine."""
    given = Path(path)
    if not given.is_absolute():
        return path
    return str(given.relative_to(Path.cwd())) if given.is_relative_to(Path.cwd()) else given.name


def _windows(record: Record, width: int, step: int) -> Iterator[Record]:
    """Windows of equal length. They wrap round a circle; on a line the last ends at its end."""
    length = len(record)
    if length <= width:
        yield record
        return
    starts = [*range(0, length if record.circular else length - width, step)]
    starts += [] if record.circular else [length - width]
    # Cutting every feature of a genome for every window would take quadratic time.
    lows = np.array([min(span.start for span in feature.spans) for feature in record.features])
    highs = np.array([max(span.end for span in feature.spans) for feature in record.features])
    for start in starts:
        end = start + width
        near = np.flatnonzero(((lows <= end) & (highs >= start)) | (lows < end - length))
        yield region(replace(record, features=tuple(record.features[i] for i in near)), start, end)
