"""The page's trimmed Python has all that its code imports, lazily or not."""

import zipfile

import pytest

from tooling.left_out import NATIVE_ONLY, STANDARD_LIBRARY, WHEELS, is_among
from tooling.runtime import PYODIDE

# What NumPy and the standard library import only for features that no code in the page uses.
UNUSED = {
    "_pyrepl": "the interactive prompt",
    "rlcompleter": "the interactive prompt",
    "pydoc": "help() and numpy.info",
    "doctest": "modules run as scripts",
    "argparse": "modules run as scripts",
    "statistics": "the random module's test of itself",
    "tarfile": "shutil's archives",
    "numpy/polynomial": "polynomial classes",
    "concurrent/futures/interpreter": "other processes",
    "concurrent/futures/process": "other processes",
    "importlib/metadata": "package metadata",
    "plistlib": "the version of macOS",
    "urllib/request": "opening a URL as a file",
    "numpy/core": "NumPy 1's names",
    "numpy/f2py": "Fortran",
    "numpy/matlib": "the matrix class",
    "numpy/testing": "tests",
}


@pytest.fixture(scope="module")
def report(in_pyodide):
    return in_pyodide("imports.py")


def unmet(report, *packages):
    """The imports of these packages that fail, as paths."""
    chosen = (names for module, names in report["unmet"].items() if module.startswith(packages))
    return {name.replace(".", "/") + ".py" for names in chosen for name in names}


def test_every_shipped_module_imports(report):
    assert len(report["unmet"]) > 300
    assert report["broken"] == []


def test_our_code_lacks_only_its_native_features(report):
    native = [*(f"gms_core/{name}" for name in NATIVE_ONLY), "matplotlib", "pandas"]
    native.append("backports")  # for Python before 3.14
    native.append("threadpoolctl")  # the page has neither threads nor BLAS
    native.append("PIL")  # the browser decodes pictures for the page
    missing = unmet(report, "gms_core", "chardet")
    assert "gms_core/notebook/plot.py" in missing  # a lazy import, so those are seen
    assert [path for path in missing if not is_among(path, native)] == []


def test_the_libraries_lack_only_unused_features(report):
    trimmed = [path for path in unmet(report, "") if is_among(path, STANDARD_LIBRARY + WHEELS)]
    assert [path for path in trimmed if not is_among(path, list(UNUSED))] == []


def test_every_codec_is_there(report):
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stock:
        files = [path.stem for path in zipfile.Path(stock, "encodings/").iterdir()]
    shipped = {name.removeprefix("encodings.") for name in report["codecs"]}
    assert set(files) - shipped == {"__init__", "mbcs", "oem"}  # the last two need Windows
    assert {name.replace("-", "_") for name in report["detectable"]} <= shipped
