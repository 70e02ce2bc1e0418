"""Compressed streams and zip files. Each library is loaded when a file needs it."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from gms_core.errors import InputError
from gms_core.reading.limits import MAX_BYTES, MAX_FILES
from gms_core.reading.wording import quoted

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_STREAM = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh\d(?:1AY&SY|\x17rE8P))|(?P<xz>\xfd7zXZ)"
    rb"|(?P<zstd>\x28\xb5\x2f\xfd|[P-_]\x2a\x4d\x18)"
)
# A zip file, unless its first member shows it to be a saved model or an OpenDocument file.
_ZIP = re.compile(rb"(?s)PK\x03\x04(?!.{26}(?:model\.json|mimetype))|PK\x05\x06")
_OFFICE_MEMBER = "[Content_Types].xml"


def unpacked_name(name: str) -> str:
    return re.sub(r"\.(?:gz|bgz|bz2|xz|zst|zip)$", "", name)


@contextmanager
def decompressed(file: Any) -> Iterator[Any]:
    """A binary file that can `peek`, as a file of its content. It unpacks only what is read."""
    if not (found := _STREAM.match(file.peek(10))):
        yield file
        return
    with reporting_damage(str(found.lastgroup)), _reader(str(found.lastgroup), file) as content:
        yield content


def _reader(kind: str, file: Any) -> Any:
    if kind == "gzip":
        import gzip

        return gzip.GzipFile(fileobj=file, mode="rb")
    if kind == "bzip2":
        import bz2

        return bz2.BZ2File(file)
    if kind == "xz":
        import lzma

        return lzma.LZMAFile(file)
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.ZstdFile(file)


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except (InputError, ImportError):
        raise
    except Exception as error:  # each library has errors of its own, and passes on Python's
        raise InputError(
            f"The {kind} file is truncated or corrupt ({quoted(str(error))[1:-1]}). "
            "Download or copy it again."
        ) from error


def is_zip(file: Any) -> bool:
    return bool(_ZIP.match(file.peek(64)))


def rewindable(file: Any, max_bytes: int = MAX_BYTES) -> Any:
    """A binary `file` itself, or for a pipe a copy in memory."""
    if file.seekable():
        return file
    copy = io.BytesIO()
    while piece := file.read(1 << 20):
        copy.write(piece)
        if copy.tell() > max_bytes:
            raise past_limit(max_bytes)
    copy.seek(0)
    return io.BufferedReader(copy)


def zip_members(file: Any, max_bytes: int | None) -> "tuple[ZipFile, list[ZipInfo]] | None":
    """The files in a zip file, measured but not unpacked. None if it is an Office document."""
    import zipfile

    with reporting_damage("zip, Word or Excel"):
        archive = zipfile.ZipFile(file)
    if _OFFICE_MEMBER in archive.namelist():
        return None
    members = [member for member in archive.infolist() if _is_users(member.filename)]
    if not 0 < len(members) <= MAX_FILES:
        raise InputError(
            f"The zip file holds {len(members):,} files. Give one with 1 to {MAX_FILES:,}."
        )
    if max_bytes is not None and sum(member.file_size for member in members) > max_bytes:
        raise past_limit(max_bytes)
    for member in members:
        if member.flag_bits & 1:
            raise InputError("The zip file needs a password. Unpack it first.")
        # Only for these two does zipfile stop at the size that a member states.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("The zip file is packed by an unusual method. Unpack it first.")
    return archive, members


def _is_users(name: str) -> bool:
    """Whether a member is a file, and not one of those that macOS and Windows add."""
    hidden = PurePosixPath(name).name.startswith((".", "Thumbs.db", "desktop.ini"))
    return not (hidden or name.endswith("/") or name.startswith("__MACOSX/"))


def past_limit(max_bytes: int) -> InputError:
    return InputError(
        f"The input is larger than the limit of {max_bytes // 10**6:,} MB, uncompressed. "
        "Split it into smaller files."
    )
