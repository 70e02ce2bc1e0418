"""Installs the Python and Node packages that a script needs, unless they are there already."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from tooling.cache import digest
from tooling.paths import ROOT, TOOLING, WEB

OLDEST_NODE = (20, 19)


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run one step, and stop the script without a traceback if it fails."""
    if status := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"Failed with status {status}: {' '.join(map(str, command))}")


def node_problem() -> str | None:
    """What is wrong with the installed Node.js, if anything."""
    wanted = "Node.js {}.{} or newer, with npm".format(*OLDEST_NODE)
    if not (shutil.which("node") and shutil.which("npm")):
        return f"The page is built with {wanted}. Install it from https://nodejs.org."
    version = subprocess.check_output(["node", "-p", "process.versions.node"], text=True).strip()
    if tuple(map(int, version.split(".")[:2])) < OLDEST_NODE:
        return f"The page is built with {wanted}, and this is {version}. Please upgrade."
    return None


def prepare_node() -> None:
    stamp = WEB / "node_modules" / f".installed-{digest([WEB / 'package-lock.json'])}"
    if stamp.exists():
        return
    if problem := node_problem():
        sys.exit(problem)
    print("Installing the page's packages", flush=True)
    run(shutil.which("npm") or "npm", "ci", "--no-audit", "--no-fund", cwd=WEB)
    stamp.touch()


def node_tool(name: str) -> Path:
    return WEB / "node_modules" / ".bin" / (f"{name}.cmd" if os.name == "nt" else name)


def bare_python(name: str = ".venv") -> Path:
    """The Python of a virtual environment in the repository, made if it is missing."""
    python = ROOT / name / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # pip comes last, so this also mends an environment whose making was cut short.
    if not any(python.parent.glob("pip*")):
        venv.create(ROOT / name, with_pip=True, symlinks=os.name != "nt")
    return python


def prepare_python(group: str = "dev") -> Path:
    """A Python that has gms_core and one dependency group of pyproject.toml.

    The benchmark's peers cap NumPy's version, so each group has an environment of its own.
    """
    python = bare_python(".venv" if group == "dev" else f".venv-{group}")
    pins = TOOLING / "constraints.txt"
    stamp = python.parents[1] / f".installed-{digest([ROOT / 'pyproject.toml', pins])}"
    if not stamp.exists():
        print(f"Installing the Python packages of the {group} group", flush=True)
        install = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        run(*install, "--constraint", pins, "pip")  # one that knows dependency groups
        pinned = ["--constraint", str(pins)] if group == "dev" else []
        run(*install, *pinned, "--editable", ".", "--group", group)
        stamp.touch()
    return python


def enter_environment(group: str) -> None:
    """Carry on with the running script in the Python of `prepare_python(group)`."""
    python = prepare_python(group)
    if Path(sys.prefix) != python.parents[1]:
        os.execv(python, [str(python), *sys.argv])
