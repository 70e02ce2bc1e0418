"""The identity map as a drawing, and as a square table."""

import io

import numpy as np

from gms_core.alignment.formats import record_names
from gms_core.arrays import Floats, Ints
from gms_core.colouring.heat import ON_LIGHT, UNMEASURED, scale_start
from gms_core.colouring.legend import Legend, Ramp, Swatch
from gms_core.export.drawing import PAPER, Cells, Drawing
from gms_core.export.plots.frame import Axis, Frame
from gms_core.identities.mapped import IdentityMap
from gms_core.writing.rows import Decimals, format_rows
from gms_core.writing.safe import printable, safe_cell

_PIXELS_PER_UNIT = 3
_SHADES = 254  # which leaves two entries of a palette for what has no identity


def identity_drawing(found: IdentityMap, frame: Frame) -> Drawing:
    cells, legend, caption = identity_cells(found, frame)
    return frame.around([cells], legend, caption, _provenance(found, frame))


def identity_cells(found: IdentityMap, frame: Frame) -> tuple[Cells, Legend, str]:
    """With their legend and caption."""
    x, y = frame.axes
    low = scale_start(found.matrix)
    # In this order, the most alike of several windows in one pixel is the one that shows.
    shades = 2 + ((found.matrix - low) / (1 - low)).clip(0, 1) * (_SHADES - 1)
    indices = np.nan_to_num(np.where(found.matrix == 0, 1, shades + 0.5)).astype(np.uint8)
    swatches = [Swatch(f"unlike: under about {found.floor:.0%}", PAPER)]
    swatches += [Swatch("not measured", UNMEASURED)] * bool((indices == 0).any())
    indices = np.maximum.reduceat(indices, _pixels(found.columns.edges, x), axis=1)
    indices = np.maximum.reduceat(indices, _pixels(found.rows.edges, y), axis=0)
    palette = np.vstack([_rgb(UNMEASURED, PAPER), _spread(_rgb(*ON_LIGHT))]).round()
    cells = Cells(x.origin, y.origin, x.side, indices, palette.astype(np.uint8))
    start = f"{low:.0%}{' or less' * (low > found.floor)}"
    strands = ", on either strand" * (frame.unit == "bases")
    caption = (
        f"The identity of every window of {found.window:,} {frame.unit} with every other{strands}, "
        f"{found.method}."
    )
    legend = Legend("Identity", tuple(swatches), Ramp(ON_LIGHT, start, "100%"))
    return cells, legend, caption


def identity_table(found: IdentityMap, frame: Frame, separator: str) -> bytes:
    """A row and a column for each window, named by its range from 1."""
    names = record_names(found.records)
    rows, columns = (
        [
            safe_cell(f"{names[record]}:{start + 1}-{end}", separator)
            for record, start, end in found.places(windows).tolist()
        ]
        for windows in (found.rows, found.columns)
    )
    head = [f"# {printable(line)}" for line in _provenance(found, frame)]
    lines = ["\n".join([*head, separator.join(["window", *columns])]).encode(), b"\n"]
    # Every cell is one of few values, so each of those is formatted once.
    values = np.append(np.arange(10_001) / 10_000, np.nan)
    cells = np.array(format_rows([separator, Decimals(values, 4)], "").split(b"\n"), object)
    cells[0] = f"{separator}0".encode()
    for name, row in zip(rows, found.matrix, strict=True):
        indices = np.nan_to_num(row * 10_000 + 0.5, nan=len(values) - 1).astype(np.intp)
        lines.append(b"".join([name.encode(), *cells.take(indices).tolist(), b"\n"]))
    return b"".join(lines)


def identity_array(found: IdentityMap) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, found.matrix)
    return buffer.getvalue()


def _provenance(found: IdentityMap, frame: Frame) -> list[str]:
    title = f"Identities from 0 to 1 {found.method}. 0 is under the floor and empty is not measured"
    return frame.provenance(title, {"window": found.window, "floor": found.floor})


def _pixels(edges: Ints, axis: Axis) -> Ints:
    """The window in which each pixel along the axis begins."""
    lefts = np.linspace(*axis.span, round(axis.side * _PIXELS_PER_UNIT), endpoint=False)
    return edges.searchsorted(lefts, "right") - 1


def _rgb(*colours: str) -> Floats:
    return np.array([[*bytes.fromhex(colour[1:])] for colour in colours], float)


def _spread(stops: Floats) -> Floats:
    places = np.linspace(0, len(stops) - 1, _SHADES)
    return np.column_stack([np.interp(places, range(len(stops)), channel) for channel in stops.T])
