"""The page in Chromium with software WebGL: Run to done, and how quickly it answers the hand."""

import gzip
from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import median

from benchmarks import files
from benchmarks.clouds import curved_clusters
from benchmarks.folds import score
from benchmarks.generated import INPUTS, SEED
from benchmarks.harness import Bench, Row
from benchmarks.headline import CD8A
from benchmarks.loci import haplotypes
from benchmarks.planted import plant
from benchmarks.quality import measure
from benchmarks.tab import PUBLISHED, REPEATS, Tab, open_tab
from gms_core.examples.catalogue import SHORT_DNA

_ROUNDS, _ROUNDS_SECONDS = 5, 0.6
_RESPONSE_SECONDS = 0.05

Settings = Mapping[str, object]

_GENERATED: list[tuple[int, str, str, Settings]] = [
    (20, "bases", PUBLISHED, {}),
    (1000, "bases", PUBLISHED, {}),
    (1000, "residues", PUBLISHED, {}),
    (1000, "characters", PUBLISHED, {}),
    (300, "bases", PUBLISHED, {"Scan size": 2}),
    (50_000, "bases", PUBLISHED, {"Scan size": 1000}),
    (1000, "bases", PUBLISHED, {"Decay": 0}),
    (1000, "bases", PUBLISHED, {"Decay": 1}),
    (1000, "bases of a satellite", PUBLISHED, {}),
    (10_000, "bases of a satellite", REPEATS, {}),
    (10, "related genes", REPEATS, {}),
]


def rows(bench: Bench) -> Iterator[Row]:
    with open_tab(bench) as tab:
        yield from _named(tab, bench)
        yield from _planted(tab, bench.unit)
        for count, noun, view, settings in _GENERATED:
            words = "".join(f", {name.lower()} {value}" for name, value in settings.items())
            case = f"{count:,} {noun}{words}" + ", repeats" * (view == REPEATS)
            small, large = (INPUTS[noun](size) for size in (count, 10 * count))
            row = _fold(tab, case, small, view, settings)
            yield replace(row, growth=tab.fold(large, view, settings) / row.seconds)
        tab.fold(INPUTS["bases"](1000), PUBLISHED, {})
        yield Row("1 kb: a new shape while a slider is dragged", "page", tab.do("drag"), goal=0.1)
        yield from _sweep_and_map(tab, bench.unit)


def _sweep_and_map(tab: Tab, unit: float) -> Iterator[Row]:
    tab.fold(INPUTS["bases"](1000), PUBLISHED, {})
    yield Row("1 kb: a Sweep of scan size", "page", tab.peek("Sweep"), goal=unit / 3)
    tab.do("read", tab.file("map.csv", files.csv(curved_clusters(500, 10, SEED)[0])))
    yield Row("a map of 500 rows of 10: Run to done", "page", tab.run(), goal=unit / 10)


def _named(tab: Tab, bench: Bench) -> Iterator[Row]:
    """The cases with a goal in U. Some have a least content too."""
    cd8a, mycoplasma = CD8A.read_text(), _genome(bench, "mycoplasma")
    locus = "".join(f">h{i}\n{bases}\n" for i, bases in enumerate(haplotypes(90)[0]))
    camera = {"Method": "t-SNE", "Scan size": 2, "Samples": 15_000}
    long, longest = ({"Scan size": 24, "Samples": samples} for samples in (100_000, 1_000_000))
    cases: list[tuple[str, str | None, str, Settings, float, float | None]] = [
        ("CD8A, scan size 12", cd8a, PUBLISHED, {}, 1 / 25, 0.52),
        ("CD8A, scan size 3", cd8a, PUBLISHED, {"Scan size": 3}, 1 / 4, 0.68),
        ("21 bases by t-SNE, 15,000 samples", SHORT_DNA, PUBLISHED, camera, 1 / 5, None),
        ("lambda, scan size 24", _genome(bench, "lambda"), PUBLISHED, long, 0.6, 0.38),
        ("chloroplast, repeats", _genome(bench, "chloroplast"), REPEATS, {}, 1 / 2, None),
        ("90 simulated haplotypes, repeats", locus, REPEATS, {}, 1, None),
        ("C4 haplotypes, repeats", _genome(bench, "C4"), REPEATS, {}, 1, None),
        ("Mycoplasma, repeats", mycoplasma, REPEATS, {}, 1.5, None),
        ("Mycoplasma, scan size 24", mycoplasma, PUBLISHED, longest, 1, 0.38),
    ]
    for case, text, view, settings, goal, content in cases:
        if text:
            yield replace(_fold(tab, case, text, view, settings, content), goal=goal * bench.unit)
    for step in ("hover", "brush", "search") if mycoplasma else ():
        case = f"Mycoplasma, scan size 24: {step}, script time"
        yield Row(case, "page", tab.do(step), goal=_RESPONSE_SECONDS)


def _planted(tab: Tab, unit: float) -> Iterator[Row]:
    shorter, longer = (
        _fold(tab, f"{size} with {count} repeats", plant(100_000 * count, count, SEED)[0], REPEATS)
        for size, count in (("500 kb", 5), ("5 Mb", 50))
    )
    yield replace(shorter, growth=longer.seconds / shorter.seconds)
    yield replace(longer, goal=6 * unit)
    yield Row("5 Mb: longest freeze on pasting it", "page", tab.do("paste", tab.entered))


def _genome(bench: Bench, word: str) -> str | None:
    if not (path := bench.genome(word)):
        return None
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def _fold(
    tab: Tab,
    case: str,
    text: str,
    view: str,
    settings: Settings | None = None,
    least_content: float | None = None,
) -> Row:
    runs = [tab.fold(text, view, settings or {})]
    while len(runs) < _ROUNDS and sum(runs) < _ROUNDS_SECONDS:
        runs.append(tab.run())
    folded = tab.do("untilEndOf", "runs.run")
    model = tab.model()
    quality = score(model) + f"; first run {runs[0]:.2f} s" * (len(runs) > 1)
    quality += f"; shape finished at {folded:.2f} s" * (len(runs) == 1)
    row = Row(f"{case}: Run to done", "page", median(runs), quality)
    if least_content is None:
        return row
    sequence, used = model.records[0].sequence, model.settings
    found = measure(sequence, model.coords, used.scan_size, used.decay)
    return replace(row, meets_quality=found.content >= least_content and found.jump < 0.5)
