"""`gms batch`: one model and curvature profile for each record, gene or window."""

import argparse
import io
import sys
from collections.abc import Callable
from itertools import product
from pathlib import Path

from tqdm import tqdm

from gms_core.batch.items import Unusable
from gms_core.batch.progress import Batch
from gms_core.batch.reports import REPORTS
from gms_core.batch.run import run_batch
from gms_core.cli.inputs import add_input_arguments, source_of
from gms_core.cli.outputs import refuse_input
from gms_core.cli.settings import add_settings_arguments, options_of
from gms_core.cli.streams import standard_input
from gms_core.reading.source import Source
from gms_core.writing.safe import printable

_FAULTS_SHOWN = 20


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        required=True,
        metavar="DIR",
        help="run again to finish what is missing; may be repeated",
    )
    group = parser.add_argument_group("batch")
    group.add_argument(
        "--reference",
        metavar="FILE",
        help="model each record jointly with this one, by default under --match phase",
    )
    group.add_argument("--cds", action="store_true", help="model each annotated coding sequence")
    group.add_argument("--window", type=int, metavar="N", help="model windows of N symbols")
    group.add_argument("--step", type=int, metavar="N", help="between windows; default: no overlap")
    group.add_argument(
        "--formats",
        type=lambda names: names.split(","),
        default=(),
        metavar="EXT,...",
        help="write each model in these formats too, such as tsv,html",
    )
    group.add_argument("-j", "--jobs", type=int, metavar="N", help="processes; default: all cores")
    group.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    folders = list(dict.fromkeys(arguments.output))
    inputs = [*arguments.files, *filter(None, [arguments.reference])]
    for folder, report in product(folders, REPORTS):
        refuse_input(str(Path(folder, report)), inputs)
    if len(folders) == 1 or "-" not in inputs:
        return max([_fill(folder, arguments, source_of) for folder in folders])
    data = standard_input().read()  # it can be read only once

    def source(file: str) -> Source:
        return io.BytesIO(data) if file == "-" else file

    return max([_fill(folder, arguments, source) for folder in folders])


def _fill(folder: str, arguments: argparse.Namespace, source: Callable[[str], Source]) -> int:
    options = options_of(arguments)
    with tqdm(desc="Modelling", unit=" records", leave=False, disable=None) as bar:

        def show(batch: Batch, fault: Unusable | None) -> None:
            bar.update()
            if fault and fault.status == "failed" and batch.failed <= _FAULTS_SHOWN:
                bar.write(printable(f"Failed: {fault.id or 'input'}: {fault.message}"), sys.stderr)

        try:
            batch = run_batch(
                [source(file) for file in arguments.files],
                folder,
                reference=arguments.reference and source(arguments.reference),
                cds=arguments.cds,
                window=arguments.window,
                step=arguments.step,
                formats=arguments.formats,
                jobs=arguments.jobs,
                scheduler=arguments.scheduler,
                alphabet=arguments.alphabet,
                unit=arguments.unit,
                keep_case=arguments.keep_case,
                encoding=arguments.encoding,
                progress=show,
                **options,
            )
        except KeyboardInterrupt:
            bar.write("Stopped. Run the same command again to finish the rest.", sys.stderr)
            raise
    print(_closing_words(batch), file=sys.stderr)
    return 1 if batch.failed else 0


def _closing_words(batch: Batch) -> str:
    further = {
        "already done": batch.reused,
        "skipped": batch.skipped,
        "failed (see summary.tsv)": batch.failed,
        "from other input kept but not listed": batch.unlisted,
    }
    counts = [
        f"{batch.modelled:,} modelled",
        *(f"{n:,} {what}" for what, n in further.items() if n),
    ]
    return printable(f"{', '.join(counts)}. Open {batch.folder / 'index.html'}")
