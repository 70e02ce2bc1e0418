"""The page in Chromium with software WebGL: Run to done, and how quickly it answers the user."""

import gzip
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import gms_core as gms
from benchmarks.harness import Bench, Row, random_sequence
from benchmarks.headline import CD8A
from benchmarks.quality import measure
from gms_core.examples.catalogue import SHORT_DNA
from gms_core.modeling.model import Model
from tooling.browsers import drive
from tooling.build import build

_PUBLISHED, _REPEATS = "Published shape", "Repeats"
_CAMERA: dict[str, int | str] = {"Method": "t-SNE", "Scan size": 2, "Samples": 15_000}
_EXTRAS = {
    "drag": ("a new shape while a slider is dragged", 0.1),
    "hover": ("hover, script time", 0.05),
    "brush": ("brush, script time", 0.05),
    "search": ("search, script time", 0.05),
    "paste": ("longest freeze on pasting it", None),
}


@dataclass(frozen=True)
class Case:
    """`goal` is in U, and `content` is the least that the published shape must score."""

    name: str
    text: str | None
    view: str = _PUBLISHED
    settings: Mapping[str, int | str] = field(default_factory=dict)
    goal: float | None = None
    content: float | None = None
    extras: tuple[str, ...] = ()
    rounds: int = 1


def rows(bench: Bench) -> Iterator[Row]:
    folder = bench.scratch / "page"
    build(folder)
    for case in _cases(bench):
        if case.text is not None:
            yield from _time(case, case.text, folder, bench.unit)


def _cases(bench: Bench) -> Iterator[Case]:
    gene, mycoplasma = CD8A.read_text(), _genome(bench, "mycoplasma")
    yield Case("CD8A, scan size 12", gene, goal=1 / 25, content=0.52, rounds=5)
    yield Case("CD8A, scan size 3", gene, _PUBLISHED, {"Scan size": 3}, 1 / 4, 0.68, rounds=3)
    yield Case("1 kb of DNA", random_sequence("dna", 1000), extras=("drag",), rounds=3)
    yield Case("1,000 residues", random_sequence("protein", 1000), rounds=3)
    yield Case("1,000 characters", random_sequence("text", 1000), rounds=3)
    yield Case("21 bases by t-SNE, 15,000 samples", SHORT_DNA, _PUBLISHED, _CAMERA, 1 / 5, rounds=3)
    long = {"Scan size": 24, "Samples": 100_000}
    yield Case("lambda, scan size 24", _genome(bench, "lambda"), _PUBLISHED, long, 0.6, 0.38)
    longest, pointing = long | {"Samples": 1_000_000}, ("hover", "brush", "search")
    yield Case("Mycoplasma, scan size 24", mycoplasma, _PUBLISHED, longest, 3, 0.38, pointing)
    yield Case("chloroplast, repeats", _genome(bench, "chloroplast"), _REPEATS, goal=1 / 2)
    yield Case("Mycoplasma, repeats", mycoplasma, _REPEATS, goal=1.5)
    yield Case("5 Mb with 50 repeats", _planted(5_000_000), _REPEATS, goal=6, extras=("paste",))


def _genome(bench: Bench, word: str) -> str | None:
    if not (path := bench.genome(word)):
        return None
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def _planted(length: int, copies: int = 50, size: int = 1000) -> str:
    """Random DNA whose second half repeats `copies` pieces of its first."""
    letters = bytearray(random_sequence("dna", length).encode())
    for start in range(0, length // 2, length // 2 // copies):
        letters[length - start - size : length - start] = letters[start : start + size]
    return letters.decode()


def _time(case: Case, text: str, folder: Path, unit: float) -> Iterator[Row]:
    source, saved = folder / "input.txt", folder / "model.gms"
    source.write_text(text, "utf-8")
    plan = {name: getattr(case, name) for name in ("view", "settings", "rounds", "extras")}
    plan |= {"input": str(source), "model": str(saved)}
    figures = json.loads(drive("timing.mjs", (folder / "gms.html").as_uri(), json.dumps(plan)))
    runs = figures["runs"]
    quality, is_met = _judge(gms.load(saved), case.content)
    quality += f"; first run {runs[0]:.2f} s" * (len(runs) > 1)
    goal = case.goal and case.goal * unit
    yield Row(f"{case.name}: Run to done", "page", median(runs), quality, goal, is_met)
    for name in case.extras:
        title, limit = _EXTRAS[name]
        yield Row(f"{case.name}: {title}", "page", figures[name], goal=limit)


def _judge(model: Model, least_content: float | None) -> tuple[str, bool | None]:
    settings = model.settings
    if settings.match == "any":
        return f"{len(model.matches):,} matches", None
    if settings.method == "tsne":
        return f"fit {gms.fit(model).mean():.2f}", None
    found = measure(model.records[0].sequence, model.coords, settings.scan_size, settings.decay)
    is_met = None if least_content is None else found.content >= least_content and found.jump < 0.5
    return str(found), is_met
