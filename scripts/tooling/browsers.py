"""Drives Chromium from Python, for the tests and the benchmark."""

import os
import subprocess
from typing import Literal

from tooling.paths import WEB
from tooling.programs import CHROMIUM, find


def drive(script: str, *arguments: str) -> "subprocess.Popen[str]":
    """Start a Node script of web/e2e/ with Chromium, and with pipes to and from it."""
    chromium = {CHROMIUM.variable: path} if (path := find(CHROMIUM)) else {}
    command, pipe = ["node", str(WEB / "e2e" / script), *arguments], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | chromium, text=True)


def seconds_until(url: str, moment: Literal["drawn", "done"] = "done") -> float:
    """Open a page in a new Chromium, and time it up to its first frame or its model."""
    printed, _ = drive("visit.mjs", url, moment).communicate()
    if not printed:
        raise RuntimeError(f"The page at {url} did not finish.")
    return float(printed)
