"""Every check of the project, in named groups, quickest first."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tooling.browsers import require_browsers
from tooling.build import build
from tooling.environment import node_tool, prepare_node, prepare_python
from tooling.paths import ROOT, WEB

GROUPS = ("lint", "web", "python", "browser")


class Check(NamedTuple):
    name: str
    command: list[str | Path]
    folder: Path = ROOT


def run_checks(groups: list[str]) -> None:
    """Run them all, even after a failure, and end with the verdicts."""
    # A job started in the background inherits an ignored Ctrl-C, and some tests send one.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Some Python tests open a browser too.
    display = require_browsers() if {"python", "browser"} & set(groups) else []
    prepare_node()
    tools = prepare_python().parent
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    if {"python", "browser"} & set(groups):
        build()

    verdicts, failed = [], False
    for check in _checks(groups, tools, display):
        print(f"\n== {check.name}", flush=True)
        start = time.monotonic()
        status = subprocess.run(check.command, cwd=check.folder).returncode
        verdict = "FAILED" if status else "passed"
        verdicts.append(f"{verdict}  {check.name} ({time.monotonic() - start:.0f} s)")
        failed |= status != 0
    print("", *verdicts, sep="\n")
    sys.exit(int(failed))


def _checks(groups: list[str], tools: Path, display: list[str]) -> Iterator[Check]:
    if "lint" in groups:
        yield Check("Ruff", [tools / "ruff", "check"])
        yield Check("Ruff format", [tools / "ruff", "format", "--check"])
        yield Check("import-linter", [tools / "lint-imports", "--no-logo"])
        commands = sorted(path for path in ROOT.glob("scripts/*") if path.is_file())
        yield Check("mypy", [tools / "mypy", "gms_core", *ROOT.glob("scripts/[!_.]*/"), *commands])
        yield Check("Biome", [node_tool("biome"), "check", "--error-on-warnings"], WEB)
        yield Check("tsc", [node_tool("tsc")], WEB)
        if shutil.which("actionlint"):
            yield Check("actionlint", ["actionlint", *ROOT.glob(".github/workflows/*")])
        else:
            print("\n== actionlint is not installed, so the workflows are left to CI to check")
    if "web" in groups:
        yield Check("Vitest", [node_tool("vitest"), "run"], WEB)
    if "python" in groups:
        yield Check("pytest", [tools / "pytest", "--numprocesses=auto", "--dist=loadfile", "-q"])
    if "browser" in groups:
        yield Check("Playwright", [*display, node_tool("playwright"), "test"], WEB)
