"""What an export says about its origin: the version, the settings and the input's hashes."""

from typing import Any

from gms_core.export.view import public_names, shown_records
from gms_core.models.model import Model
from gms_core.reading.wording import counted
from gms_core.version import __version__
from gms_core.writing.safe import printable

GENERATOR = f"GMS {__version__}"
NOTICE = "A map of similarity and not a physical fold."

# A spreadsheet splits comment lines too, so an id could otherwise start a cell with a formula.
_SEPARATORS = {ord(mark): f"\\x{ord(mark):02x}" for mark in ',;"'}


def provenance(model: Model, *, whole: bool = False) -> dict[str, Any]:
    """As JSON values, with the settings that apply to the model.

    Files of data hold the `whole` model. What is made to be shown lists only the records that
    are shown, under the names that they have in the view.
    """
    settings, records = model.settings.acting(), model.shape.sources()
    if not whole:
        names = model.names
        records = [{**records[index], "id": names[index]} for index in shown_records(model)]
    return {"generator": GENERATOR, "notice": NOTICE, "settings": settings, "records": records}


def provenance_lines(model: Model, *, whole: bool = False) -> list[str]:
    """As lines of printable text: a title, then one for each setting and each record."""
    facts = provenance(model, whole=whole)
    lines = [f"{GENERATOR}. {NOTICE}"]
    lines += [f"{name}={value}" for name, value in facts["settings"].items() if value is not None]
    if hidden := len(model.shape.lengths) - len(facts["records"]):
        lines.append(f"hidden_records={hidden}")  # they have shaped the others
    return lines + source_lines(facts["records"])


def source_lines(sources: list[dict[str, Any]]) -> list[str]:
    """A line for each record, with the facts that identify it."""
    lines = []
    for record in sources:
        name = printable(record.pop("id")).translate(_SEPARATORS)
        lines.append(" ".join([f"record={name}", *(f"{k}={v}" for k, v in record.items())]))
    return lines


def remark_of(model: Model) -> str:
    """What a reader must know of the shape. It counts all records, so it owns up to hidden ones."""
    hidden = len(model.shape.lengths) - len(shown_records(model))
    missing = f"{counted(hidden, 'record')} {'is' if hidden == 1 else 'are'} hidden." * bool(hidden)
    return f"{model.problem.remark(public_names(model))} {missing}".strip()


def caption_of(model: Model, more: str = "") -> str:
    """What a reader must know of the figure, and the settings that shaped it, and then `more`."""
    remark = printable(remark_of(model))
    return (
        f"{remark} {model.settings.caption()}. {NOTICE} {f'{more} '.lstrip()}{GENERATOR}".lstrip()
    )
