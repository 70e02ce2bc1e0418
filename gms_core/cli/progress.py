"""A progress bar for work that is stepped, shown only on a terminal."""

import sys
from typing import Any

from gms_core.stepping import Stepping

_QUIET_SECONDS = 0.1


def run_with_progress(work: Stepping[Any], label: str) -> None:
    """Advance `work` until it is done. Work that ends at once shows no bar."""
    work.advance(_QUIET_SECONDS)
    if work.done or not sys.stderr.isatty():
        work.finish()
        return
    from tqdm import tqdm  # its import takes longer than a gene's whole fold

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1.0, desc=label, bar_format=layout, leave=False) as bar:
        while not work.done:
            work.advance(0.1)
            bar.update(work.progress - bar.n)
