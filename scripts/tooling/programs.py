"""Finds the programs that the checks need besides Python and Node, and installs missing ones."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from tooling.environment import node_tool
from tooling.paths import CACHE, WEB

_ACTIONLINT_VERSION = "1.7.12"


class Program(NamedTuple):
    """`variable` can name its executable, and `packages` gives its name by package manager."""

    title: str
    variable: str
    commands: tuple[str, ...]
    packages: Mapping[str, tuple[str, ...]]
    in_playwright: str | None = None


CHROMIUM = Program(
    "Chromium",
    "GMS_CHROMIUM",
    (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ),
    {"apt-get": ("chromium",), "dnf": ("chromium",)},
    "chromium",
)
FIREFOX = Program(
    "Firefox",
    "GMS_FIREFOX",
    (
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ),
    {"apt-get": ("firefox-esr",), "dnf": ("firefox",)},
    "firefox",
)
# Playwright's WebKit does not speak WebDriver, by which the tests drive this one.
WEBKIT = Program(
    "WebKit",
    "GMS_WEBKIT",
    ("WebKitWebDriver",),
    {"apt-get": ("webkit2gtk-driver",), "dnf": ("webkitgtk6.0",)},
)
XVFB = Program(
    "Xvfb",
    "GMS_XVFB",
    ("xvfb-run",),
    {"apt-get": ("xvfb", "xauth"), "dnf": ("xorg-x11-server-Xvfb",)},
)


def find(program: Program) -> str | None:
    """An installed copy, or else one that Playwright has fetched and that starts."""
    candidates = [os.environ.get(program.variable, ""), *program.commands]
    return next(filter(None, map(shutil.which, candidates)), None) or _from_playwright(program)


def provide(programs: Iterable[Program]) -> dict[str, str]:
    """The executables by variable, of all the programs that are there or can be installed."""
    found = {}
    for program in programs:
        path = find(program)
        for install in (_fetch_with_playwright, _install_package):
            if not path and install(program):
                path = find(program)
        if path:
            found[program.variable] = path
    return found


def advice(program: Program) -> str:
    """How to supply a program that could not be installed."""
    commands = [f"sudo {tool} install {' '.join(p)}" for tool, p in program.packages.items()]
    usable = [line for line in commands if shutil.which(line.split()[1])]
    how = f"Run `{usable[0]}`" if usable else "Install it"
    return f"{how}, or set {program.variable} to its executable."


def provide_actionlint() -> str | None:
    """It is in neither PyPI nor npm, so it comes through micromamba or Go, if either is there."""
    folder = CACHE / "actionlint"
    search = os.pathsep.join([os.environ["PATH"], str(folder / "bin")])
    if not shutil.which("actionlint", path=search):
        if shutil.which("micromamba"):
            package = f"actionlint={_ACTIONLINT_VERSION}"
            _succeeds("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", package)
        elif shutil.which("go"):
            package = f"github.com/rhysd/actionlint/cmd/actionlint@v{_ACTIONLINT_VERSION}"
            _succeeds("go", "install", package, GOBIN=str(folder / "bin"))
    return shutil.which("actionlint", path=search)


def _from_playwright(program: Program) -> str | None:
    if not program.in_playwright:
        return None
    where = f"require('@playwright/test').{program.in_playwright}.executablePath()"
    printed = subprocess.run(["node", "-p", where], cwd=WEB, capture_output=True, text=True).stdout
    path = shutil.which(printed.strip())
    # On Linux, a fetched browser may lack the system's libraries.
    return path if path and (sys.platform != "linux" or _succeeds(path, "--version")) else None


def _fetch_with_playwright(program: Program) -> bool:
    if not program.in_playwright:
        return False
    print(f"Asking Playwright for its {program.title}", flush=True)
    return _succeeds(node_tool("playwright"), "install", "--no-shell", program.in_playwright)


def _install_package(program: Program) -> bool:
    """Only as root, or where sudo needs no password: a test run must never wait for one."""
    manager = next(filter(shutil.which, program.packages), None)
    if not manager:
        return False
    root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    tool = [*root, "env", "DEBIAN_FRONTEND=noninteractive", manager]
    if not _succeeds(*tool, "--version"):
        return False
    print(f"Installing {program.title} with {manager}", flush=True)
    if manager == "apt-get":
        _succeeds(*tool, "update")
    return _succeeds(*tool, "install", "-y", *program.packages[manager])


def _succeeds(*command: str | Path, **variables: str) -> bool:
    if not shutil.which(command[0]):
        return False
    return not subprocess.run(command, env=os.environ | variables, capture_output=True).returncode
