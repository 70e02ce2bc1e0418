"""The files that sum up a run. They are written last, and only if they would change."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from gms_core.batch.folder import Folder
from gms_core.batch.heatmap import draw_heatmap
from gms_core.batch.matrix import Matrix
from gms_core.batch.ordering import rank_by_kinship
from gms_core.batch.sheet import contact_sheet
from gms_core.batch.summary import summary_tsv
from gms_core.batch.task import Recipe

REPORTS = (
    "settings.json",
    "summary.tsv",
    "profiles.tsv",
    "profiles.npy",
    "heatmap.png",
    "index.html",
)
_REPORTS_KEY = "reports"  # stands for a path in the journal, to hold the reports' joint checksum


def report_digests(folder: Folder) -> list[bytes | None]:
    """The digest of each report on disk. A user's file in its place raises `InputError`."""
    return [folder.own_digest(path) for path in REPORTS]


def write_reports(folder: Folder, recipe: Recipe, settings: Mapping[str, Any], failed: int) -> None:
    journal = folder.journal
    described = json.dumps(settings, indent=2, default=int).encode() + b"\n"
    sources = described + ascii((recipe.formats, journal.digest_rows())).encode()

    def checksum() -> bytes:
        """Of the reports and their sources together, so that a half-written set never matches."""
        return hashlib.sha256(sources + ascii(report_digests(folder)).encode()).digest()

    if journal.has_written(_REPORTS_KEY, checksum()):
        return
    rank_by_kinship(journal)
    by_rank = "window" not in settings  # windows say more in their order along the record
    matrix = Matrix(journal)
    tally = f"{matrix.height:,} of {matrix.height + failed:,} records modelled"
    contents = (
        [described],
        summary_tsv(journal.rows()),
        matrix.as_tsv(),
        matrix.as_npy(),
        [draw_heatmap(matrix, recipe.reference.id if recipe.reference else None, by_rank=by_rank)],
        contact_sheet(journal, tally, settings, recipe.formats),
    )
    for path, chunks in zip(REPORTS, contents, strict=True):
        folder.write(path, chunks)
    journal.note_written(_REPORTS_KEY, checksum())
