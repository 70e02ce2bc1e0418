"""The output folder, in which a file is replaced only if it is still as a batch wrote it."""

import hashlib
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from gms_core.batch.journal import Journal
from gms_core.errors import InputError
from gms_core.writing.atomic import PARTIAL_SUFFIX, write_atomically

MODELS = "models"
_CHUNK = 1 << 16


class Folder:
    """Paths are relative to `root`, with forward slashes."""

    def __init__(self, root: Path) -> None:
        for path in root, root / MODELS:
            if path.exists() and not path.is_dir():
                raise InputError(
                    f"{path} is a file, where a folder must be. Choose another output."
                )
        (root / MODELS).mkdir(parents=True, exist_ok=True)
        self.root, self.journal = root, Journal(root)
        for folder in root, root / MODELS:
            for leftover in folder.glob(f".gms-*{PARTIAL_SUFFIX}"):  # of a run that was killed
                leftover.unlink()

    def close(self) -> None:
        self.journal.close()

    def own_digest(self, path: str) -> bytes | None:
        """The SHA-256 of a batch's file at `path`, or None. Anyone else's raises `InputError`."""
        file = self.root / path
        try:
            mode = file.lstat().st_mode
        except FileNotFoundError:
            return None
        if stat.S_ISREG(mode):
            digest = hashlib.sha256()
            with file.open("rb", buffering=0) as content:
                while chunk := content.read(_CHUNK):
                    digest.update(chunk)
            if self.journal.has_written(path, digest.digest()):
                return digest.digest()
        raise InputError(
            f"{path} in the output folder was not written by `gms batch`, or has been changed "
            "since, so it is left alone. Move it away, or choose another folder."
        )

    def write(self, path: str, chunks: Iterable[bytes]) -> None:
        """Journal the file's digest first, so that after a kill it is still known as a batch's."""

        def noted() -> Iterator[bytes]:
            digest = hashlib.sha256()
            for chunk in chunks:
                digest.update(chunk)
                yield chunk
            self.journal.note_written(path, digest.digest())

        self.own_digest(path)
        write_atomically(self.root / path, noted())


def model_path(name: str, extension: str) -> str:
    return f"{MODELS}/{name}.{extension}"
