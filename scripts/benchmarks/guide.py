"""The pictures of the guides and the README, each at default settings."""

import io
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import gms_core as gms
from benchmarks.generated import random_sequence
from benchmarks.islands import species
from gms_core.examples.haplotypes import simulated_haplotypes
from gms_core.mapping.spheres import three_spheres_table
from gms_core.sequence.strands import reverse_complement
from tooling.paths import PACKAGE

_CHORUS = "so haul away and sing it out, the tide will turn, the wind come about"
_VERSES = (
    "we left the quay at break of day with forty casks of oil and rye",
    "by noon a fog had hid the coast, no gull nor bell could guide us by, and every man "
    "aboard had sworn he knew this water like his hand, yet none could say where north had gone",
    "three nights we drifted, cold and blind, while cook burned all our oars for heat, "
    "then started on the captain's chair",
    "till morning showed our own front door, not half a mile up Harbour Street",
)
_STRIP = "repeats", "haplotypes", "genome"


def write_pictures(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    examples = PACKAGE / "examples"
    song = gms.parse("\n".join(f"{verse}\n{_CHORUS}" for verse in _VERSES), unit="word")
    figures: dict[str, tuple[Any, dict[str, Any]]] = {
        "gene": (gms.read(examples / "cd8a_human_cds.fasta"), {}),
        "repeats": (_three_repeats(), {"title": "Three kinds of repeat, simulated"}),
        "haplotypes": (gms.parse(simulated_haplotypes()), {"title": "24 simulated haplotypes"}),
        "genome": (_three_islands(), {"title": "A simulated genome with three islands"}),
        "text": (song, {"title": "A song with a chorus", "labels": {"16-30": "Chorus"}}),
        "table": (gms.read_table(io.StringIO(three_spheres_table())), {"title": "Three spheres"}),
        "figure": (gms.read(examples / "ubc_human_protein.fasta"), {"beside": "dotplot"}),
    }
    models = {name: gms.model(source) for name, (source, _) in figures.items()}
    for name, (_, options) in figures.items():
        _picture(models[name], **options).save(folder / f"{name}.webp", quality=88)
    panels = [_picture(models[name], size="120x105", **figures[name][1]) for name in _STRIP]
    Image.fromarray(np.hstack([np.asarray(panel) for panel in panels])).save(
        folder / "strip.webp", quality=88
    )


def _picture(model: gms.Model, **options: Any) -> Image.Image:
    with tempfile.TemporaryDirectory() as scratch:
        model.save(path := Path(scratch) / "figure.png", resolution=150, **options)
        return Image.open(path).convert("RGB")


def _three_repeats() -> list[gms.Record]:
    """A direct, an inverted and a tandem repeat, with random bases between."""
    sizes = 800, 900, 300, *[600, 2000] * 3, 600
    direct, arm, unit, *between = (random_sequence("dna", n, seed) for seed, n in enumerate(sizes))
    parts = direct, direct, arm, reverse_complement(arm), unit * 5, ""
    return gms.parse("".join(gap + part for gap, part in zip(between, parts, strict=False)))


def _three_islands() -> list[gms.Record]:
    """The first and the last are from one donor."""
    rng = np.random.default_rng(1)
    host, donor, other = (species(rng, length) for length in (400_000, 24_000, 10_000))
    parts = host[:90_000], donor[:12_000], host[90_000:190_000], other, host[190_000:310_000]
    return gms.parse("".join([*parts, donor[12_000:], host[310_000:]]))
