"""The distinct stretches of the modelled records, and the words that set a selection apart."""

from typing import Literal, TypedDict

from gms_core.analysis.composition import survey_of
from gms_core.bridge.messages import Place, Range
from gms_core.bridge.workspace import Workspace
from gms_core.composition.formats import WRITERS
from gms_core.composition.keywords import Keyword


class KeywordJson(TypedDict):
    """How often a word is `found`, and would be `expected` at the rate of the rest."""

    word: str
    found: int
    expected: float


class StretchJson(TypedDict):
    place: Place
    contrast: float
    gc: float | None
    words: list[KeywordJson]
    features: list[str]


def stretches(workspace: Workspace) -> list[StretchJson]:
    return [
        {
            "place": {"record": each.record, "start": each.start, "end": each.end},
            "contrast": each.contrast,
            "gc": each.gc,
            "words": list(map(_describe, each.words)),
            "features": list(each.features),
        }
        for each in survey_of(workspace.model).stretches
    ]


def keywords(workspace: Workspace, *, ranges: list[Range]) -> list[KeywordJson]:
    places = [(int(each["start"]), int(each["end"])) for each in ranges]
    return list(map(_describe, survey_of(workspace.model).keywords(places)))


def stretch_file(workspace: Workspace, *, extension: Literal["tsv", "bed"]) -> str:
    return WRITERS[extension](survey_of(workspace.model).stretches, workspace.records)


def _describe(keyword: Keyword) -> KeywordJson:
    return {"word": keyword.word, "found": keyword.found, "expected": keyword.expected}
