"""What the linked 2D views ask for. Positions count over all records end to end."""

from collections.abc import Sequence
from typing import Literal, TypedDict

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gms_core.alignment.formats import to_bedpe, to_paf, to_table
from gms_core.alignment.letters import align_letters, gaps_before
from gms_core.alignment.tandem.features import to_bed, to_gff3
from gms_core.analysis.affinity_map import affinity_map
from gms_core.analysis.diagonals import diagonals_of
from gms_core.analysis.profiles import profiles_for
from gms_core.arrays import Bools, Ints
from gms_core.bridge.messages import Bytes, Float32s, Int32s, Range
from gms_core.bridge.workspace import Workspace
from gms_core.scanner.scan import window
from gms_core.sequence.encoding import encode, record_starts

_MATCH_FILES = {"paf": to_paf, "bedpe": to_bedpe, "bed": to_bed, "gff3": to_gff3, "tsv": to_table}
_REACH = 20  # symbols that are aligned on each side of a point of the dot plot
_MAX_SLACK = 20_000
_MAX_SLOTS = 200


class Diagonals(TypedDict):
    """Gapless pieces of every match.

    Piece i pairs `lengths[i]` positions from `xs[i]` and `ys[i]`, and is of match `owners[i]`.
    """

    xs: Int32s
    ys: Int32s
    lengths: Int32s
    owners: Int32s


class AlignedRow(TypedDict):
    """For each column, a character (or a word or line, in a list) and its position: -1 at a gap."""

    symbols: str | list[str]
    positions: Int32s


class Alignment(TypedDict):
    """Two places, one above the other. A mark is "|" for equal symbols and "+" for similar ones."""

    query: AlignedRow
    target: AlignedRow
    marks: str
    strand: Literal["+", "-"]


class Snapshot(TypedDict):
    """What the scanner holds at `time`: for each slot shown, its node's position and amplitude.

    A position is -1 where the window hangs over the end of a linear record.
    An offset is how far a node is ahead of the window's centre.
    """

    time: float
    scanSize: int
    positions: Int32s
    offsets: Float32s
    amplitudes: Float32s


def profile(workspace: Workspace, *, name: Literal["curvature", "fit", "parting"]) -> Float32s:
    model = workspace.model
    return profiles_for(model)[name](model).astype(np.float32)


def affinities(workspace: Workspace, *, x: Range, y: Range, size: int) -> Bytes:
    """`size` rows of `size` cells, from 0 to 255."""
    cells = affinity_map(workspace.model, (x["start"], x["end"]), (y["start"], y["end"]), size)
    return (cells * 255 + 0.5).astype(np.uint8)


def diagonals(workspace: Workspace) -> Diagonals:
    xs, ys, lengths, owners = diagonals_of(workspace.matches, workspace.records).T
    return {"xs": xs, "ys": ys, "lengths": lengths, "owners": owners}


def match_file(
    workspace: Workspace, *, extension: Literal["paf", "bedpe", "bed", "gff3", "tsv"]
) -> str:
    return _MATCH_FILES[extension](workspace.matches, workspace.records)


def align_match(workspace: Workspace, *, index: int) -> Alignment:
    match = workspace.matches[index]
    return describe_alignment(
        workspace, match.blocks, match.query.record, match.target.record, match.strand
    )


def align_at(workspace: Workspace, *, x: int, y: int, slack: int) -> Alignment:
    """The symbols around `x` above those that agree with them best within `slack` of `y`.

    A pixel of the dot plot covers many positions, so a click alone rarely hits a diagonal.
    """
    (one, x, _), (other, y, _) = _locate(workspace, x), _locate(workspace, y)
    encoding = encode([workspace.records[one], workspace.records[other]])
    first, second = np.split(encoding.codes, encoding.starts[1:2])
    length = min(2 * _REACH + 1, len(first), len(second))
    x = min(max(x - _REACH, 0), len(first) - length)
    y = min(max(y - _REACH, 0), len(second) - length)
    slack = min(slack, _MAX_SLACK)
    low = max(y - slack, 0)
    candidates = sliding_window_view(second[low : y + slack + length], length)
    probe = first[x : x + length]
    probes = {"+": probe, "-": 3 - probe[::-1]} if encoding.alphabet == "dna" else {"+": probe}
    agreeing = np.array([((candidates == p) & (candidates >= 0)).sum(1) for p in probes.values()])
    offsets = np.abs(low + np.arange(len(candidates)) - y)
    flipped, best = divmod(int((agreeing - offsets / (slack + 1)).argmax()), len(candidates))
    block = np.array([[x, low + best, length]])
    return describe_alignment(workspace, block, one, other, "-" if flipped else "+")


def snapshot(workspace: Workspace, *, time: float) -> Snapshot:
    """The scanner's slots at `time`. Of a very wide window, evenly spaced ones stand for all."""
    settings = workspace.model.settings
    number, local, after = _locate(workspace, int(time))
    start, length = int(time) - local, local + 1 + after
    held = window(np.array([time - start]), settings.scan_size, settings.amplifier)
    slots = np.arange(0, settings.scan_size, -(-settings.scan_size // _MAX_SLOTS), dtype=np.int32)
    nodes, amplitudes = (values[0, slots] for values in held)
    inside = ((nodes >= 0) & (nodes < length)) | workspace.records[number].circular
    return {
        "time": time,
        "scanSize": settings.scan_size,
        "positions": np.where(inside, start + nodes % length, -1).astype(np.int32),
        "offsets": (nodes - (time - start)).astype(np.float32),
        "amplitudes": (amplitudes * inside).astype(np.float32),
    }


def _locate(workspace: Workspace, position: int) -> tuple[int, int, int]:
    """A position's record, and the counts of that record's symbols before and after it."""
    starts = record_starts(workspace.records).tolist()
    number = int(np.searchsorted(starts, position, "right")) - 1
    return number, position - starts[number], starts[number + 1] - 1 - position


def describe_alignment(
    workspace: Workspace, blocks: Ints, query: int, target: int, strand: Literal["+", "-"]
) -> Alignment:
    records, starts = workspace.records, record_starts(workspace.records).tolist()
    letters = align_letters(blocks, records[query], records[target], strand)
    # Each block's columns are a gap in the target, a gap in the query, and then pairs.
    kinds = np.tile(np.arange(3), len(blocks)).repeat(np.ravel(list(gaps_before(blocks, strand))))
    x, y, length = blocks[0].tolist()
    y, way = (y, 1) if strand == "+" else (y + length - 1, -1)

    def row(
        record: int, first: int, step: int, filled: Bools, symbols: Sequence[str]
    ) -> AlignedRow:
        local = (first + step * (filled.cumsum() - 1)) % len(records[record])
        positions = np.where(filled, starts[record] + local, -1).astype(np.int32)
        return {
            "symbols": symbols if isinstance(symbols, str) else [*symbols],
            "positions": positions,
        }

    return {
        "query": row(query, x, 1, kinds != 1, letters.query),
        "target": row(target, y, way, kinds != 0, letters.target),
        "marks": letters.marks,
        "strand": strand,
    }
