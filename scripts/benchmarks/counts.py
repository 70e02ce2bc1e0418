"""The work that folding and sampling a model needs."""

import gms_core as gms
from benchmarks.work import Work

# A fold as good as ours holds about this many pairs a knot, and passes over them this often.
_PARTNERS, _STEPS = 160, 30


def pair_work(model: gms.Model, rounds: int = 1) -> Work:
    """`rounds` passes over the pairs: a distance and a sum as thin products, and q between."""
    knots, dim = model.knots.points.shape
    visits = rounds * knots * min(knots, _PARTNERS)
    return Work(products=(2 * dim + 3) * visits, arithmetic=3 * visits)


def affinity_work(model: gms.Model) -> Work:
    """A multiply-add for each slot of each pair. Repeats have no slots."""
    knots, settings = len(model.knots.points), model.settings
    slots = settings.scan_size if settings.match == "phase" else 1
    return Work(products=slots * knots * min(knots, _PARTNERS), gathers=slots * knots)


def sample_work(samples: int, dim: int) -> Work:
    """Fetching a cubic for each sample, and Horner's rule on each axis."""
    return Work(gathers=samples, arithmetic=6 * dim * samples)


def fold_work(model: gms.Model) -> Work:
    """From the records, and their matches if it draws any, to the samples."""
    sampling = sample_work(model.settings.samples, model.settings.dim)
    return affinity_work(model) + pair_work(model, _STEPS) + sampling
