"""The profiles that can be measured on a model, by name."""

from collections.abc import Callable

from gms_core.analysis.curvature import curvature
from gms_core.analysis.fit import fit
from gms_core.analysis.relatives import parting
from gms_core.analysis.surfaces import agreement, conservation, repetition, stretch
from gms_core.arrays import Floats
from gms_core.models.model import Model
from gms_core.shapes.surface import Surface

# Each with the least number of sequences that it needs.
_PROFILES = {"curvature": (curvature, 1), "fit": (fit, 0), "parting": (parting, 2)}


def profiles_for(model: Model) -> dict[str, Callable[[Model], Floats]]:
    if isinstance(model.shape, Surface):
        measures = conservation, agreement, repetition, stretch, fit
        return {measure.__name__: measure for measure in measures}
    count = len(model.records)
    return {name: measure for name, (measure, least) in _PROFILES.items() if count >= least}
