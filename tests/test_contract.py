"""Every embedder on every kind of problem, and every format on every shape.

The pairs come from the registries, so a new method, view or format is tested without a change here.
"""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import spearmanr
from sklearn.neighbors import kneighbors_graph

import gms_core as gms
from benchmarks.families import families
from benchmarks.generated import random_sequence
from gms_core.export.formats import FORMATS, to_bytes
from gms_core.options.choices import METHODS, VIEWS
from gms_core.sequence.categories import categorise

COPY = random_sequence("dna", 60, 1)
GENE = random_sequence("dna", 48) + COPY + random_sequence("dna", 60, 2) + COPY
CURVES = [view for view in VIEWS if view not in ("map", "surface")]
GROUPS = np.arange(90) % 3
ROWS = np.random.default_rng(0).normal(size=(90, 4)) + 12 * np.eye(4)[GROUPS]
LABELS = {"group": categorise(map(str, GROUPS))}


def kernel(these, those):
    return np.exp(-cdist(these, those, "sqeuclidean") / 8)


# Each input, its options, and the methods that can make nothing of it.
PROBLEMS = {
    **{view: (GENE, {"match": view, "samples": 400}, ()) for view in CURVES},
    **{
        f"{view} loops": ([GENE, GENE[9:]], {"match": view, "circular": True}, ())
        for view in CURVES
    },
    "map": (families(90, 30, 300, "dna", 0.1), {"match": "map"}, ()),
    "features": (gms.Table(ROWS, labels=LABELS), {}, ()),
    "distances": (gms.Table(cdist(ROWS, ROWS)), {"metric": "precomputed"}, ()),
    "listed distances": (
        gms.Table(kneighbors_graph(ROWS, 20, mode="distance")),
        {"metric": "precomputed"},
        ("cca", "rpm"),
    ),
    "affinities": (gms.Table(kernel(ROWS, ROWS)), {"affinity": "precomputed"}, ("cca", "rpm")),
    "function": (gms.Table(ROWS), {"affinity": kernel}, ("cca", "rpm")),
}


@pytest.mark.parametrize(("name", "method"), list(product(PROBLEMS, METHODS)))
def test_every_embedder_maps_every_problem_or_refuses_it_by_name(name, method):
    data, options, unable = PROBLEMS[name]
    title = METHODS[method].title
    if method in unable:
        with pytest.raises(gms.InputError, match=f"{title} needs"):
            gms.fold(data, method=method, **options)
        return
    folding, progress = gms.fold(data, method=method, **options), []
    while not folding.done:
        folding.step(3)
        folding.snapshot()
        progress.append(folding.progress)
    model = folding.result()
    assert len(set(progress)) > 2
    np.testing.assert_array_equal(model.coords, gms.model(data, method=method, **options).coords)
    assert title in model.settings.caption()

    fit = gms.fit(model)
    assert fit.shape == (sum(model.shape.lengths),)
    assert 0 <= fit.min() <= fit.max() <= 1
    scrambled = model.shape.moved(np.random.default_rng(0).permutation(model.shape.points))
    assert gms.fit(replace(model, shape=scrambled)).mean() < 0.9 * fit.mean()

    if model.table:
        steps = model.coords[:, None] - model.coords
        if period := model.shape.period:
            steps -= period * np.round(steps / period)
        nearest = np.linalg.norm(steps, axis=2).argsort(axis=1)[:, 1]
        assert (GROUPS[nearest] == GROUPS).mean() > 0.9
    else:  # a curve is never broken
        curve = model.resampled(4000).coords[model.resampled(4000).curves[0]]
        assert (
            np.linalg.norm(np.diff(curve, axis=0), axis=1).max() < 0.1 * np.ptp(curve, axis=0).max()
        )


@pytest.mark.parametrize("name", ["phase", "features"])
def test_each_method_gives_a_shape_of_its_own(name):
    data, options, _ = PROBLEMS[name]
    shapes = [pdist(gms.model(data, method=method, **options).coords) for method in METHODS]
    ranks = spearmanr(np.array(shapes), axis=1).statistic
    assert np.max(np.triu(ranks, 1) if np.ndim(ranks) else ranks) < 0.99


@pytest.fixture(scope="module")
def models():
    cases = product(("any loops", "features"), METHODS)
    return {(n, m): gms.model(PROBLEMS[n][0], method=m, **PROBLEMS[n][1]) for n, m in cases}


@pytest.mark.parametrize(("name", "extension"), list(product(("any loops", "features"), FORMATS)))
def test_every_format_writes_every_shape_or_refuses_it_by_name(models, name, extension):
    model = models[name, "ae"]
    if model.table and extension in ("stl", "cif"):
        with pytest.raises(gms.InputError, match=f"{FORMATS[extension].title} holds curves"):
            to_bytes(model, extension)
        return
    files = {to_bytes(models[name, method], extension) for method in METHODS}
    assert len(files) == len(METHODS)
    assert min(map(len, files)) > model.settings.dim * len(ROWS)


@pytest.mark.parametrize(("name", "method"), list(product(("any loops", "features"), METHODS)))
def test_every_model_comes_back_from_its_file(models, name, method):
    model = models[name, method]
    again = gms.load(to_bytes(model, "gms"))
    assert again.settings == model.settings
    for extension in ("tsv", "profile.tsv", "svg"):
        assert to_bytes(again, extension) == to_bytes(model, extension)
