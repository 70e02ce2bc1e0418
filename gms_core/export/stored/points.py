"""A table with its labels.

values.npy      its numbers, in NumPy's format
labels.i32      each label column's index into its names, as little-endian int32
"""

import io
from typing import Any, get_args

import numpy as np

from gms_core.arrays import Floats
from gms_core.export.stored.members import Manifest, Members, Read, require
from gms_core.models.model import Model
from gms_core.options.settings import Settings
from gms_core.sequence.categories import Categories
from gms_core.sequence.table import Role, Table
from gms_core.shapes.points import Points


def write(model: Model, manifest: Manifest) -> Members:
    table, values = model.table, io.BytesIO()
    assert table is not None
    np.save(values, table.values, allow_pickle=False)
    labels = {title: column.names for title, column in table.labels.items()}
    facts = {"columns": table.columns, "labels": labels, "label": table.label, "note": table.note}
    manifest["table"] = facts | {"roles": dict(table.roles), "distances": table.holds_distances}
    indices = b"".join(column.indices.astype("<i4").tobytes() for column in table.labels.values())
    return {"values.npy": values.getvalue(), "labels.i32": indices}


def read_subject(manifest: Manifest, read: Read) -> Table:
    facts, values = manifest["table"], np.load(io.BytesIO(read("values.npy")), allow_pickle=False)
    require(
        values.ndim == 2 and values.size and values.dtype.kind in "fiub", "its table is no table"
    )
    indices = np.frombuffer(read("labels.i32"), "<i4").reshape(len(facts["labels"]), len(values))
    labels = {}
    for column, (title, names) in zip(indices, facts["labels"].items(), strict=True):
        require(column.min() >= 0 and column.max() < len(names), "a label is out of range")
        labels[title] = Categories(column, tuple(map(str, names)))
    label = facts["label"] if facts["label"] in labels else None
    name, columns = str(manifest["records"][0]["id"]), tuple(map(str, facts["columns"]))
    # A file from before there were roles has labels and values only.
    plain = dict.fromkeys(labels, "label") | dict.fromkeys(columns, "value")
    roles: dict[str, Any] = facts.get("roles") or plain
    require(set(roles.values()) <= set(get_args(Role)), "a column's role is unknown")
    are_distances = bool(facts.get("distances"))
    return Table(values, columns, labels, str(facts["note"]), name, label, roles, are_distances)


def read_model(
    manifest: Manifest, read: Read, table: Table, settings: Settings, points: Floats
) -> Model:
    require(len(points) == len(table.values), "its points do not fit its table")
    return Model(Points(table, points), settings)
