"""The Python inside the page: Pyodide, NumPy and gms_core as bytecode, in gzipped packs."""

import gzip
import io
import json
import shutil
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

from tooling.cache import cached, files_under
from tooling.environment import bare_python, run
from tooling.left_out import (
    NATIVE_ONLY,
    REPORTLAB_LIBRARY,
    SELDOM_USED,
    STANDARD_LIBRARY,
    WHEELS,
    is_among,
)
from tooling.paths import PACKAGE, STATIC, TOOLING, WEB

PYODIDE = WEB / "node_modules" / "pyodide"
LIBRARY = "lib/python3.14"
SITE_PACKAGES = f"{LIBRARY}/site-packages"
_WHEEL_TAGS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_RUNNER = WEB / "build" / "python.mjs"


def pyodide_command(
    script: Path, *arguments: str, mounts: dict[str, Path], runtime: Path | None = None
) -> list[str]:
    """The command that runs a script under Node, in stock Pyodide or in the page's `runtime`."""
    options = [f"--mount={folder}:{at}" for at, folder in mounts.items()]
    options += [f"--runtime={runtime}"] if runtime else []
    return ["node", str(_RUNNER), *options, "--", str(script), *arguments]


def build_runtime() -> Path:
    """A folder with `wasm.gz`, `runtime.gz`, `seldom.gz`, their files, and the wheels' licences."""
    recipe = ["runtime.py", "left_out.py", "bytecode.py", "wheels.txt"]
    inputs = [PYODIDE / "package.json", *(TOOLING / name for name in recipe)]
    return cached("runtime", inputs, _make_runtime)


def build_package(runtime: Path) -> Path:
    """A folder with gms_core as bytecode, and `opening.json`."""
    sources = [
        path
        for path in files_under(PACKAGE)
        if path.parent != STATIC and not is_among(path.relative_to(PACKAGE).as_posix(), NATIVE_ONLY)
    ]
    script = TOOLING / "opening.py"

    def make(folder: Path) -> None:
        for source in sources:
            target = folder / SITE_PACKAGES / source.relative_to(PACKAGE.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
        mounts = {"/work": folder, "/clone/tooling": TOOLING}
        run(*pyodide_command(script, SITE_PACKAGES, "opening.json", mounts=mounts, runtime=runtime))

    return cached("package", [*sources, runtime / "runtime.gz", script], make)


def package_payload(package: Path, viewer: bytes) -> bytes:
    """The pack of gms_core, with the standalone viewer that its HTML export needs."""
    return _pack({**_library(package), f"/{SITE_PACKAGES}/gms_core/static/standalone.js": viewer})


def _make_runtime(folder: Path) -> None:
    print("Preparing Python for the browser", flush=True)
    python = sys.executable if find_spec("pip") else bare_python()
    download = (python, "-m", "pip", "download", "--quiet", "--disable-pip-version-check")
    wanted = ("--no-deps", "--only-binary=:all:", *_WHEEL_TAGS, "-r", TOOLING / "wheels.txt")
    run(*download, *wanted, "--dest", folder)

    _extract(PYODIDE / "python_stdlib.zip", folder / LIBRARY, STANDARD_LIBRARY)
    for wheel in folder.glob("*.whl"):
        _extract(wheel, folder / SITE_PACKAGES, WHEELS)
    # NumPy sets its C functions' docstrings from these on every import. The page shows none.
    for path in (folder / SITE_PACKAGES / "numpy" / "_core").glob("_add_newdocs*.py"):
        path.write_text("")
    _trim_reportlab(folder / SITE_PACKAGES)
    run(*pyodide_command(TOOLING / "bytecode.py", "/out", mounts={"/out": folder / LIBRARY}))
    seldom = _zip_seldom_used(folder)

    (folder / "seldom.gz").write_bytes(_gzip(seldom))
    (folder / "runtime.gz").write_bytes(_pack(_library(folder)))
    # For scripts that run under Node. The page's worker does the same.
    (folder / SITE_PACKAGES / "seldom.zip").write_bytes(seldom)
    (folder / SITE_PACKAGES / "seldom.pth").write_text("seldom.zip\n")
    (folder / "wasm.gz").write_bytes(_gzip((PYODIDE / "pyodide.asm.wasm").read_bytes()))
    zipfile.ZipFile(folder / "empty.zip", "w").close()  # Pyodide wants a library archive


def _extract(archive: Path, folder: Path, left_out: list[str]) -> None:
    with zipfile.ZipFile(archive) as source:
        code = [name for name in source.namelist() if name.endswith((".py", ".so", ".bin"))]
        source.extractall(folder, [name for name in code if not is_among(name, left_out)])


def _trim_reportlab(packages: Path) -> None:
    for path in (packages / "reportlab" / "lib").glob("*.py"):
        if path.stem not in REPORTLAB_LIBRARY:
            path.unlink()
    # It imports Pillow at once, but uses it only for images, and GMS gives it none.
    utils = packages / "reportlab" / "lib" / "utils.py"
    utils.write_bytes(utils.read_bytes().replace(b"from PIL import Image", b"Image = None", 1))


def _zip_seldom_used(folder: Path) -> bytes:
    """Move them out of the library, into a zip file that Python can import from."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for root in folder / LIBRARY, folder / SITE_PACKAGES:
            for path in files_under(root):
                if is_among(name := path.relative_to(root).as_posix(), SELDOM_USED):
                    archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
            for name in SELDOM_USED:
                (root / f"{name}.pyc").unlink(missing_ok=True)
                shutil.rmtree(root / name, ignore_errors=True)
    return file.getvalue()


def _library(folder: Path) -> dict[str, bytes]:
    paths = files_under(folder / LIBRARY)
    return {f"/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def _pack(files: dict[str, bytes]) -> bytes:
    """The format that web/src/engine/unpack.ts reads."""
    index = json.dumps({path: len(data) for path, data in files.items()})
    return _gzip(b"".join([index.encode(), b"\n", *files.values()]))


def _gzip(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
