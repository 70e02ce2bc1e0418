"""The profiles as a table: one row for each symbol, or for each row of a table."""

from functools import partial

import numpy as np

from gms_core.analysis.profiles import profiles_for
from gms_core.export.provenance import provenance_lines
from gms_core.export.view import record_names
from gms_core.models.model import Model
from gms_core.writing.rows import format_table


def profile_table(model: Model, separator: str) -> bytes:
    lengths = model.shape.lengths
    records = np.arange(len(lengths)).repeat(lengths)
    positions = np.concatenate([np.arange(length) for length in lengths])
    columns = model.shape.columns(record_names(model), records, positions, 1)
    columns |= {name: measure(model) for name, measure in profiles_for(model).items()}
    return format_table(columns, separator, provenance_lines(model, whole=True))


profile_tsv = partial(profile_table, separator="\t")
profile_csv = partial(profile_table, separator=",")
