"""The experiments in James X. Li's notes, each with its claim and a figure that tests it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import gms_core as gms
from benchmarks.clouds import largest_piece
from benchmarks.headline import CD8A
from benchmarks.quality import closeness, disparity, neighbours_kept
from benchmarks.shapes import elongation, rises, time_order, two_discs, winding
from gms_core.examples.catalogue import FISH, SHORT_DNA, SHORT_PROTEIN
from gms_core.export.png import thumbnail
from gms_core.mapping.spheres import RADII, relative_sizes, three_spheres
from gms_core.options.choices import METHODS
from gms_core.sequence.categories import Categories

_SIZE = 420
_TOGETHER = 0.1  # the closeness below which two stretches count as overlaid
_SHUFFLES = 19
_WINDING = "the curve's length over its root mean square radius"
_TIME_ORDER = "the correlation of distance in space with distance along the curve"
_DISTANCE = "the Procrustes disparity from the target, where 0 is the same shape"
_CAMERA: dict[str, Any] = {"method": "tsne", "scan_size": 2, "samples": 15_000}


@dataclass(frozen=True)
class Panel:
    heading: str
    picture: bytes
    figure: str


@dataclass(frozen=True)
class Experiment:
    title: str
    claim: str
    measure: str
    panels: Sequence[Panel]
    verdict: str


def experiments() -> Iterator[Experiment]:
    yield _scan_size()
    yield _decay()
    yield _clones()
    yield _stretch()
    yield _reversal()
    yield _duplicates()
    yield _other_alphabets()
    yield _spheres()
    yield _four_embedders()
    yield _flat_sphere()
    yield _evolved_shapes()
    yield _evolved_gene()


def _panel(heading: str, model: gms.Model, figure: float) -> Panel:
    return Panel(
        heading, thumbnail(model, _SIZE), f"{figure:.3g}" if figure >= 0.001 else "< 0.001"
    )


def verdict(holds: bool) -> str:
    return "The claim holds." if holds else "**The claim does not hold.**"


def _scan_size() -> Experiment:
    gene = gms.read(CD8A)
    models = {f"scan size {n}": gms.model(gene, scan_size=n) for n in (3, 6, 12, 24)}
    windings = [winding(model.coords) for model in models.values()]
    return Experiment(
        "Scan size",
        "The curve of the CD8 gene gets simpler and smoother as the scan size grows from 3 to 24.",
        _WINDING,
        list(map(_panel, models, models.values(), windings)),
        verdict(rises(windings[::-1])),
    )


def _decay() -> Experiment:
    gene = gms.read(CD8A)
    models = {f"decay {d}": gms.model(gene, decay=d) for d in (0, 0.02, 0.04, 0.08)}
    orders = [time_order(model.coords) for model in models.values()]
    first, *_, last = (elongation(model.coords) for model in models.values())
    return Experiment(
        "Decay",
        "The same curve stretches as the decay grows from 0 to 0.08.",
        _TIME_ORDER,
        list(map(_panel, models, models.values(), orders)),
        f"{verdict(rises(orders))} The shape goes from {first:.1f} to {last:.1f} times as long "
        "as it is wide.",
    )


def _clones() -> Experiment:
    """The effect is about as small as that of another local minimum, so many sequences decide."""
    (gene,) = gms.read(CD8A)
    variants: dict[str, dict[str, Any]] = {"one copy": {}}
    for decay in (0.15, 1):
        variants[f"3 clones, clone decay {decay}"] = {"clones": 3, "clone_decay": decay}
    records = [gene, *(gms.shuffled(gene, rng=seed) for seed in range(_SHUFFLES))]
    models = [
        [gms.model(record, scan_size=40, **options) for options in variants.values()]
        for record in records
    ]
    windings = np.array([[winding(m.coords[m.curves[0]]) for m in row] for row in models])
    _, his, faster = (windings / windings[:, :1]).mean(axis=0)
    return Experiment(
        "Clones",
        "Several copies that are scanned together give a simpler shape. The scan size is 40.",
        f"{_WINDING}, for the first copy",
        list(map(_panel, variants, models[0], windings[0])),
        f"{verdict(rises([his, 1]))} On average over the gene and {_SHUFFLES} shuffles of it, "
        f"the curve is {his:.0%} as long at his clone decay of 0.15, and {faster:.0%} at 1. Our "
        "formula for clones is reconstructed, and may differ from his.",
    )


def _stretch() -> Experiment:
    models = {f"stretch {s}": gms.model(SHORT_DNA, stretch=s, **_CAMERA) for s in (0, 0.5, 2.5, 10)}
    orders = [time_order(model.coords) for model in models.values()]
    return Experiment(
        "Stretch",
        f"Under the two-node camera and t-SNE, the timestamp draws out the model of `{SHORT_DNA}`.",
        _TIME_ORDER,
        list(map(_panel, models, models.values(), orders)),
        verdict(rises(orders)),
    )


def _reversal() -> Experiment:
    panels, worst = [], 0.0
    for name, sequence, options in (
        ("21 bases", SHORT_DNA, _CAMERA),
        ("CD8A", gms.read(CD8A)[0].sequence, {}),
    ):
        forwards, backwards = (gms.model(s, **options) for s in (sequence, sequence[::-1]))
        differs = disparity(forwards.coords, backwards.coords[::-1])
        panels += [
            Panel(name, thumbnail(forwards, _SIZE), ""),
            _panel("reversed", backwards, differs),
        ]
        worst = max(worst, differs)
    return Experiment(
        "Reversal",
        "A reversed sequence gives the same shape, run the other way.",
        "the Procrustes disparity between the two, from 0 for one shape to 1",
        panels,
        verdict(worst < 0.05),
    )


def _duplicates() -> Experiment:
    panels = [Panel("once", thumbnail(gms.model(SHORT_DNA, stretch=0, **_CAMERA), _SIZE), "")]
    gaps, places = [], np.arange(1, 19, 0.1)
    for heading, unit, apart in (
        ("five times: next copy", SHORT_DNA, 1),
        ("five times: next but one", SHORT_DNA, 2),
        ("20 bases five times: next copy", SHORT_DNA[:20], 1),
    ):
        model = gms.model(unit * 5, stretch=0, **_CAMERA)
        gaps.append(closeness(model.at(places), model.at(places + apart * len(unit)), model.coords))
        panels.append(_panel(heading, model, gaps[-1]))
    in_phase_only = gaps[0] > _TOGETHER > max(gaps[1:])
    return Experiment(
        "Five duplicates",
        "The 21 bases written five times give five overlaid copies of their model.",
        "the median distance between corresponding positions, over that between any two points",
        panels,
        "**The claim holds only in part.** Copies overlay where the scan size divides their "
        "offset. 21 is odd, so neighbouring copies sit in swapped slots and only every second "
        "one overlays."
        if in_phase_only
        else verdict(max(gaps) < _TOGETHER),
    )


def _other_alphabets() -> Experiment:
    models = {
        f"`{SHORT_PROTEIN[:10]}…`": gms.model(SHORT_PROTEIN, **_CAMERA),
        FISH: gms.model(FISH, **_CAMERA),
    }
    fits = [float(gms.fit(model).mean()) for model in models.values()]
    return Experiment(
        "A protein and a text",
        "The same camera models a sequence over any alphabet.",
        "the [fit](method.md#profiles) of the curve to the metric, from 0 to 1",
        list(map(_panel, models, models.values(), fits)),
        verdict(min(fits) > 0.5),
    )


def _spheres() -> Experiment:
    points, sphere = three_spheres()
    labels = {"sphere": Categories(sphere, tuple(f"radius {r}" for r in RADII))}
    table = gms.Table(points, labels=labels)
    solid = gms.model(table, dim=3, max_iter=1)
    maps = {
        "the data": replace(solid, shape=solid.shape.moved(points)),
        "Affinity Embedding": gms.model(table, method="ae"),
        "t-SNE": gms.model(table, method="tsne"),
    }
    sizes = [relative_sizes(model.coords, sphere) for model in maps.values()]
    pieces = [
        min(largest_piece(maps[name].coords[sphere == index]) for index in range(len(RADII)))
        for name in ("Affinity Embedding", "t-SNE")
    ]
    keeps_sizes = rises(sizes[1]) and sizes[1][2] >= 1.8
    panels = [
        Panel(name, thumbnail(model, 2 * _SIZE), " : ".join(f"{s:.2f}" for s in size))
        for (name, model), size in zip(maps.items(), sizes, strict=True)
    ]
    return Experiment(
        "Three spheres",
        "Affinity Embedding keeps three spheres whole and keeps their sizes, which t-SNE ignores.",
        "their root mean square radii on the map",
        panels,
        verdict(keeps_sizes and pieces[0] >= 0.95 and max(sizes[2]) / min(sizes[2]) < 1.25)
        + f" The most broken sphere has {pieces[0]:.1%} in one piece under Affinity Embedding,"
        f" and {pieces[1]:.1%} under t-SNE.",
    )


def _four_embedders() -> Experiment:
    models = {
        choice.title: gms.model(SHORT_DNA, method=method, scan_size=2, stretch=2.5)
        for method, choice in METHODS.items()
    }
    orders = [time_order(model.coords) for model in models.values()]
    return Experiment(
        "Four embedders",
        "Other methods can take the place of t-SNE. These are the 21 bases at stretch 2.5.",
        _TIME_ORDER,
        list(map(_panel, models, models.values(), orders)),
        verdict(min(orders) > 0.5),
    )


def _flat_sphere() -> Experiment:
    points = np.random.default_rng(0).normal(size=(3000, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    heights = Categories(np.arange(len(points)), tuple(f"{y:.3f}" for y in points[:, 1]))
    table = gms.Table(points, labels={"height": heights}, label="height")
    solid = gms.model(table, dim=3, max_iter=1)
    peeled, cut = (gms.model(table, method=method) for method in ("cca", "rpm"))
    joined, in_discs = two_discs(cut.coords)
    kept = neighbours_kept(points, peeled.coords), neighbours_kept(points, cut.coords, period=1)
    panels = (
        ("the data", replace(solid, shape=solid.shape.moved(points)), ""),
        ("CCA", peeled, f"{kept[0]:.2f}"),
        ("RPM", cut, f"{kept[1]:.2f}"),
        ("RPM, joined across its edges", replace(peeled, shape=peeled.shape.moved(joined)), ""),
    )
    return Experiment(
        "A sphere on a plane",
        "CCA peels a sphere open, and RPM cuts it into two discs on a diagonal. Colour is the "
        "height on the sphere.",
        "the share of each point's 10 nearest neighbours that the map keeps",
        [Panel(name, thumbnail(model, 2 * _SIZE), figure) for name, model, figure in panels],
        f"{verdict(min(kept) > 0.75 and in_discs > 0.9)} Two touching discs on a diagonal hold "
        f"{in_discs:.0%} of RPM's points, where an even spread would give 79%. The two halves are "
        "squarish.",
    )


def _evolved_panel(heading: str, best: gms.Evolved) -> Panel:
    return _panel(heading, best.turned(), best.distance)


def _evolved_shapes() -> Experiment:
    found = {name: gms.evolve(name) for name in ("heart", "star", "helix", "trefoil")}
    chance = min(best.scores[0] for best in found.values())
    return Experiment(
        "Evolved shapes",
        "His notes wish for a search that finds a sequence whose model has given properties. "
        "[This one](evolution.md) is ours, and so are these targets for DNA.",
        _DISTANCE,
        list(map(_evolved_panel, found, found.values())),
        f"The random letters that each began with lie at {chance:.2f} or more.",
    )


def _evolved_gene() -> Experiment:
    gene = gms.read(CD8A)
    found = {
        "synonymous codons": gms.evolve("ring", start=gene, synonymous=True),
        "first 200 bases locked": gms.evolve("ring", start=gene, locked=[range(200)]),
        "any change": gms.evolve("ring", start=gene),
    }
    (synonymous, *_), letters = found.values(), np.array(list(gene[0].sequence))
    shares = (np.mean(letters != list(best.sequence)) for best in found.values())
    own = gms.model(gene, **synonymous.options)
    return Experiment(
        "An evolved gene",
        "The CD8 gene evolves toward a ring, with more or less freedom. This too is ours.",
        _DISTANCE,
        [
            _panel("the gene", own, synonymous.goal.score(own)),
            *map(_evolved_panel, found, found.values()),
        ],
        f"They change {', '.join(f'{share:.0%}' for share in shares)} of the bases, in that order.",
    )
