"""Colours, legends and vertices, less all that belongs to hidden records."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gms_core.alignment.match import Match
from gms_core.arrays import Bools
from gms_core.colouring.colouring import Colouring
from gms_core.colouring.legend import Legend
from gms_core.export.view import shown_records
from gms_core.models.model import Model
from gms_core.shapes.geometry import Curve, Geometry
from gms_core.shapes.links import Links


def shown_mask(model: Model) -> Bools:
    """Whether each record is shown."""
    return np.isin(np.arange(len(model.shape.lengths)), shown_records(model))


def shown_legend(model: Model, colouring: Colouring) -> Legend:
    """The legend without the names of records, features or words that only hidden records have."""
    legend, shown = colouring.legend, shown_mask(model)
    if shown.all():
        return legend
    is_shown = shown.repeat(model.shape.lengths)
    visible, concealed = (
        {f"#{bytes(rgb).hex()}" for rgb in colouring.palette[np.unique(indices)].tolist()}
        for indices in (colouring.indices[is_shown], colouring.indices[~is_shown])
    )
    swatches = tuple(s for s in legend.swatches if s.colour.lower() not in concealed - visible)
    return replace(legend, swatches=swatches)


def matches_among(matches: Sequence[Match], kept: Sequence[int]) -> list[Match]:
    """Those between the `kept` records, which are numbered afresh."""
    numbers = {record: number for number, record in enumerate(kept)}
    return [
        replace(
            match,
            query=match.query._replace(record=numbers[match.query.record]),
            target=match.target._replace(record=numbers[match.target.record]),
        )
        for match in matches
        if match.query.record in numbers and match.target.record in numbers
    ]


def shown_geometry(geometry: Geometry, shown: Bools) -> Geometry:
    """Hidden records keep their indexes, but have no length, no curve and no link."""
    if shown.all():
        return geometry
    curves: list[Curve] = []
    for curve in geometry.curves:
        if shown[curve["record"]]:
            start = curves[-1]["end"] if curves else 0
            curves.append({**curve, "start": start, "end": start + curve["end"] - curve["start"]})
    return replace(
        geometry,
        coords=geometry.coords[shown.take(geometry.record_index)],
        lengths=tuple(np.where(shown, geometry.lengths, 0).tolist()),
        curves=tuple(curves),
        links=_shown_links(geometry.links, shown) if geometry.links else None,
    )


def _shown_links(links: Links, shown: Bools) -> Links | None:
    kept = shown.take(links["records"]).reshape(-1, 2).all(axis=1)
    if not kept.any():
        return None
    return {
        "coords": links["coords"][kept.repeat(links["points"])],
        "records": links["records"][kept.repeat(2)],
        "positions": links["positions"][kept.repeat(2)],
        "points": links["points"],
    }
