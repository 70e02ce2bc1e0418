"""Build products kept under a digest of their inputs. Several builds may share them at once."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tooling.paths import CACHE, ROOT

# A superseded product is kept this long, in case another build is still reading it.
_GRACE_SECONDS = 600


def digest(inputs: Iterable[Path]) -> str:
    """A short hash of the names and contents of files in the repository."""
    state = hashlib.sha256()
    for path in sorted(inputs):
        state.update(path.relative_to(ROOT).as_posix().encode() + b"\0" + path.read_bytes())
    return state.hexdigest()[:16]


def cached(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these inputs."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    if not folder.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise another build got there first
                    raise
    folder.touch()
    for other in CACHE.glob(f"{name}-*"):
        with suppress(FileNotFoundError):  # another build is clearing it too
            if time.time() - other.stat().st_mtime > _GRACE_SECONDS:
                shutil.rmtree(other)
    return folder


def files_under(folder: Path) -> list[Path]:
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return sorted(path for path in paths if path.is_file())
