"""What the page shows while Python starts. The build calls this and embeds the reply."""

import gzip
from typing import TypedDict

import numpy as np

from gms_core.bridge.inputs import Reading, SequenceSummary, TableSummary, read
from gms_core.bridge.messages import Bytes, Choices
from gms_core.bridge.names import camel_keys
from gms_core.bridge.pacing import preview
from gms_core.bridge.runs import Frame, run
from gms_core.bridge.workspace import Workspace
from gms_core.evolution.named import FUNCTIONS, SHAPES
from gms_core.examples.catalogue import EXAMPLES, Example
from gms_core.export.labels.label import KINDS
from gms_core.options.settings import MAX_CURVES
from gms_core.reading.table import MAX_TABLE_BYTES
from gms_core.version import __version__


class ExampleJson(TypedDict):
    """A simulated input is long, so it comes as a `gzipped` file, and has no `text`."""

    key: str
    title: str
    blurb: str
    group: str
    text: str
    gzipped: Bytes | None
    names: dict[str, str]
    reading: Reading
    choices: Choices


class NamedTarget(TypedDict):
    """A target of evolution. A shape has a `sketch`: x and y from -100 to 100, with y downward."""

    name: str
    title: str
    sketch: list[int]


class Limits(TypedDict):
    curves: int
    bytes: int


class Opening(TypedDict):
    """The examples, and the first of them read and folded."""

    version: str
    examples: list[ExampleJson]
    limits: Limits
    labelKinds: list[tuple[str, str]]
    targets: list[NamedTarget]
    summary: SequenceSummary | TableSummary
    frame: Frame


def opening(workspace: Workspace) -> Opening:
    examples = [_describe(example) for example in EXAMPLES]
    first = examples[0]
    summary = read(workspace, text=first["text"], files=[], reading=first["reading"])
    frame, *later = run(
        workspace,
        choices=first["choices"],
        part=None,
        origin="scratch",
        knots=None,
        scheme=None,
        names={},
        track=None,
    )
    for each in later:
        frame.update(each)
    frame["shape"] = preview(workspace.model).shape.geometry.to_json()
    return {
        "version": __version__,
        "examples": examples,
        "limits": {"curves": MAX_CURVES, "bytes": MAX_TABLE_BYTES},
        "labelKinds": list(KINDS.items()),
        "targets": [_target(name) for name in (*SHAPES, *FUNCTIONS)],
        "summary": summary,
        "frame": frame,
    }


def _target(name: str) -> NamedTarget:
    if name in FUNCTIONS:
        return {"name": name, "title": FUNCTIONS[name].title, "sketch": []}
    points = SHAPES[name].points()[:, :2] * [1, -1]
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    sketch = np.rint(100 * points / points.max()).astype(int).ravel().tolist()
    return {"name": name, "title": SHAPES[name].title, "sketch": sketch}


def _describe(example: Example) -> ExampleJson:
    choices, text, gzipped = camel_keys(example.settings), example.text(), None
    if callable(example.source):
        text, gzipped = "", np.frombuffer(gzip.compress(text.encode(), mtime=0), np.uint8)
    return {
        "key": example.key,
        "title": example.title,
        "blurb": example.blurb,
        "group": example.group,
        "text": text,
        "gzipped": gzipped,
        "names": {str(index): name for index, name in enumerate(example.names)},
        "reading": {
            "readAs": "table" if example.kind == "table" else choices.pop("alphabet", None),
            "unit": "character",
            "keepCase": False,
            "roles": {},
            "headerRow": None,
            "sheet": None,
        },
        "choices": choices,
    }
