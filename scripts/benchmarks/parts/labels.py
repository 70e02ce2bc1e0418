"""What labels cost: their layout for one view, and each frame of the page while it turns."""

from collections.abc import Iterator

import gms_core as gms
from benchmarks.generated import SEED
from benchmarks.harness import Bench, Row, timed
from benchmarks.islands import with_islands
from benchmarks.tab import open_tab
from gms_core.export.colours import colouring_of
from gms_core.export.labels.label import KINDS
from gms_core.export.labels.layout import lay_out
from gms_core.export.labels.screen import screen_of

_FEATURES, _SPACING = 5000, 1000
_FRAME_SECONDS = 0.004


def rows(bench: Bench) -> Iterator[Row]:
    bases, _ = with_islands(_FEATURES * _SPACING, [50_000] * 10, SEED)
    # One in fifty is an operon, long enough to be named in a view of the whole genome.
    lengths = [30_000 if number % 50 == 0 else 900 for number in range(_FEATURES - 50)] + [900] * 50
    genes = (
        f"g\t.\tgene\t{n * _SPACING + 1}\t{n * _SPACING + length}\t.\t{'+-'[n // 50 % 2]}\t.\t"
        f"ID=gene{n};Name=gene{n}\n"
        for n, length in enumerate(lengths)
    )
    text = f"##gff-version 3\n{''.join(genes)}##FASTA\n>g\n{bases}\n"
    model = gms.model(gms.parse(text))
    colouring, case = colouring_of(model), f"5 Mb with {_FEATURES:,} features"
    seconds, placed = timed(lambda: lay_out(screen_of(model, (1000, 560), 4), colouring))
    yield Row(f"{case}: one layout", "library", seconds, f"{len(placed)} labels")
    with open_tab(bench) as tab:
        tab.do("open", tab.file("annotated.gff", text))
        labelled, count = tab.do("turn")
        tab.do("untick", [title for kind, title in KINDS.items() if kind != "names"])
        bare, _ = tab.do("turn")
    case += ": script time that labels add to a frame"
    yield Row(case, "page", max(labelled - bare, 0), f"{count} texts", goal=_FRAME_SECONDS)
