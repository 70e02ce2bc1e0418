"""Tandem arrays beside Tandem Repeats Finder: time, and how many of its calls are matched."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gms_core as gms
from benchmarks.harness import Bench, Row, timed
from benchmarks.planted import mutate, random_bases, spell
from gms_core import Record

_TRF_OPTIONS = ["2", "7", "7", "80", "10", "50", "2000", "-h", "-ngs"]  # those that it recommends
_LEAST_SCORE = 100
_LIKE = 0.03  # indels blur a period by about this share
_PERIODS = (2, 3, 4, 5, 6, 9, 13, 21, 34, 55, 89, 171, 340)


class Call(NamedTuple):
    start: int
    end: int
    period: int


def rows(bench: Bench) -> Iterator[Row]:
    if not shutil.which("trf"):
        print("Skipped: the tandem arrays, since trf is not installed.")
        return
    for changed, indels in (0, 0), (0.04, 0.01), (0.08, 0.02), (0.1, 0.05), (0.2, 0), (0.1, 0.1):
        case = f"arrays with {changed:.0%} substitutions and {indels:.0%} indels"
        bases, planted = seeded_arrays(changed, indels)
        yield from _compare(bench, case, Record(bases, "dna"), planted)
    for word in ("chloroplast", "mycoplasma", "DXZ1"):
        if path := bench.genome(word):
            yield from _compare(bench, word, gms.read(path)[0])


def seeded_arrays(changed: float, indels: float, seed: int = 0) -> tuple[str, list[Call]]:
    """Four arrays of each period, of 3 to 60 copies and at least 60 bases, in random DNA."""
    rng = np.random.default_rng(seed)
    parts, planted = [], []
    for period in rng.permutation(_PERIODS * 4):
        length = max(round(period * 3 * 20 ** rng.random()), rng.integers(60, 300))
        unit = random_bases(rng, period)
        array = mutate(rng, np.resize(unit, length), changed, indels)
        parts += [random_bases(rng, 2000), array]
        end = sum(map(len, parts))
        planted.append(Call(end - len(array), end, (spell(unit) * 2).find(spell(unit), 1)))
    return spell(np.concatenate(parts)), planted


def _compare(
    bench: Bench, case: str, record: Record, planted: Sequence[Call] = ()
) -> Iterator[Row]:
    fasta = bench.scratch / "arrays.fasta"
    fasta.write_text(f">arrays\n{record.sequence}\n")
    peer_seconds, calls = timed(partial(_trf, fasta))
    seconds, matches = timed(partial(gms.find_matches, record))
    arrays = [Call(m.query.start, m.target.end, m.period) for m in matches if m.period]
    covered, same, dividing = _agreement(calls, arrays, len(record))
    quality = f"{covered:.1%} of TRF's bases, {same:.1%} with its period, "
    quality += f"{dividing:.1%} with that or a divisor"
    ours, theirs = (
        f"; {_agreement(planted, found, len(record))[1]:.1%} of those planted" if planted else ""
        for found in (arrays, calls)
    )
    yield Row(f"{case}: GMS", "library", seconds, quality + ours, peer_seconds / 2, same >= 0.95)
    yield Row(f"{case}: TRF", "peer", peer_seconds, f"{len(calls)} calls{theirs}")


def _trf(fasta: Path) -> list[Call]:
    output = subprocess.run(["trf", fasta, *_TRF_OPTIONS], capture_output=True, text=True).stdout
    table = [line.split() for line in output.splitlines() if not line.startswith("@")]
    return [Call(int(f[0]) - 1, int(f[1]), int(f[2])) for f in table if int(f[7]) >= _LEAST_SCORE]


def _agreement(calls: Sequence[Call], arrays: Sequence[Call], length: int) -> list[float]:
    """The shares of the called bases in any array, in one of a period called there, and in one
    whose period divides that. TRF often calls a multiple of the true period.
    """
    called, covered, same, dividing = np.zeros((4, length), bool)
    for call in calls:
        called[call.start : call.end] = True
        for start, end, period in arrays:
            shared = slice(max(start, call.start), min(end, call.end))
            covered[shared] = True
            same[shared] |= abs(period - call.period) <= _LIKE * call.period
            multiple = period * round(call.period / period)
            dividing[shared] |= abs(multiple - call.period) <= _LIKE * call.period
    return [float(marks[called].mean()) for marks in (covered, same, dividing)]
