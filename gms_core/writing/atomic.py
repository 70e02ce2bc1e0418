"""Files that appear whole or not at all."""

import errno
import os
from collections.abc import Iterable
from pathlib import Path

PARTIAL_SUFFIX = ".partial"


def is_read_only(path: Path) -> bool:
    """Whether a file is protected. A rename would ignore that, and so would the superuser."""
    return path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_atomically(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """Write `data` to `path`. If that fails or is interrupted, `path` stays as it was."""
    pieces = [data] if isinstance(data, bytes) else data
    if Path(path).exists() and not Path(path).is_file():
        with Path(path).open("wb") as device:  # a pipe or a device must not be replaced by a file
            device.writelines(pieces)
        return
    target = Path(path).resolve()  # a link is written through
    if is_read_only(target):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))
    partial = target.with_name(f".gms-{os.urandom(8).hex()}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as file:
            if target.exists():
                partial.chmod(target.stat().st_mode)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        partial.unlink(missing_ok=True)
