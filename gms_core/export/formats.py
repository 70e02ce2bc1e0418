"""The formats that a model can be written in. Each is declared once, here."""

import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Unpack

from gms_core.errors import InputError
from gms_core.export.figure_options import FigureOptions, styled
from gms_core.models.model import Model
from gms_core.shapes.curves import Curves
from gms_core.shapes.shape import Shape
from gms_core.shapes.surface import Surface
from gms_core.writing.atomic import write_atomically

if TYPE_CHECKING:
    from gms_core.colouring.colouring import Colouring
    from gms_core.colouring.schemes import Basis


class Format(NamedTuple):
    """`writer` is "module.function" in this package. It is imported only when it is used.

    The function takes a model, and a `Colouring` too where `colours` are drawn. A format that
    keeps them gets a model whose view brings them back. One without a `group` is not in the
    page's menu. Most hold any shape, and some `only` these.
    """

    title: str
    detail: str
    group: Literal["Pictures", "Data", "3D"] | None
    media_type: str
    writer: str
    colours: Literal["drawn", "kept"] | None = None
    only: tuple[type[Shape], ...] = ()
    spellings: tuple[str, ...] = ()

    @property
    def is_still(self) -> bool:
        """Whether it is a figure, seen from one camera."""
        return self.media_type.startswith("image/") or self.media_type == "application/pdf"


_TSV = "text/tab-separated-values"

# fmt: off
FORMATS = {
    "png": Format("PNG", "This view in high resolution, with its legend", "Pictures",
                  "image/png", "png.to_png", "drawn"),
    "svg": Format("SVG", "This view as a vector figure, with its legend", "Pictures",
                  "image/svg+xml", "svg.to_svg", "drawn"),
    "pdf": Format("PDF", "The same for a paper, with text that can be edited", "Pictures",
                  "application/pdf", "pdf.to_pdf", "drawn"),
    "html": Format("HTML", "A small interactive page that needs no Python", "Pictures",
                   "text/html", "html.to_html", "drawn", spellings=("htm",)),
    "gms": Format("GMS file", "Everything, to open again here or in Python", "Data",
                  "application/zip", "archive.dump", "kept"),
    "tsv": Format("TSV", "Coordinates, tab-separated", "Data", _TSV, "tables.coordinates_tsv"),
    "csv": Format("CSV", "Coordinates, comma-separated", "Data",
                  "text/csv", "tables.coordinates_csv"),
    "npy": Format("NumPy array", "The coordinates alone", None,
                  "application/octet-stream", "tables.coordinates_npy"),
    "profile.tsv": Format("Profiles", "Fit and more, for each symbol or row", "Data",
                          _TSV, "profiles.profile_tsv"),
    "profile.csv": Format("Profiles", "The same, comma-separated", None,
                          "text/csv", "profiles.profile_csv"),
    "glb": Format("GLB", "For Blender, slides and web viewers", "3D",
                  "model/gltf-binary", "glb.to_glb", "drawn"),
    "stl": Format("STL", "A watertight solid for 3D printing", "3D",
                  "model/stl", "stl.to_stl", only=(Curves, Surface)),
    "cif": Format("mmCIF", "For Mol*, PyMOL and ChimeraX", "3D",
                  "chemical/x-mmcif", "mmcif.to_mmcif", only=(Curves,), spellings=("mmcif",)),
}
# fmt: on

_ENDINGS = {ending: key for key, each in FORMATS.items() for ending in (key, *each.spellings)}


def formats_for(shape: type[Shape]) -> dict[str, Format]:
    """The formats that can hold this kind of shape."""
    return {key: each for key, each in FORMATS.items() if not each.only or shape in each.only}


def format_of(path: str | os.PathLike[str], shape: type[Shape] = Curves) -> str:
    """The key of `FORMATS` that the end of `path` names, if that format can hold `shape`.

    >>> format_of("out/gene.v2.TSV"), format_of("gene.profile.csv"), format_of("gene.mmcif")
    ('tsv', 'profile.csv', 'cif')
    """
    name, usable = Path(path).name, formats_for(shape)
    endings = [ending for ending in _ENDINGS if f".{name.lower()}".endswith(f".{ending}")]
    key = _ENDINGS.get(max(endings, key=len, default=""))
    if key in usable:
        return key
    cause = f"The extension of {name!r} names no format"
    if key and (only := FORMATS[key].only):
        held = " or ".join(each.noun for each in only)
        cause = f"{FORMATS[key].title} holds {held}, and this is {shape.noun}"
    raise InputError(f"{cause}. Use one of {', '.join(f'.{each}' for each in usable)}.")


def to_bytes(
    model: Model,
    extension: str,
    *,
    colouring: "Basis | Colouring | None" = None,
    **options: Unpack[FigureOptions],
) -> bytes:
    """The model as a file. `colouring` is what `colour` takes or gives; None follows the view."""
    chosen = FORMATS[format_of(extension, type(model.shape))]
    model = styled(model, options, getattr(colouring, "features", ()))
    module, function = chosen.writer.split(".")
    writer = getattr(import_module(f"{__package__}.{module}"), function)
    if chosen.colours is None or (chosen.colours == "kept" and colouring is None):
        return bytes(writer(model))

    from gms_core.export.colours import colouring_of, viewed_in

    colours = colouring_of(model, colouring)
    if chosen.colours == "kept":
        return bytes(writer(viewed_in(model, colours)))
    return bytes(writer(model, colours))


def save(
    model: Model,
    path: str | os.PathLike[str],
    *,
    colouring: "Basis | Colouring | None" = None,
    **options: Unpack[FigureOptions],
) -> None:
    """Write the model in the format that the extension of `path` names, whole or not at all."""
    write_atomically(path, to_bytes(model, os.fspath(path), colouring=colouring, **options))
