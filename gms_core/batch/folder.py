"""The output folder, in which a file is replaced only if it is still as a batch wrote it."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from gms_core.batch.journal import Journal
from gms_core.errors import InputError
from gms_core.writing.atomic import PARTIAL_SUFFIX, write_atomically

MODELS = "models"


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

    def holds(self, path: str) -> bool:
        """Whether a batch's own file is at `path`. Anyone else's raises `InputError`."""
        file = self.root / path
        if not file.is_symlink():
            if not file.exists():
                return False
            if file.is_file():
                with file.open("rb") as content:
                    digest = hashlib.file_digest(content, "sha256").digest()
                if self.journal.has_claimed(path, digest):
                    return True
        raise InputError(
            f"{file} was not written by `gms batch`, or has been changed since, so it is left "
            "alone. Move it away, or choose another folder."
        )

    def write(self, path: str, chunks: Iterable[bytes]) -> None:
        """The file is claimed before it appears, so no kill can make it look foreign."""

        def claimed() -> Iterator[bytes]:
            digest = hashlib.sha256()
            for chunk in chunks:
                digest.update(chunk)
                yield chunk
            self.journal.claim(path, digest.digest())

        self.holds(path)
        write_atomically(self.root / path, claimed())


def model_path(name: str, extension: str) -> str:
    return f"{MODELS}/{name}.{extension}"
