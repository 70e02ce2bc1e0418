"""Every check of the project, in named groups, quickest first."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tooling.build import build
from tooling.environment import node_tool, prepare_node, prepare_python
from tooling.paths import ROOT, WEB
from tooling.programs import (
    CHROMIUM,
    FIREFOX,
    WEBKIT,
    XVFB,
    Program,
    advice,
    provide,
    provide_actionlint,
)

GROUPS = ("lint", "web", "python", "browser")


class Check(NamedTuple):
    name: str
    command: list[str | Path]
    folder: Path = ROOT


def run_checks(groups: list[str]) -> None:
    """Run them all, even after a failure, and end with the verdicts."""
    # A job started in the background inherits an ignored Ctrl-C, and some tests send one.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    prepare_node()
    needed = _programs(groups)
    found = provide(needed)
    missing = [program for program in needed if program.variable not in found]
    os.environ.update(found)
    tools = prepare_python().parent
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    if {"python", "browser"} & set(groups):
        build()

    verdicts, failed = [], False
    for check in _checks(groups, tools, missing, found.get(XVFB.variable)):
        print(f"\n== {check.name}", flush=True)
        start = time.monotonic()
        status = subprocess.run(check.command, cwd=check.folder).returncode
        verdict = "FAILED" if status else "passed"
        verdicts.append(f"{verdict}  {check.name} ({time.monotonic() - start:.0f} s)")
        failed |= status != 0
    verdicts += [f"NOT RUN  the tests that need {p.title}. {advice(p)}" for p in missing]
    print("", *verdicts, sep="\n")
    sys.exit(int(failed or bool(missing)))


def _programs(groups: list[str]) -> list[Program]:
    if "browser" not in groups:
        return [CHROMIUM] if "python" in groups else []
    if sys.platform != "linux":
        return [CHROMIUM, FIREFOX]
    # Without a display, WebKit does not start and Firefox has no WebGL, even when it is headless.
    return [CHROMIUM, FIREFOX, WEBKIT, *([] if os.environ.get("DISPLAY") else [XVFB])]


def _checks(
    groups: list[str], tools: Path, missing: list[Program], xvfb: str | None
) -> Iterator[Check]:
    if "lint" in groups:
        yield Check("Ruff", [tools / "ruff", "check"])
        yield Check("Ruff format", [tools / "ruff", "format", "--check"])
        yield Check("import-linter", [tools / "lint-imports", "--no-logo"])
        commands = sorted(path for path in ROOT.glob("scripts/*") if path.is_file())
        yield Check("mypy", [tools / "mypy", "gms_core", *ROOT.glob("scripts/[!_.]*/"), *commands])
        yield Check("Biome", [node_tool("biome"), "check", "--error-on-warnings"], WEB)
        yield Check("tsc", [node_tool("tsc")], WEB)
        if actionlint := provide_actionlint():
            yield Check("actionlint", [actionlint, *ROOT.glob(".github/workflows/*")])
        else:
            print("\n== actionlint is not installed, so the workflows are left to CI to check")
    if "web" in groups:
        yield Check("Vitest", [node_tool("vitest"), "run"], WEB)
    if "python" in groups:
        chosen = ["-m", "not browser"] if CHROMIUM in missing else []
        pytest = (tools / "pytest", "--numprocesses=auto", "--dist=loadfile", "-q")
        yield Check("pytest", [*pytest, *chosen])
    if "browser" in groups:
        yield from _browser_checks(missing, xvfb)


def _browser_checks(missing: list[Program], xvfb: str | None) -> Iterator[Check]:
    """Playwright has a project for each browser."""
    browsers = [CHROMIUM] if XVFB in missing else [CHROMIUM, FIREFOX, WEBKIT]
    if projects := [f"--project={each.title}" for each in browsers if each not in missing]:
        display = [xvfb, "--auto-servernum"] if xvfb else []
        yield Check("Playwright", [*display, node_tool("playwright"), "test", *projects], WEB)
