"""Every way to colour a model, by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import numpy as np

from gms_core.colouring import palettes
from gms_core.colouring.annotation import by_codon_position, by_features
from gms_core.colouring.colouring import Colouring, Limits, by_amount, by_value
from gms_core.colouring.composition import by_gc_content, by_gc_skew, by_hydrophobicity, by_symbol
from gms_core.colouring.kept import from_view
from gms_core.colouring.order import by_position, by_record
from gms_core.colouring.points import colour_labels, default_label, plain_rows
from gms_core.errors import InputError
from gms_core.models.model import Model
from gms_core.sequence.categories import Categories
from gms_core.sequence.features import telling_features
from gms_core.sequence.record import Record
from gms_core.shapes.curves import Curves
from gms_core.shapes.points import Points
from gms_core.shapes.shape import Shape
from gms_core.shapes.surface import Surface

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from gms_core.reading.tracks import Track

# What a colouring can be made from: a scheme's name, a track, or a value for each symbol.
Basis: TypeAlias = "str | Track | ArrayLike"


class Need(NamedTuple):
    """What a scheme asks of the records."""

    words: str
    is_met: Callable[[Sequence[Record]], bool]


class Scheme(NamedTuple):
    title: str
    paint: Callable[[Model], Colouring]
    need: Need | None = None


# The analyses load only when they are asked for, which keeps a plain run's start short.


def _by_curvature(model: Model) -> Colouring:
    from gms_core.analysis.curvature import curvature

    return by_amount("curvature", "Curvature (log scale)", curvature(model), logarithmic=True)


def _by_fit(model: Model) -> Colouring:
    from gms_core.analysis.fit import fit

    return by_amount("fit", "Fit", fit(model))


def _relatives() -> ModuleType:
    return import_module("gms_core.colouring.relatives")


def _by_record(model: Model) -> Colouring:
    """With more records than colours, relatives share one."""
    if len(model.records) <= len(palettes.CATEGORIES):
        return by_record(model.records, model.names)
    kinship: Colouring = _relatives().by_kinship(model)
    return kinship


def _by_unit(model: Model) -> Colouring:
    from gms_core.colouring.units import by_unit

    return by_unit(model)


def _by_stretch(model: Model) -> Colouring:
    from gms_core.colouring.stretches import by_stretch

    return by_stretch(model)


def _by_group(model: Model) -> Colouring:
    from gms_core.colouring.groups import by_group

    return by_group(model.records)


_NUCLEOTIDES = Need("DNA or RNA", lambda records: records[0].alphabet in ("dna", "rna"))
_PROTEIN = Need("protein", lambda records: records[0].alphabet == "protein")
_SEVERAL = Need("two records or more", lambda records: len(records) > 1)
_SEVERAL_DNA = Need(
    "two DNA or RNA records or more",
    lambda records: _SEVERAL.is_met(records) and _NUCLEOTIDES.is_met(records),
)
_FEATURES = Need("a file with features", lambda records: any(map(telling_features, records)))

SCHEMES = {
    "position": Scheme("Position", lambda m: by_position(m.records)),
    "brightness": Scheme(
        "Rising brightness", lambda m: by_position(m.records, "brightness", palettes.BRIGHTNESS)
    ),
    "symbol": Scheme("Symbol", lambda m: by_symbol(m.records)),
    "record": Scheme("Record", _by_record),
    "group": Scheme("Group", _by_group, _SEVERAL),
    "gc": Scheme("GC content", lambda m: by_gc_content(m.records), _NUCLEOTIDES),
    "skew": Scheme("GC skew", lambda m: by_gc_skew(m.records), _NUCLEOTIDES),
    "codon": Scheme("Codon position", lambda m: by_codon_position(m.records), _NUCLEOTIDES),
    "hydrophobicity": Scheme("Hydrophobicity", lambda m: by_hydrophobicity(m.records), _PROTEIN),
    "features": Scheme(
        "Features", lambda m: by_features(m.records, "features", "Features"), _FEATURES
    ),
    "unit": Scheme("Repeat unit", _by_unit),
    "stretch": Scheme("Distinct stretches", _by_stretch),
    "curvature": Scheme("Curvature", _by_curvature),
    "fit": Scheme("Fit", _by_fit),
    "parting": Scheme("Where records part", lambda m: _relatives().by_parting(m), _SEVERAL),
    "identity": Scheme("Local identity", lambda m: _relatives().by_identity(m), _SEVERAL),
    "strand": Scheme("Strand", lambda m: _relatives().by_strand(m), _SEVERAL_DNA),
}


def _cells() -> ModuleType:
    return import_module("gms_core.colouring.cells")


_SHEET_SCHEMES = {
    "conservation": Scheme("Conservation", lambda m: _cells().by_conservation(m)),
    "agreement": Scheme("Agreement", lambda m: _cells().by_agreement(m)),
    "repetition": Scheme("Repetition", lambda m: _cells().by_repetition(m)),
    "symbol": Scheme("Symbol", lambda m: _cells().by_cell_symbol(m)),
    "row": Scheme("Row", lambda m: _cells().by_axis(0, m)),
    "column": Scheme("Column", lambda m: _cells().by_axis(1, m)),
    "stretch": Scheme("Stretch", lambda m: _cells().by_stretch(m)),
    "fit": SCHEMES["fit"],
}
_PLAIN = "plain"
_WIDE_BUNDLE = 10  # records, among which the colours of one are too thin to be seen


def schemes_for(shape: Shape) -> dict[str, str]:
    """The title of each scheme that suits `shape`. "track" suits any records, given a track."""
    return {name: scheme.title for name, scheme in _suitable(shape).items()}


def default_scheme(model: Model) -> str:
    if isinstance(model.shape, Surface):
        return str(_cells().usual_scheme(model.shape.grid))
    if model.table:
        return default_label(model.table) or _PLAIN
    if len(model.records) == 1:
        if _is_map_of_features(model):
            return "features"
        return "stretch" if model.problem.has_stretches else "position"
    # An inversion is a loop like any other, until colour tells which way each record runs in it.
    may_turn = model.problem.draws_matches and _SEVERAL_DNA.is_met(model.records)
    return "strand" if may_turn and _relatives().has_inversion(model) else "record"


def _is_map_of_features(model: Model) -> bool:
    """Whether it is a ring like a plasmid's, with so few features that each can have a colour."""
    (record,) = model.records
    names = {feature.name for feature in telling_features(record)}
    is_ring = model.problem.faces_front and record.circular
    return is_ring and 0 < len(names) <= len(palettes.CATEGORIES)


def _suitable(shape: Shape) -> dict[str, Scheme]:
    if isinstance(shape, Curves):
        return {n: s for n, s in SCHEMES.items() if s.need is None or s.need.is_met(shape.records)}
    if isinstance(shape, Surface):
        return _SHEET_SCHEMES
    assert isinstance(shape, Points)
    by_label = {
        title: Scheme(title, partial(_by_label, title, labels))
        for title, labels in shape.table.labels.items()
    }
    plain = Scheme("Nothing", lambda _: plain_rows(_PLAIN, shape.items, len(shape.points)))
    others = {"fit": SCHEMES["fit"], _PLAIN: plain}
    return by_label | {name: scheme for name, scheme in others.items() if name not in by_label}


def _by_label(title: str, labels: Categories, _: Model) -> Colouring:
    return colour_labels(title, labels)


def colour(
    model: Model,
    scheme: "Basis | None" = None,
    *,
    track: "Track | None" = None,
    limits: Limits = (None, None),
) -> Colouring:
    """Colour every symbol or row by one of `schemes_for`, a track, or a value for each.

    The default is the `track` if there is one, and else the position, or a table's label.
    "track" without a `track` is the one which the model was saved with.
    `limits` are the values at the ends of the ramp, for a track or for values.
    """
    if scheme is None and track is None:
        scheme = "position" if model.records else default_scheme(model)
    if not isinstance(scheme, str | None):
        return _by_data(model, scheme, limits)
    suitable = _suitable(model.shape)
    if scheme in suitable:
        return suitable[scheme].paint(model)
    if scheme is None or scheme == "track":
        if track is None and "track" in model.view:
            return from_view(model.view["track"], sum(model.shape.lengths))
        return _by_track(model, track, limits)
    need = SCHEMES[scheme].need if scheme in SCHEMES else None
    cause = f"Colouring by {scheme} needs {need.words}" if need else f"No colouring is {scheme!r}"
    raise InputError(f"{cause}. Use one of {', '.join(suitable)}.")


def _by_data(model: Model, data: "Track | ArrayLike", limits: Limits) -> Colouring:
    from gms_core.reading.tracks import Track

    if isinstance(data, Track):
        return _by_track(model, data, limits)
    symbols = sum(model.shape.lengths)
    try:
        values = np.asarray(data, np.float64)
    except (TypeError, ValueError):
        raise InputError(
            f"Cannot colour by this {type(data).__name__}. Give a scheme's name, a track, or a "
            "number for each symbol."
        ) from None
    if isinstance(model.shape, Surface) and values.shape == model.shape.grid.size:
        values = values.ravel()
    if values.shape != (symbols,):
        raise InputError(
            f"The values have the shape {values.shape}. Give {symbols:,}, one for each symbol "
            "or row."
        )
    return by_value("Value", values, limits)


def _by_track(model: Model, track: "Track | None", limits: Limits) -> Colouring:
    records = model.subject if isinstance(model.subject, tuple) else ()
    if track is None or track.lengths != tuple(map(len, records)):
        raise InputError(
            "Colouring by track needs a track for these records. Open a BED, GFF3, bedGraph "
            "or per-position file."
        )
    if isinstance(model.shape, Surface):
        return cast(
            "Colouring", _cells().laid_out(_along(records, track, limits), model.shape.grid)
        )
    if model.records:
        return _over_bundle(model, _along(records, track, limits))
    if not track.labels:
        raise InputError("A map has one point for a record. Give a table with a row for each.")
    return replace(colour_labels(track.name, track.labels), scheme="track")


def _over_bundle(model: Model, colouring: Colouring) -> Colouring:
    """In a wide bundle, the features of a lone annotated record colour all that runs with them."""
    owners = [number for number, features in enumerate(colouring.features) if features]
    is_wide = model.problem.draws_matches and len(model.records) >= _WIDE_BUNDLE
    if not (is_wide and len(owners) == 1 and owners[0] in model.shown):
        return colouring
    from gms_core.colouring.carried import carried

    return carried(model, colouring, owners[0])


def _along(records: Sequence[Record], track: "Track", limits: Limits) -> Colouring:
    """A track's colour for each symbol."""
    if track.labels:
        by_row = colour_labels(track.name, track.labels)
        return replace(by_row, scheme="track", indices=by_row.indices.repeat(track.lengths))
    if track.values is not None and not np.isnan(track.values).all():
        return by_value(track.name, track.values, limits)
    annotated = [replace(r, features=f) for r, f in zip(records, track.features, strict=True)]
    return replace(by_features(annotated, "track", track.name), features=track.features)
