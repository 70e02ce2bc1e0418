"""A batch from its inputs to its reports."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from gms_core.batch.cluster import ClusterPool
from gms_core.batch.dispatch import run_jobs
from gms_core.batch.folder import Folder
from gms_core.batch.items import Selection, Unusable, list_inputs
from gms_core.batch.journal import fingerprint
from gms_core.batch.local import LocalPool
from gms_core.batch.progress import Batch, Tracker
from gms_core.batch.reports import report_digests, write_reports
from gms_core.batch.task import MODEL, Recipe
from gms_core.errors import InputError
from gms_core.export.formats import format_of
from gms_core.options.settings import checked
from gms_core.sequence.record import Alphabet, Record, Unit


def run_batch(
    inputs: Any,
    output: str | os.PathLike[str],
    *,
    reference: Any = None,
    cds: bool = False,
    window: int | None = None,
    step: int | None = None,
    formats: Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    alphabet: Alphabet | None = None,
    unit: Unit = "character",
    keep_case: bool = False,
    encoding: str | None = None,
    progress: Callable[[Batch, Unusable | None], None] | None = None,
    **options: Any,
) -> Batch:
    """Model each record on its own, and write the models and their reports to a folder.

    Running it again finishes what is missing. A bad record is counted and listed, not raised.

    Parameters
    ----------
    inputs
        Paths, open files or records: one, or any iterable of them. They are read as needed.
    reference
        A record, or a file of one, that is modelled jointly with each. The profile matrix then
        holds the reference's curvature.
    cds, window, step
        Model each CDS feature, or windows of `window` symbols every `step`, not whole records.
    formats
        Extensions in which to write each model besides `.gms`, such as "tsv".
    jobs, scheduler
        The number of worker processes (default: all cores), or a Dask scheduler's address.
    progress
        Called after each record with the counts so far and, if it gave no model, the reason.
    options
        Those of `model`. `match` defaults to "phase", with a reference too.
    """
    if jobs is not None and not (isinstance(jobs, Integral) and jobs >= 1 and not scheduler):
        raise InputError("jobs must be a whole number of at least 1, and a scheduler takes none.")
    if options.get("match") == "surface":
        raise InputError("A batch makes curves. Fold each surface with `gms surface`.")
    selection = Selection(
        alphabet, unit, keep_case, options.get("circular"), cds, window, step, encoding
    )
    recipe = Recipe(
        {"match": "phase"} | checked(options),
        None if reference is None else _only_record(reference, selection),
        tuple(sorted({format_of(name) for name in formats} - {MODEL})),
    )
    items = selection.items(list_inputs(inputs))
    settings = _describe(recipe, selection)
    try:
        with (
            closing(ClusterPool(scheduler) if scheduler else LocalPool(jobs)) as pool,
            closing(Folder(Path(output))) as folder,
        ):
            folder.journal.adopt_settings(settings)
            report_digests(folder)  # refuses a foreign file before any work is done
            tracker = Tracker(folder, recipe, progress)
            for name, outcome in run_jobs(pool, tracker.unfinished(items), recipe):
                tracker.store(name, outcome)
            write_reports(folder, recipe, settings, tracker.finish().failed)
    except sqlite3.Error as error:
        raise OSError(f"Cannot keep the journal in {output}: {error}.") from error
    return tracker.batch


def _only_record(reference: Any, selection: Selection) -> Record:
    whole = replace(selection, cds=False, window=None, step=None)
    record, *others = (item.content for item in islice(whole.items(list_inputs(reference)), 2))
    if isinstance(record, Unusable):
        raise InputError(f"The reference cannot be read. {record.message}")
    if others:
        raise InputError("The reference holds several records. Give it just one.")
    return record


def _describe(recipe: Recipe, selection: Selection) -> dict[str, Any]:
    """All that was asked for and that bears on the results, as JSON values."""
    asked: dict[str, Any] = {"version": recipe.version, **recipe.options}
    asked |= {
        key: value for key, value in asdict(selection).items() if value != asdict(Selection())[key]
    }
    if callable(amplifier := asked.get("amplifier")):
        values = np.asarray(amplifier(np.linspace(0, 1, 257)), np.float32)
        asked["amplifier"] = f"custom {hashlib.sha256(values.tobytes()).hexdigest()[:12]}"
    if recipe.reference:
        asked["reference"] = f"{recipe.reference.id} ({fingerprint(recipe.reference)[:12]})"
    return asked
