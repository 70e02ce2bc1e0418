"""Lists the matches of the modelled records, and the units of a tandem repeat."""

from collections.abc import Iterator, Sequence
from typing import Literal, NotRequired, TypedDict

from gms_core.alignment.match import Limits, Match, Matches
from gms_core.alignment.tandem.layout import is_stacked, lay_out
from gms_core.alignment.weaker import evalue_to_list
from gms_core.bridge.messages import Place, Step
from gms_core.bridge.pacing import slices
from gms_core.bridge.workspace import Workspace
from gms_core.sequence.encoding import record_starts
from gms_core.stepping import Stepping


class MatchJson(TypedDict):
    """A significant match. `index` is its place in the workspace's list."""

    index: int
    kind: Literal["direct", "inverted", "tandem"]
    query: Place
    target: Place
    identity: float
    score: float
    evalue: float
    period: int | None
    copies: float | None
    isStacked: bool


class UnitRun(TypedDict):
    kind: Literal["same", "different", "inserted"]
    text: str


class UnitRow(TypedDict):
    """`position` is that of the unit's first symbol, over all records end to end."""

    position: int
    runs: list[UnitRun]


class Units(TypedDict):
    """The rows from `first` on, of the `count` in the stack of the match at `index`."""

    index: int
    count: int
    first: int
    consensus: str
    rows: list[UnitRow]


class MatchStep(Step):
    """The last step holds the matches, and a note if the search left any out.

    Without matches the note says why, and `weakerEvalue` would list the best weaker ones, if any.
    """

    matches: list[MatchJson] | None
    note: str
    weakerEvalue: NotRequired[float | None]


def matches(workspace: Workspace) -> Iterator[MatchStep]:
    """The matches that the model drew, or for the published shape those that a search finds."""
    model = workspace.model
    found: Sequence[Match] = model.matches
    note, weaker = model.note, evalue_to_list(model.problem.matches)
    if not model.problem.draws_matches:
        search = Stepping(_search(workspace))
        for step in slices(search):
            yield {"done": False, "progress": step["progress"], "matches": None, "note": ""}
        searched = search.outcome()
        found, note, weaker = searched, searched.note, evalue_to_list(searched)
    workspace.matches = found
    listed = [_describe(index, match) for index, match in enumerate(found)]
    yield {"done": True, "progress": 1, "matches": listed, "note": note, "weakerEvalue": weaker}


def _search(workspace: Workspace) -> Iterator[tuple[float, Matches | None]]:
    from gms_core.alignment.find import search_matches

    limits = Limits.of(workspace.model.settings.match_limits())
    found = yield from search_matches(workspace.records, limits)
    yield 1.0, found


def _describe(index: int, match: Match) -> MatchJson:
    return {
        "index": index,
        "kind": match.kind,
        "query": _place(*match.query),
        "target": _place(*match.target),
        "identity": match.identity,
        "score": match.score,
        "evalue": match.evalue,
        "period": match.period,
        "copies": match.copies,
        "isStacked": is_stacked(match),
    }


def units(workspace: Workspace, *, index: int, start: int, end: int) -> Units:
    """Rows `start:end` of a tandem repeat's units, aligned to its consensus."""
    match, records = workspace.matches[index], workspace.records
    consensus, rows = lay_out(match.stacked(records, slice(start, end)))
    assert match.units is not None
    record = match.query.record
    positions = record_starts(records)[record] + match.units[start:end, 0] % len(records[record])
    listed: list[UnitRow] = [
        {"position": position, "runs": [{"kind": kind, "text": text} for kind, text in runs]}
        for position, runs in zip(positions.tolist(), rows, strict=True)
    ]
    return {
        "index": index,
        "count": len(match.units),
        "first": start,
        "consensus": consensus,
        "rows": listed,
    }


def _place(record: int, start: int, end: int) -> Place:
    return {"record": record, "start": start, "end": end}
