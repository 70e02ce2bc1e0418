"""Runs under Pyodide: replaces each source file under a folder by its bytecode.

Bytecode is particular to a Python version, and compiling it is most of a stock Pyodide's start.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path


def compile_in_place(folder: Path) -> None:
    for path in list(folder.rglob("*.py")):
        name = path.relative_to(folder).as_posix()
        code = compile(path.read_bytes(), name, "exec", dont_inherit=True, optimize=2)
        path.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        path.unlink()


if __name__ == "__main__":
    compile_in_place(Path(sys.argv[1]))
