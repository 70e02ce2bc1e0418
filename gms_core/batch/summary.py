"""The table with one row for each item of the input."""

from collections.abc import Iterable, Iterator

from gms_core.batch.folder import model_path
from gms_core.batch.journal import Row
from gms_core.batch.task import MODEL
from gms_core.writing.safe import safe_cell

_COLUMNS = (
    *("id", "status", "length", "alphabet", "fit", "mean_curvature", "max_curvature"),
    *("peak_position", "model", "source", "description", "message"),
)


def summary_tsv(rows: Iterable[Row]) -> Iterator[bytes]:
    yield "\t".join(_COLUMNS).encode() + b"\n"
    for row in rows:
        results = [""] * 5
        if row.profile is not None and row.name:
            results = [f"{value:.4g}" for value in (row.fit, row.profile.mean(), row.profile.max())]
            results += [str(row.profile.argmax() + 1), model_path(row.name, MODEL)]
        cells = [row.id, row.status, str(row.length or ""), row.alphabet, *results]
        cells += [row.source, row.description, row.message]
        yield "\t".join(map(safe_cell, cells)).encode() + b"\n"
