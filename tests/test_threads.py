"""Work is shared among threads, and no result depends on how many there are."""

import multiprocessing
import os
import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import gms_core as gms
from benchmarks.clouds import curved_clusters
from benchmarks.generated import random_sequence
from gms_core.threads import lazily_on_threads, on_threads, one_blas_thread, thread_count


@pytest.fixture
def cores(monkeypatch):
    """Pretend to have so many cores."""

    def pretend(count):
        monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(count), raising=False)

    return pretend


def table(rows, columns):
    return gms.Table(curved_clusters(rows, columns)[0])


def with_repeats():
    unit, other = random_sequence("dna", 3000, 1), random_sequence("dna", 900, 2)
    spacers = (random_sequence("dna", 4000, seed) for seed in range(3, 12))
    return "".join(spacer + (unit, other)[n % 2] for n, spacer in enumerate(spacers))


CASES = {
    **{
        f"a wide table by {method}": (table, (1500, 700), {"method": method, "max_iter": 10})
        for method in ("ae", "tsne", "cca", "rpm")
    },
    "a long table": (table, (12_000, 20), {"max_iter": 6}),
    "a long table by RPM": (table, (9000, 5), {"method": "rpm", "max_iter": 20}),
    "a long sequence": (random_sequence, ("dna", 30_000, 1), {"match": "phase"}),
    "a sequence by t-SNE": (random_sequence, ("dna", 3000, 1), {"method": "tsne"}),
    "repeats": (with_repeats, (), {"match": "any"}),
    "composition": (with_repeats, (), {"match": "composition"}),
}


@pytest.mark.parametrize("case", CASES)
def test_a_model_has_the_same_bits_on_any_number_of_threads(case, cores):
    make, arguments, options = CASES[case]
    subject, results = make(*arguments), []
    for count in 1, 2, 3:
        cores(count)
        with threadpool_limits(count):
            model = gms.model(subject, **options)
            results.append(model.coords.tobytes() + gms.fit(model).tobytes())
    assert results[0] == results[1] == results[2]


def test_matches_are_the_same_on_any_number_of_threads(cores):
    """Enough relatives for the search to be thinned, and for each stage to have several pieces."""
    rng, ancestor = np.random.default_rng(0), np.array([*random_sequence("dna", 1500, 1)])
    changed = np.where(rng.random((300, 1500)) < 0.01, "A", ancestor)
    results = []
    for count in 1, 3:
        cores(count)
        found = gms.find_matches(["".join(row) for row in changed], min_identity=0.993)
        results.append([(m.query, m.target, m.score, m.blocks.tolist()) for m in found])
    assert results[0]
    assert results[0] == results[1]


def blas_threads():
    return min(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")


def test_blas_gets_its_threads_back_when_the_last_user_leaves():
    with threadpool_limits(2):
        with one_blas_thread:
            with pytest.raises(ZeroDivisionError), one_blas_thread:
                raise ZeroDivisionError
            assert blas_threads() == 1
        assert blas_threads() == 2


def meet(_=None):
    """Ends only if two pieces run at the same time."""
    barrier = threading.Barrier(2, timeout=30)
    return sorted(on_threads(lambda _: barrier.wait(), range(2)))


def test_pieces_run_side_by_side_and_come_back_in_order(cores):
    cores(2)
    assert meet() == [0, 1]
    assert on_threads(lambda n: on_threads(abs, [-n, n]), range(50)) == [[n, n] for n in range(50)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own(cores):
    cores(2)
    meet()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(meet) == [0, 1]


def test_an_error_on_another_thread_is_raised_under_the_callers_rules(cores):
    cores(2)
    barrier, caller = threading.Barrier(2, timeout=30), threading.current_thread()

    def divide(_):
        barrier.wait()
        return np.ones(1) / (threading.current_thread() is caller)

    with np.errstate(divide="raise"), pytest.raises(FloatingPointError):
        on_threads(divide, range(2))


def test_lazy_work_runs_only_a_little_ahead(cores):
    cores(2)
    done = []
    results = lazily_on_threads(lambda n: done.append(n) or n, range(1000))
    assert next(results) == 0
    assert len(done) < 50
    assert list(results) == list(range(1, 1000))


@pytest.mark.parametrize(("limit", "count"), [("1", 1), ("12", 12), ("99", 16), ("0", 8), ("x", 8)])
def test_the_environment_sets_the_number_of_threads(limit, count, cores, monkeypatch):
    cores(16)
    monkeypatch.setenv("OMP_NUM_THREADS", limit)
    assert thread_count() == count
