"""Entries as records: each gets an alphabet, agreed with its neighbours, and clean symbols."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from gms_core.reading.conventions import may_be_rows, plain_entries, rows_of
from gms_core.reading.decoding import Decoding
from gms_core.reading.entry import Dropped, Entries, Entry, RecordError, too_long
from gms_core.reading.guess import NUCLEOTIDE_CODES, Guess
from gms_core.reading.letters import (
    Letters,
    check_letters,
    extract_letters,
    likeliest_alphabet,
    opens_as_text,
    plain_letters,
)
from gms_core.reading.limits import MAX_SYMBOLS
from gms_core.reading.spelling import spell
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet, Record, Unit, check_reading
from gms_core.sequence.text import text_sequence

_MAX_UNDECIDED = 1000  # records held back until a clear one tells their alphabet
_Untangler: TypeAlias = Callable[[Entry | RecordError], Iterable[Entry | RecordError]]


class _Draft(NamedTuple):
    entry: Entry
    letters: Letters
    guess: Guess


@dataclass
class Builder:
    """Builds records with a user's choices, and remembers what it guessed and dropped."""

    alphabet: Alphabet | None = None
    unit: Unit = "character"
    keep_case: bool = False
    encoding: str | None = None
    dropped: Dropped = field(default_factory=Counter)
    changed: Dropped = field(default_factory=Counter)
    guessed: bool = False
    gapped: bool = False  # whether any record is `aligned`
    files: list[tuple[str, Decoding]] = field(default_factory=list)  # with each file's format
    skipped: list[str] = field(default_factory=list)  # the other files in a zip file

    def __post_init__(self) -> None:
        if self.alphabet is None and self.unit != "character":
            self.alphabet = "text"
        check_reading("text" if self.alphabet is None else self.alphabet, self.unit)
        Decoding(self.encoding)  # refuses an unknown name before any file is opened

    def untangle(self, entries: Iterable[Entry | RecordError]) -> Entries:
        """The entries of one file, each of them one record in plain letters."""
        untangled, entries = self._untangler(entries)
        return chain.from_iterable(map(untangled, entries))

    def _untangler(self, entries: Iterable[Entry | RecordError]) -> tuple[_Untangler, Entries]:
        rest = iter(entries)
        opening = list(islice(rest, 2))
        rows = cache(partial(rows_of, opening if may_be_rows(opening) else ()))

        def untangled(entry: Entry | RecordError) -> Iterable[Entry | RecordError]:
            if isinstance(entry, RecordError) or "text" in (self.alphabet, entry.alphabet):
                return [entry]
            return plain_entries(entry, rows, self.changed)

        return untangled, chain(iter(opening), rest)

    def build(
        self, entries: Iterable[Entry | RecordError], plain: bool = False
    ) -> Iterator[Record | RecordError]:
        """The records and errors of one file, in order. `plain` entries give exactly one each.

        A record that could be DNA or protein follows the last clear one, or else the next.
        """
        waiting: list[_Draft | RecordError] = []
        prevailing: Alphabet | None = None
        untangled, entries = (lambda entry: [entry], entries) if plain else self._untangler(entries)
        for entry in entries:
            if not waiting and isinstance(entry, Entry):
                stated = self.alphabet or entry.alphabet
                if letters := plain_letters(entry, stated):
                    self.guessed |= stated is None
                    sequence, prevailing = letters
                    yield self._record(entry, sequence, prevailing)
                    continue
            for draft in self._drafts(entry, untangled):
                waiting.append(draft)
                if isinstance(draft, _Draft) and draft.guess.other is None:
                    prevailing = draft.guess.alphabet
            if prevailing or len(waiting) >= _MAX_UNDECIDED:
                for item in waiting:
                    yield self._finish(item, prevailing)
                waiting.clear()
        for item in waiting:
            yield self._finish(item, None)

    def _drafts(
        self, entry: Entry | RecordError, untangled: _Untangler
    ) -> list[_Draft | RecordError]:
        if isinstance(entry, RecordError):
            return [entry]
        _, letters, guess = draft = self._draft(entry)
        clean = "." not in letters.row and not letters.unusual.translate(None, NUCLEOTIDE_CODES)
        if clean and guess.alphabet == "dna" and not entry.aligned:  # spares a genome the search
            return [draft]
        return [
            draft if part is entry else part if isinstance(part, RecordError) else self._draft(part)
            for part in untangled(entry)
        ]

    def _draft(self, entry: Entry) -> _Draft:
        alphabet = self.alphabet or entry.alphabet
        self.guessed |= alphabet is None
        if alphabet is None and opens_as_text(entry):
            alphabet = "text"
        letters = extract_letters(() if alphabet == "text" else entry.blocks, entry.aligned)
        return _Draft(
            entry, letters, Guess(alphabet) if alphabet else likeliest_alphabet(letters, entry)
        )

    def _finish(
        self, draft: _Draft | RecordError, prevailing: Alphabet | None
    ) -> Record | RecordError:
        if isinstance(draft, RecordError):
            return draft
        entry, letters, (alphabet, other) = draft
        if other and other == prevailing:
            alphabet = other
        try:
            sequence, row = self._sequence(entry, letters, alphabet)
        except RecordError as error:
            return error
        stated = self.alphabet or entry.alphabet
        if not stated and alphabet == "dna" and "U" in sequence:
            alphabet = "rna" if sequence.count("U") > sequence.count("T") else "dna"
        self.gapped |= bool(row)
        return self._record(entry, sequence, alphabet, row)

    def _record(self, entry: Entry, sequence: str, alphabet: Alphabet, row: str = "") -> Record:
        features = entry.features
        if features and (self.unit != "character" or len(sequence) < _reach(entry)):
            self.dropped["feature| with no place in the sequence"] += len(features)
            features = ()
        name = entry.id or "sequence"
        return Record(
            sequence,
            alphabet,
            name,
            entry.description,
            entry.circular,
            features,
            self.unit,
            (),
            row,
        )

    def _sequence(self, entry: Entry, letters: Letters, alphabet: Alphabet) -> tuple[str, str]:
        """The symbols, and for a row of an alignment also the row."""
        row = ""
        if alphabet == "text":
            sequence = text_sequence("".join(entry.blocks), self.unit, self.keep_case, self.dropped)
        else:
            check_letters(letters, alphabet, entry)
            sequence, row = spell(letters, alphabet, entry, self.dropped, self.changed)
        if not sequence:
            raise RecordError(_no_sequence(entry), entry.id)
        if self.unit == "character" and len(sequence) > MAX_SYMBOLS:
            raise too_long(entry.id, len(sequence))
        return sequence, row


def with_columns(records: list[Record]) -> list[Record]:
    """Where all are equally wide, rows without a gap belong to the alignment too."""
    if len(records) < 2 or len({len(r.aligned or r.sequence) for r in records}) > 1:
        return records
    return [
        replace(r, aligned=r.sequence) if not r.aligned and r.alphabet != "text" else r
        for r in records
    ]


def _reach(entry: Entry) -> int:
    return max((span.end for feature in entry.features for span in feature.spans), default=0)


def _no_sequence(entry: Entry) -> str:
    if not entry.headed:
        return "There is no sequence. Paste one, or open a file that holds one."
    return (
        f"Record {quoted(entry.id)} at line {entry.line - 1:,} has no sequence. Put its letters on "
        "the lines below its header, or remove the header."
    )
