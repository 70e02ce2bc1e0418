"""Lays the experiments out as a page of the docs."""

import io
import shutil
import textwrap
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from benchmarks.experiments import experiments
from benchmarks.sheets import sheet_experiments

_INTRODUCTION = """\
# Gallery

These are the experiments in James X. Li's notes on the [method](method.md), run again, and then
some of ours. `scripts/gallery` writes this page, with its pictures, figures and verdicts. The
page's list of examples has most of them. Colour runs along the sequence.

His CD8 gene had 744 bases and no accession; ours is the 708-base coding sequence of human CD8A.
"""


def write_gallery(docs: Path) -> None:
    folder = docs / "images" / "gallery"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    sections = [_INTRODUCTION]
    for experiment in (*experiments(), *sheet_experiments()):
        panels, stem = experiment.panels, experiment.title.lower().replace(" ", "-")
        links = []
        for number, panel in enumerate(panels, 1):
            name = f"{stem}-{number}.webp"
            Image.open(io.BytesIO(panel.picture)).save(folder / name, quality=88)
            links.append(f"![{panel.heading}](images/gallery/{name})")
        lines = [
            f"## {experiment.title}\n",
            textwrap.fill(f"{experiment.claim} The figure is {experiment.measure}.", 100) + "\n",
            _row(panel.heading for panel in panels),
            _row(":---:" for _ in panels),
            _row(links),
            _row(panel.figure for panel in panels) + "\n",
            textwrap.fill(experiment.verdict, 100) + "\n",
        ]
        sections.append("\n".join(lines))
    (docs / "gallery.md").write_text("\n".join(sections), encoding="utf-8")


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
