"""The model as a file. While a sweep is shown, `swept` is its value."""

from dataclasses import replace
from typing import TypedDict

from gms_core.bridge.messages import Place, Upload
from gms_core.bridge.workspace import Workspace
from gms_core.colouring.legend import Legend, LegendJson
from gms_core.colouring.places import by_place
from gms_core.export import layout
from gms_core.export import view as views
from gms_core.export.formats import FORMATS, to_bytes
from gms_core.export.hidden import shown_legend
from gms_core.export.png_chunks import with_texts
from gms_core.export.provenance import GENERATOR, caption_of, provenance_lines
from gms_core.export.titles import joined_names
from gms_core.models.model import Model
from gms_core.writing.safe import safe_file_name


class Highlight(TypedDict):
    """The places that the stage paints in colours of their own, with a swatch for each."""

    places: list[Place]
    legend: LegendJson


def write(
    workspace: Workspace,
    *,
    extension: str,
    view: dict[str, object],
    swept: float | None = None,
    highlight: Highlight | None = None,
) -> bytes:
    model, colouring = replace(_shown(workspace, swept), view=view), workspace.colouring
    if highlight and FORMATS[extension].colours == "drawn":
        places = [(each["record"], each["start"], each["end"]) for each in highlight["places"]]
        colouring = by_place(model.shape.lengths, places, Legend.from_json(highlight["legend"]))
        colouring = replace(colouring, features=getattr(workspace.colouring, "features", ()))
    if colouring and workspace.track:  # the stage names a track's features in any colours
        colouring = replace(colouring, features=workspace.track.features)
    return to_bytes(model, extension, colouring=colouring)


def signed(
    workspace: Workspace, *, png: Upload, view: dict[str, object], swept: float | None
) -> bytes:
    """A picture that the page drew, with the provenance that any other PNG has."""
    model = replace(_shown(workspace, swept), view=view)
    texts = {"Title": views.title_of(model), "Description": "\n".join(provenance_lines(model))}
    return with_texts(png["data"], texts | {"Software": GENERATOR})


def file_name(workspace: Workspace, *, view: dict[str, object]) -> str:
    model = replace(workspace.model, view=view)
    names, title = model.names, str(view.get("title") or "")
    return safe_file_name(title or joined_names([names[record] for record in model.shown]))


def footer(
    workspace: Workspace, *, legend: LegendJson | None, view: dict[str, object], swept: float | None
) -> layout.Footer:
    """The legend and the caption, laid out for a picture that the page draws itself."""
    model, key = replace(_shown(workspace, swept), view=view), None
    if legend and workspace.colouring:
        key = shown_legend(model, replace(workspace.colouring, legend=Legend.from_json(legend)))
    return layout.footer(key, caption_of(model))


def _shown(workspace: Workspace, swept: float | None) -> Model:
    return workspace.model if swept is None else workspace.swept[swept]
