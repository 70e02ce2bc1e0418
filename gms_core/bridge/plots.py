"""The identity map for the page's dot plot, and either plot as a file."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, TypedDict

import numpy as np

from gms_core.analysis.diagonals import are_dense
from gms_core.bridge.messages import Float32s, Int32s, Range, Step
from gms_core.bridge.pacing import slices
from gms_core.bridge.workspace import Workspace
from gms_core.colouring.heat import ON_DARK, ON_LIGHT, UNMEASURED, scale_start
from gms_core.errors import InputError
from gms_core.export.hidden import matches_among
from gms_core.export.view import shown_records
from gms_core.identities.estimate import letters_of
from gms_core.identities.mapped import IdentityMap, Span, map_identity
from gms_core.sequence.encoding import record_starts
from gms_core.stepping import Stepping

_ACROSS = 340  # windows, about one for each pixel on a phone
_MOST_WINDOWS = 2000  # as many short records make; more would take the browser too long


class Identities(TypedDict):
    """Rows of cells between the edges `ys`, in columns between `xs`.

    A cell is 0 under `floor`, and NaN if it is not measured. The ramps run from `low` to 1.
    """

    cells: Float32s
    xs: Int32s
    ys: Int32s
    window: int
    floor: float
    low: float
    light: list[str]
    dark: list[str]
    unmeasured: str


class IdentityStep(Step):
    """The last step holds the map, or says why there is none."""

    identities: Identities | None
    refusal: str


def prefers_identity(workspace: Workspace) -> bool:
    """Whether the matches are listed in part, or too dense to be read, and a map can be made."""
    crowded = bool(_note(workspace)) or are_dense(workspace.matches, workspace.records)
    return crowded and len(workspace.records) <= _MOST_WINDOWS


def identities(workspace: Workspace, *, x: Range, y: Range) -> Iterator[IdentityStep]:
    work = Stepping(_mapping(workspace, _view(workspace, x, y)))
    try:
        for step in slices(work):
            if not step["done"]:
                yield {**step, "identities": None, "refusal": ""}
    except InputError:
        refusal = f"Zoom in to {_MOST_WINDOWS:,} records or fewer"
        yield {"done": True, "progress": 1, "identities": None, "refusal": refusal}
        return
    found = work.outcome()
    described: Identities = {
        "cells": found.matrix.astype("float32", copy=False),
        "xs": found.columns.edges.astype("int32", copy=False),
        "ys": found.rows.edges.astype("int32", copy=False),
        "window": found.window,
        "floor": found.floor,
        "low": scale_start(found.matrix),
        "light": [*ON_LIGHT],
        "dark": [*ON_DARK],
        "unmeasured": UNMEASURED,
    }
    yield {"done": True, "progress": 1, "identities": described, "refusal": ""}


def write(
    workspace: Workspace,
    *,
    plot: Literal["matches", "identity"],
    extension: Literal["svg", "tsv"],
    x: Range,
    y: Range,
    names: dict[str, str],
    hidden: list[int],
) -> bytes:
    """The part of the plot that is in view. A picture leaves out the `hidden` records.

    The table of matches holds them all.
    """
    from gms_core.export.plots.files import identity_file, match_file
    from gms_core.export.plots.frame import frame_of

    titles = [names.get(str(index)) or record.id for index, record in enumerate(workspace.records)]
    note, view = _note(workspace), _view(workspace, x, y)
    if hidden and extension == "svg":
        kept = shown_records(replace(workspace.model, view={"hidden": hidden}))
        titles = [titles[record] for record in kept]
        workspace, view = _only(workspace, kept, view)
    frame = frame_of(workspace.records, titles, view)
    if plot == "identity":
        return identity_file(Stepping(_mapping(workspace, view)).outcome(), frame, extension)
    acting = workspace.model.settings.acting()
    limits = {name: acting[name] for name in ("min_length", "min_identity") if acting.get(name)}
    return match_file(workspace.matches, frame, extension, note, limits)


def _only(
    workspace: Workspace, kept: list[int], view: tuple[Span, Span]
) -> tuple[Workspace, tuple[Span, Span]]:
    """A workspace with only the `kept` records and their matches, and the view moved with them."""
    matches = matches_among(workspace.matches, kept)
    records = [workspace.records[record] for record in kept]
    smaller = replace(workspace, records=records, matches=matches, letters=None)
    starts = record_starts(workspace.records)
    lengths = np.diff(starts) * np.isin(np.arange(len(starts) - 1), kept)
    (top, bottom), (left, right) = np.interp(
        view, starts, np.append([0], lengths.cumsum())
    ).tolist()
    side = max(bottom - top, right - left)
    x, y = Range(start=left, end=left + side), Range(start=top, end=top + side)
    return smaller, _view(smaller, x, y)


def _note(workspace: Workspace) -> str:
    return str(getattr(workspace.matches, "note", workspace.model.note))


def _view(workspace: Workspace, x: Range, y: Range) -> tuple[Span, Span]:
    """Spans of whole positions, equally long however the page's fractions round."""
    total = sum(map(len, workspace.records))
    length = min(max(round(x["end"] - x["start"]), 1), total)
    top, left = (min(max(math.floor(span["start"]), 0), total - length) for span in (y, x))
    return (top, top + length), (left, left + length)


def _mapping(
    workspace: Workspace, view: tuple[Span, Span]
) -> Iterator[tuple[float, IdentityMap | None]]:
    records = workspace.records
    letters = workspace.letters = workspace.letters or letters_of(records)
    found = yield from map_identity(
        records, view=view, across=_ACROSS, most=_MOST_WINDOWS, letters=letters
    )
    yield 1.0, found
