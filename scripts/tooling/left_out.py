"""The modules that the page does without, as patterns of paths without their endings.

tests/delivery/test_runtime.py follows every import in the page to show that none is missed.
"""

from fnmatch import fnmatch

NATIVE_ONLY = ["__main__", "batch", "cli", "export/png", "notebook", "workers"]

WHEELS = [
    "*/tests",
    "*/_*_tests",
    "*/__main__",
    "chardet/cli",
    "numpy/_build_utils",
    "numpy/_configtool",
    "numpy/_core/_simd",
    "numpy/_core/cversions",
    "numpy/_pyinstaller",
    "numpy/conftest",
    "numpy/core",
    "numpy/doc",
    "numpy/f2py",
    "numpy/lib/recfunctions",
    "numpy/linalg/lapack_lite",
    "numpy/ma/testutils",
    "numpy/matlib",
    "numpy/polynomial",
    "numpy/random/_examples",
    "numpy/testing",
    "numpy/typing/mypy_plugin",
    "reportlab/graphics",
    "reportlab/platypus",
]
# Of this folder, the page has only what a PDF of paths and text needs.
REPORTLAB_LIBRARY = [
    "__init__", "abag", "boxstuff", "colors", "logger", "pagesizes", "rl_accel", "rl_safe_eval",
    "rltempfile", "units", "utils",
]  # fmt: skip

_NETWORKING = [
    "email", "ftplib", "http", "imaplib", "mailbox", "netrc", "poplib", "smtplib", "socketserver",
    "urllib/request", "urllib/robotparser", "wsgiref", "xmlrpc", "importlib/metadata",
]  # fmt: skip
_DEVELOPER_TOOLS = [
    "*/__main__", "__hello__", "__phello__", "_pyrepl", "antigravity", "bdb", "cmd", "compileall",
    "doctest", "modulefinder", "pdb", "pickletools", "pyclbr", "pydoc", "rlcompleter", "tabnanny",
    "this", "trace", "unittest", "zipapp", "argparse", "cProfile", "profile", "pstats",
]  # fmt: skip
_OTHER_FORMATS_AND_PROCESSES = [
    "_pyio", "concurrent/futures/process", "concurrent/futures/interpreter",
    "concurrent/interpreters", "configparser", "multiprocessing", "optparse", "plistlib", "pty",
    "shelve", "sqlite3", "tomllib", "tty", "wave", "zoneinfo", "tarfile",
    "xml/dom", "xml/sax",
]  # fmt: skip
STANDARD_LIBRARY = _NETWORKING + _DEVELOPER_TOOLS + _OTHER_FORMATS_AND_PROCESSES

# Only some inputs and exports need these, so they come in a zip that the start does not wait for.
SELDOM_USED = [
    "_pydatetime",
    "_pydecimal",
    "chardet",
    "et_xmlfile",
    "openpyxl",
    "reportlab",
    "statistics",
    "xml",
]


def is_among(path: str, patterns: list[str]) -> bool:
    """Whether the file is one of these modules, or lies in one of these packages."""
    return any(fnmatch(path, f"{pattern}[./]*") for pattern in patterns)
