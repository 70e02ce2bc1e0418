import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest

import gms_core as gms
from gms_core.batch.dispatch import run_jobs
from gms_core.batch.local import LocalPool
from gms_core.batch.run import run_batch
from gms_core.batch.task import Recipe, Result
from gms_core.cli.main import main

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send POSIX signals")
COUNT = 24


@pytest.fixture(scope="module")
def fasta(tmp_path_factory, genes):
    path = tmp_path_factory.mktemp("pools") / "genes.fasta"
    path.write_text(genes(COUNT))
    return path


@pytest.fixture(scope="module")
def expected(fasta, contents):
    """The files of a run that nothing disturbed."""
    run_batch(fasta, fasta.with_name("undisturbed"), jobs=2)
    return contents(fasta.with_name("undisturbed"))


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("interrupt", [True, False], ids=["Ctrl-C", "kill"])
def test_a_stopped_run_is_finished_by_the_next(
    fasta, expected, tmp_path, contents, until, interrupt
):
    command = [sys.executable, "-m", "gms_core", "batch", fasta, "-o", tmp_path, "-j", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as run:
        until(lambda: len(list(tmp_path.glob("models/*.png"))) >= 3)
        workers = psutil.Process(run.pid).children()
        if interrupt:
            os.killpg(run.pid, signal.SIGINT)
        else:
            run.kill()
        words = run.communicate()[1]
    if interrupt:
        assert (run.returncode, words.count("\n")) == (130, 1)
    until(lambda: all(map(is_gone, workers)))
    batch = run_batch(fasta, tmp_path, jobs=2)
    assert 2 <= batch.reused < COUNT
    assert contents(tmp_path) == expected


def test_a_killed_worker_loses_no_record(fasta, expected, tmp_path, contents):
    before = set(multiprocessing.active_children())

    def kill_one(batch, _):
        if batch.modelled == 3:
            os.kill((set(multiprocessing.active_children()) - before).pop().pid, signal.SIGKILL)

    assert run_batch(fasta, tmp_path, jobs=2, progress=kill_one).modelled == COUNT
    assert contents(tmp_path) == expected


def test_a_record_that_kills_its_worker_fails_alone():
    class Fatal:
        def __reduce__(self):
            return os._exit, (1,)

    record = gms.Record("ACGTTGCATGCAAC", "dna")
    jobs = [("before", record), ("fatal", Fatal()), ("after", record)]
    with closing(LocalPool(1)) as pool:
        outcomes = dict(run_jobs(pool, jobs, Recipe({}, None, ())))
    assert "worker died" in outcomes.pop("fatal")
    assert [type(outcome) for outcome in outcomes.values()] == [Result, Result]


def test_a_cluster_gives_the_same_files_and_outlives_a_worker(fasta, expected, tmp_path, contents):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        dashboard_address=None,
        local_directory=tmp_path / "dask",
    ) as cluster:
        victim = cluster.workers[0].pid

        def kill_one(batch, _):
            if batch.modelled == 3:
                os.kill(victim, signal.SIGKILL)

        out = tmp_path / "out"
        batch = run_batch(fasta, out, scheduler=cluster.scheduler_address, progress=kill_one)
        assert not psutil.pid_exists(victim) or is_gone(psutil.Process(victim))
    assert batch.modelled == COUNT
    assert contents(out) == expected


def test_without_dask_the_message_names_the_extra(fasta, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["batch", str(fasta), "-o", str(tmp_path), "--scheduler", "unused"]) == 2
    assert "[cluster]" in capsys.readouterr().err


@pytest.mark.parametrize(("version", "words"), [(None, "cannot load GMS"), ("0.0", "has GMS 0.0")])
def test_a_worker_without_this_gms_is_named_before_any_work(fasta, tmp_path, version, words):
    from distributed import Client, LocalCluster

    def spoil():
        if version:
            import gms_core.batch.task

            gms_core.batch.task.__version__ = version
        else:
            sys.modules["gms_core"] = None

    with LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        dashboard_address=None,
        local_directory=tmp_path / "dask",
    ) as cluster:
        with Client(cluster) as client:
            client.run(spoil)
        with pytest.raises(gms.InputError, match=f"worker at tcp://127.0.0.1:.* {words}"):
            run_batch(fasta, tmp_path / "out", scheduler=cluster.scheduler_address)
    assert not (tmp_path / "out").exists()


def test_a_worker_without_gms_that_joins_late_is_named_too(fasta, tmp_path, caplog):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        dashboard_address=None,
        local_directory=tmp_path / "dask",
        preload=["import sys; sys.modules['gms_core'] = None"],
    ) as cluster:

        def records():  # they are read after the first check
            cluster.scale(1)
            yield from gms.read(fasta)

        with pytest.raises(gms.InputError, match="cannot load GMS"):
            run_batch(records(), tmp_path / "out", scheduler=cluster.scheduler_address)
    assert "has no worker" in caplog.text
