"""The `.gms` file: a whole model and its view, as a zip of plain data.

    model.json      format, version, kind of shape, settings, records, note and view
    knots.f32       the shape's points, row by row, as little-endian float32

`stored` adds what each kind of shape needs. Version 1 had curves only, and so named no kind.
"""

import io
import json
import os
import zipfile
import zlib
from dataclasses import replace
from typing import Any

import numpy as np

from gms_core.errors import InputError
from gms_core.export.provenance import provenance
from gms_core.export.stored import curves, points, record_points, surfaces
from gms_core.export.stored.members import require
from gms_core.models.model import Model
from gms_core.models.recipe import Subject, recipe_for, resolve
from gms_core.options.option import CUSTOM
from gms_core.options.settings import OPTIONS, Settings
from gms_core.reading.source import chunks, naming, source_name
from gms_core.shapes.points import Points
from gms_core.shapes.shape import Shape
from gms_core.writing.safe import printable

VERSION = 2
MAX_UNPACKED_BYTES = 1 << 29
_MANIFEST = "model.json"
_ZIP_HEADER_BYTES = 30
# What zipfile, json and NumPy raise on bytes that are not what they should be.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
)
_STORES: dict[str, Any] = {
    "curves": curves,
    "points": points,
    "records": record_points,
    "surface": surfaces,
}
_UPDATE = "Update GMS to open it."


def dump(model: Model) -> bytes:
    """The model as a `.gms` file. The same model always gives the same bytes."""
    manifest = {"format": "gms", "version": VERSION, "shape": model.shape.kind}
    manifest |= provenance(model, whole=True)
    manifest |= {"settings": model.settings.to_dict(), "note": model.note, "view": dict(model.view)}
    stored = _STORES[model.shape.kind].write(model, manifest)
    members = {
        _MANIFEST: json.dumps(manifest, default=lambda number: number.tolist()),
        "knots.f32": model.shape.points.astype("<f4").tobytes(),
        **stored,
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            packing = zipfile.ZIP_DEFLATED if isinstance(content, str) else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, packing, compresslevel=1)
        if _is_too_large(archive):
            raise InputError(
                f"A .gms file holds at most {MAX_UNPACKED_BYTES >> 20} MiB, and this model needs "
                "more. Save its coordinates as .tsv or .npy."
            )
    return buffer.getvalue()


def can_hold(shape: Shape) -> bool:
    """False for a table that is too large, which can be told before it is mapped."""
    if not isinstance(shape, Points):
        return True
    table = shape.table
    labels = 4 * len(table.values) * len(table.labels)
    return bool(table.values.nbytes + shape.points.nbytes + labels < MAX_UNPACKED_BYTES)


def is_archive(data: bytes) -> bool:
    """Whether `data` starts as a `.gms` file does. It may still be damaged."""
    return data.startswith(b"PK\3\4") and data.startswith(_MANIFEST.encode(), _ZIP_HEADER_BYTES)


def load(source: str | os.PathLike[str] | bytes) -> Model:
    """Read a `.gms` file, given its path or its bytes."""
    if isinstance(source, bytes):
        return _load(source)
    with naming(source_name(source)):
        return _load(b"".join(chunks(source, None, unzip=False)))


def _load(data: bytes) -> Model:
    if not data.startswith(b"PK"):
        raise InputError(
            "This is not a .gms file. Open one that the page or `Model.save` wrote, "
            "or read a sequence file with `gms.read`."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _unpack(archive)
    except InputError:
        raise
    except _DAMAGE as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else error
        if isinstance(error, zipfile.BadZipFile) and not zipfile.is_zipfile(io.BytesIO(data)):
            reason = "its end is missing"
        raise InputError(
            f"This .gms file is damaged: {reason}. Copy it again, or model the sequence again."
        ) from error


def _is_too_large(archive: zipfile.ZipFile) -> bool:
    return sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES


def _unpack(archive: zipfile.ZipFile) -> Model:
    require(not _is_too_large(archive), f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB")
    if _MANIFEST not in archive.namelist():
        raise InputError("This zip file is not a .gms file. Unzip it and open what it holds.")
    manifest = json.loads(archive.read(_MANIFEST))
    if manifest["version"] > VERSION:
        raise InputError(
            f"This .gms file has format version {manifest['version']}, and this GMS reads up to "
            f"version {VERSION}. {_UPDATE}"
        )
    store = _STORES[manifest.get("shape", "curves")]
    subject = store.read_subject(manifest, archive.read)
    settings, remark = _settings(manifest["settings"], subject)
    knots = np.frombuffer(archive.read("knots.f32"), "<f4").reshape(-1, settings.dim)
    require(np.isfinite(knots).all(), "a coordinate is not a number")
    model: Model = store.read_model(manifest, archive.read, subject, settings, knots)
    for saved, found in zip(manifest["records"], model.shape.sources(), strict=True):
        require(saved["sha256"] == found["sha256"], "its input does not have the recorded hash")
    return replace(
        model,
        shape=model.shape.with_period(recipe_for(subject, settings).embedder.period),
        view=dict(manifest["view"]),
        note=printable(f"{manifest.get('note', '')} {remark}".strip()),
    )


def _settings(saved: dict[str, Any], subject: Subject) -> tuple[Settings, str]:
    """The settings, and a remark on any that a later GMS has added. Those it lacks get defaults."""
    known = {name: value for name, value in saved.items() if name in OPTIONS}
    for name, value in known.items():
        option = OPTIONS[name]
        if option.kind is str and value not in (*option.choices, CUSTOM, None):
            raise InputError(
                f"This .gms file was made with the {name} {str(value)[:40]!r}. {_UPDATE}"
            )
    try:
        settings = resolve(subject, {n: o.if_missing for n, o in OPTIONS.items()} | known)
    except InputError as error:
        raise ValueError(str(error).rstrip(".")) from error
    unknown = ", ".join(sorted(saved.keys() - known.keys()))
    return settings, unknown and f"A new fold would ignore its settings of a later GMS: {unknown}."
