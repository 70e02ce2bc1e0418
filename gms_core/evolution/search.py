"""The search: annealed founders, and then generations that each keep their best child."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from gms_core.arrays import Rng
from gms_core.errors import InputError
from gms_core.evolution.breeding import Candidate, folded, founder, mutant, nudged
from gms_core.evolution.genome import Genome, genome_of, random_genome
from gms_core.evolution.goals import Line, goal_of
from gms_core.evolution.plan import check_length, length_for, trials_for
from gms_core.evolution.result import Evolved
from gms_core.options.option import Option
from gms_core.options.settings import checked
from gms_core.reading.read import as_records
from gms_core.sequence.record import Alphabet, Record, check_reading
from gms_core.stepping import Stepping

GENERATIONS = 30
_BROOD = 8
# Children with blind changes. They seldom help toward a line, but a function may read the letters.
_MUTANTS_FOR_LINE, _MUTANTS_FOR_FUNCTION = 1, 3
# Above this distance the fold may have a crossing the wrong way round, which small changes seldom
# undo. Each generation then has a new founder too.
_STUCK = 0.06
_CHOSEN = "scan_size", "decay", "amplifier"
_COUNT = Option(default=None, kind=int, label="", help="", bounds=(1, 100_000))

_Birth: TypeAlias = Callable[[], Candidate]
_Map: TypeAlias = Callable[[Callable[[_Birth], Candidate], Sequence[_Birth]], Iterable[Candidate]]


class Evolution(Stepping[Evolved]):
    """An evolution in the making, with the arguments of `evolve`. A step is one candidate.

    `state` is the best so far, and `outcome` finishes the search.
    """

    def __init__(
        self,
        target: Any,
        *,
        alphabet: Alphabet | None = None,
        length: int | None = None,
        scan_size: int | None = None,
        decay: float | None = None,
        amplifier: str | None = None,
        start: Any = None,
        locked: Iterable[int | range] = (),
        synonymous: bool = False,
        generations: int = GENERATIONS,
        rng: "int | np.random.Generator | None" = 0,
        jobs: int | None = None,
    ) -> None:
        given = checked({"scan_size": scan_size, "decay": decay, "amplifier": amplifier})
        self._seed = checked({"rng": rng}).get("rng", 0)
        self._generations = _COUNT.check("generations", generations)
        self._jobs = None if jobs is None else _COUNT.check("jobs", jobs)
        length = None if length is None else _COUNT.check("length", length)
        self.goal = goal_of(target)
        self._line = self.goal if isinstance(self.goal, Line) else None
        self._has_start = start is not None
        if self._has_start:
            self.genome = genome_of(_start_of(start, alphabet, length), locked, synonymous)
        elif synonymous or np.size(np.array(locked, object)):
            raise InputError("Locks and synonymous codons need a sequence to start from. Give one.")
        else:
            self.genome = self._random_genome(alphabet, length or length_for(self.goal, given))
        self._trials = trials_for(self.goal, self.genome, given)
        self._origin = self.genome.first, self._trials[0].options
        self._earlier: Sequence[float] = ()
        super().__init__(self._evolve())

    def restore(self, sequence: str, options: Mapping[str, Any], scores: Sequence[float]) -> None:
        """Before the first step: go on from a result that the same arguments gave."""
        given = checked({name: options.get(name) for name in _CHOSEN})
        trial, *_ = trials_for(self.goal, self.genome, given)
        self._origin, self._earlier = (self.genome.read(sequence), trial.options), scores[:-1]

    def _random_genome(self, alphabet: Alphabet | None, length: int) -> Genome:
        original = self._line.original if self._line else None
        alphabet = alphabet or (original["alphabet"] if original else "dna")
        check_reading(alphabet, "character")
        check_length(length)
        return random_genome(alphabet, length, np.random.default_rng(self._seed))

    def _evolve(self) -> Iterator[tuple[float, Evolved]]:
        best = folded(self.genome, *self._origin)
        scores = [*self._earlier, self.goal.score(best.model)]
        yield 0, self._evolved(best, scores)
        with _mapping(self._jobs, len(self._trials)) as run_all:
            for passed in range(self._generations):
                # A search that was restored within its first generation may have missed founders.
                is_first = passed == 0 and len(scores) <= 2
                births = self._founders() if is_first else self._births(best, scores)
                scores.append(scores[-1])
                # Children are judged in their own order, whichever core finishes first.
                for done, child in enumerate(run_all(_give_birth, births), 1):
                    if (score := self.goal.score(child.model)) < scores[-1]:
                        best, scores[-1] = child, score
                    progress = (passed + done / len(births)) / self._generations
                    yield progress, self._evolved(best, scores)

    def _births(self, best: Candidate, scores: list[float]) -> list[_Birth]:
        generation = len(scores)
        births = self._brood(best, generation)
        if self._line and not self._has_start and scores[-1] > _STUCK:
            births[0] = self._founder(generation % len(self._trials), self._rng(generation, 0))
        return births

    def _founders(self) -> list[_Birth]:
        return [self._founder(index, self._rng(1, index)) for index in range(len(self._trials))]

    def _founder(self, trial: int, rng: Rng) -> _Birth:
        options, radius = self._trials[trial]
        return partial(founder, self.genome, options, self._line, radius, not self._has_start, rng)

    def _brood(self, parent: Candidate, generation: int) -> list[_Birth]:
        mutants = _MUTANTS_FOR_LINE if self._line else _MUTANTS_FOR_FUNCTION
        return [
            partial(mutant, self.genome, parent, self._rng(generation, index))
            if index < mutants
            else partial(nudged, self.genome, parent, self._line, self._rng(generation, index))
            for index in range(_BROOD)
        ]

    def _rng(self, generation: int, index: int) -> Rng:
        return np.random.default_rng([self._seed, generation, index])

    def _evolved(self, best: Candidate, scores: list[float]) -> Evolved:
        options = {**best.options, "alphabet": self.genome.alphabet}
        return Evolved(best.model, options, tuple(scores), self.goal)


def evolve(target: Any, **options: Any) -> Evolved:
    """Find a sequence whose published shape is near `target`.

    Parameters
    ----------
    target
        A name such as "trefoil" or "compact", (N, 2) or (N, 3) points in order along a line, a
        `Model`, a `Record`, the path of a file with any of these, or a function of a model that
        gives a number to lower.
    alphabet, length, scan_size, decay, amplifier
        Chosen to suit the target unless they are given.
    start, locked, synonymous
        A sequence to begin with, its 0-based positions or ranges that must stay, and whether only
        changes that keep its translation are allowed.
    generations, rng, jobs
        The seed `rng` fixes the result, whatever the number of processes. The default is all cores.

    >>> best = evolve("ring", generations=2, jobs=1)
    >>> best.distance < 0.1, best.options["match"]
    (True, 'phase')
    """
    return Evolution(target, **options).outcome()


def _start_of(start: Any, alphabet: Alphabet | None, length: int | None) -> Record:
    first, *others = as_records(start, alphabet=alphabet)
    if others or first.unit != "character":
        raise InputError("Evolution starts from one sequence, read by character. Choose one.")
    # The result has to read back as it is written, and reading drops the case.
    first = replace(first, sequence=first.sequence.upper())
    if length not in (None, len(first)):
        raise InputError(f"The start has {len(first):,} symbols. Leave the length out.")
    check_length(len(first))
    return first


def _give_birth(birth: _Birth) -> Candidate:
    return birth()


@contextmanager
def _mapping(jobs: int | None, most: int) -> Iterator[_Map]:
    """`map`, on up to `most` processes where there can be any."""
    if jobs != 1 and sys.platform != "emscripten":
        from gms_core.workers import cpu_count, may_start_workers, start_workers

        if (count := min(jobs or cpu_count(), most)) > 1 and may_start_workers():
            with start_workers(count) as workers:
                yield workers.map
            return
    yield map
