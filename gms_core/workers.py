"""Worker processes on this machine's cores. The browser has none, and never imports this."""

import os
import shutil
import signal
import threading
import time
from concurrent.futures import Executor
from multiprocessing import current_process

from joblib import cpu_count as cpu_count
from joblib.externals.loky import ProcessPoolExecutor

_BLAS = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "BLIS_NUM", "VECLIB_MAXIMUM")
# glibc would hand each record's arrays back to the system, and fetching the pages again for the
# next takes a sixth of the time. With these it keeps up to 64 MB.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(64 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}


def may_start_workers() -> bool:
    """A daemon, such as a worker of a multiprocessing pool, is allowed no children."""
    return not current_process().daemon


def start_workers(count: int, spool: str | None = None) -> Executor:
    """joblib's processes, each with one BLAS thread, so that any number gives equal bits.

    They remove the folder `spool` if their parent is killed.
    """
    executor: Executor = ProcessPoolExecutor(
        count,
        initializer=_start_worker,
        initargs=(os.getpid(), spool),
        env={f"{name}_THREADS": "1" for name in _BLAS} | _KEEP_MEMORY,
    )
    return executor


def _start_worker(parent: int, spool: str | None) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        if spool:
            shutil.rmtree(spool, ignore_errors=True)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's number
        threading.Thread(target=watch, daemon=True).start()
