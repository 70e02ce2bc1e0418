"""How well a shape meets the aim of the method that made it."""

from gms_core.arrays import Floats
from gms_core.models.model import Model
from gms_core.threads import one_blas_thread


@one_blas_thread
def fit(model: Model) -> Floats:
    """From 0 to 1 for each symbol or row. The mean is the overall fit.

    1 means that its distances to all other places are just what the method aims at. A dip marks a
    place that the projection has torn from its likes or pushed among strangers. Each method
    measures by its own stress, so compare the fits of one method only.
    """
    embedder = model.embedder()
    values = embedder.fit(embedder.comparison.from_shape(model.shape.points))
    return model.shape.by_item(embedder.comparison.spread(values))
