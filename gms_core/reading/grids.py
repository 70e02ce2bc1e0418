"""Lines of text, arrays and pictures, each as one record a row."""

import io
import re
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from gms_core.arrays import Ints
from gms_core.errors import InputError
from gms_core.reading.colours import few_colours
from gms_core.reading.read import parse
from gms_core.sequence.record import Alphabet, Record
from gms_core.sequence.text import fold_case

SPACE = "\u2423"  # stands for a space, which has a cell like any other character
MAX_PICTURE_SIDE = 160  # pixels; a larger picture is scaled down
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|P6\s\d+\s\d+\s255\s", re.S)
_LETTERS = re.compile(r"[A-Za-z.*-]+")
_MAX_PLAIN_BYTES = 10_000_000


def line_rows(
    lines: Sequence[str], name: str, alphabet: Alphabet | None = None, keep_case: bool = False
) -> list[Record]:
    """Rows of DNA or protein keep their gaps. Any others are text, cell for character."""
    if not all(lines):
        raise InputError(f"Row {lines.index('') + 1:,} is empty. Fill it, or leave it out.")
    is_letters = all(_LETTERS.fullmatch(line) and line.strip(".*-") for line in lines)
    if alphabet not in (None, "text") or (alphabet is None and is_letters):
        # One alphabet is guessed from all rows, as a single short one may look like another.
        sample = "".join(lines[:: len(lines) // 20 + 1]).replace(".", "-").replace("*", "-")
        alphabet = alphabet or parse(f">\n{sample[:100_000]}")[0].alphabet
    if alphabet in (None, "text"):
        folded = lines if keep_case else map(_folded, lines)
        return [Record(re.sub(r"\s", SPACE, line), "text", name) for line in folded]
    if not is_letters:
        raise InputError(f"Each row of {alphabet} needs letters, and nothing else but gaps.")
    rows = [re.sub("[.*]", "-", line.upper()) for line in lines]
    return [Record(row.replace("-", ""), alphabet, name, aligned=row) for row in rows]


def equal_lines(data: bytes | str) -> list[str] | None:
    """The lines of plain UTF-8 text, if there are several and all are equally long."""
    lines = _plain_lines(data)
    return (
        lines if len(lines) > 1 and len(set(map(len, lines))) == 1 and len(lines[0]) > 1 else None
    )


def refuse_ragged(data: bytes | str, records: Sequence[Record]) -> None:
    """Refuse lines that were read as one of `records`, though they may be meant as rows."""
    lines = _plain_lines(data) if len(records) == 1 and records[0].unit == "character" else []
    if records[0].alphabet != "text":  # whose last line is usually short
        lines = lines[:-1] if all(map(_LETTERS.fullmatch, lines)) else []
    for number, line in enumerate(lines, 1):
        if len(line) != len(lines[0]):
            raise InputError(
                f"The rows of a surface must be equally long, but line 1 has {len(lines[0]):,} "
                f"characters and line {number:,} has {len(line):,}. Pad them, or give a width to "
                "wrap them as one sequence."
            )


def _plain_lines(data: bytes | str) -> list[str]:
    if len(data) > _MAX_PLAIN_BYTES:
        return []
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return []
    return [] if text.startswith(">") else text.strip("\r\n").splitlines()


def array_rows(array: Any, name: str) -> list[Record]:
    """(R, C) values, each a symbol of its own, or the (R, C, 3 or 4) pixels of a picture."""
    try:
        values = np.asarray(array)
    except ValueError:
        raise InputError("The rows of a surface must be equally long. Pad or cut them.") from None
    is_pixels = values.ndim == 3 and values.shape[2] in (3, 4) and values.dtype.kind in "uif"
    if not values.size or not (values.ndim == 2 or is_pixels):
        raise InputError(
            f"This array has the shape {values.shape}. Give rows by columns, or a picture's rows "
            "by columns by 3 or 4 channels."
        )
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise InputError("This array holds NaN or infinity. Put a number in their place.")
    is_shades = values.dtype.kind == "f" and bool((values % 1).any())
    if is_pixels:
        is_unit = values.dtype.kind == "f" and values.max() <= 1
        return _pixel_rows(values * 255 if is_unit else values, name)
    if is_shades:  # hardly two would be equal, so they are a grey picture
        greys = 255 * (values - values.min()) / (np.ptp(values) or 1)
        return _colour_rows(np.stack([greys] * 3, axis=2), name)
    names, indices = np.unique(
        values if values.dtype.kind != "O" else values.astype(str), return_inverse=True
    )
    words = [re.sub(r"\s", SPACE, str(each)) or SPACE for each in names.astype(str).tolist()]
    return _word_rows(indices.reshape(values.shape), words, name)


def is_picture_file(data: bytes | str) -> bool:
    return isinstance(data, bytes) and _PICTURE.match(data) is not None


def picture_rows(data: bytes, name: str) -> list[Record]:
    """A PNG, JPEG, GIF or WebP file. The page has no Pillow, and sends the pixels as PPM."""
    try:
        if ppm := re.match(rb"P6\s(\d+)\s(\d+)\s255\s", data):
            shape = int(ppm[2]), int(ppm[1]), 3
            return array_rows(np.frombuffer(data[ppm.end() :], np.uint8).reshape(shape), name)
        return array_rows(_decoded(data), name)
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"This picture cannot be read ({error}). Save it again as PNG.") from None


def _decoded(data: bytes) -> Any:
    if sys.platform == "emscripten":
        raise ValueError("the browser cannot decode it")
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with Image.open(io.BytesIO(data)) as image:
            return ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise ValueError("it is too large") from error
    except UnidentifiedImageError as error:
        raise ValueError("it is damaged") from error


def _folded(line: str) -> str:
    """In one case, unless that would change its length, as ß does."""
    return folded if len(folded := fold_case(line)) == len(line) else line


def _pixel_rows(pixels: Any, name: str) -> list[Record]:
    """Scaled down by a whole factor, and laid on white."""
    step = -(-max(pixels.shape[:2]) // MAX_PICTURE_SIDE)
    for axis in (0, 1):
        starts = np.arange(0, pixels.shape[axis], step)
        counts = np.diff(starts, append=pixels.shape[axis]).reshape(-1, *[1] * (2 - axis))
        pixels = np.add.reduceat(pixels, starts, axis=axis, dtype=np.float32) / counts
    if pixels.shape[2] == 4:
        pixels = 255 + (pixels[..., :3] - 255) * pixels[..., 3:] / 255
    return _colour_rows(pixels.clip(0, 255), name)


def _colour_rows(pixels: Any, name: str) -> list[Record]:
    indices, palette = few_colours(pixels.reshape(-1, 3).astype(np.float32))
    words = [f"#{bytes(colour).hex().upper()}" for colour in palette.tolist()]
    return _word_rows(indices.reshape(pixels.shape[:2]), words, name)


def _word_rows(indices: Ints, words: list[str], name: str) -> list[Record]:
    rows = ("\n".join(map(words.__getitem__, row)) for row in indices.tolist())
    return [Record(row, "text", name, unit="word") for row in rows]
