"""How scripts/test comes by a browser, with shell scripts standing in for the installers."""

import os
import shutil

import pytest

from tooling import programs
from tooling.programs import Program, advice, provide

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")
BROWSER = Program("Browser", "GMS_BROWSER", ("browser",), {"dnf": ("a-browser",)}, "chromium")


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Writes a command into a PATH that holds no installer."""
    for name in ("cp", "env"):
        (tmp_path / name).symlink_to(shutil.which(name))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "node_tool", lambda name: tmp_path / name)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def write(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    write("working", "exit 0")
    write("broken", "exit 127")
    write("node", f"echo {tmp_path}/fetched")
    write("playwright", "cp working fetched")
    write("dnf", '[ "$1" != install ] || cp working browser')
    write("sudo", 'shift; exec "$@"')
    return write


def test_an_installed_browser_is_used_and_nothing_is_fetched(script, tmp_path):
    script("browser", "exit 0")
    assert provide([BROWSER]) == {"GMS_BROWSER": str(tmp_path / "browser")}
    assert not (tmp_path / "fetched").exists()


def test_playwright_comes_before_the_system(script, tmp_path):
    assert provide([BROWSER]) == {"GMS_BROWSER": str(tmp_path / "fetched")}
    assert not (tmp_path / "browser").exists()


@pytest.mark.parametrize("fetch", ["exit 1", "cp broken fetched"])
def test_the_system_supplies_what_playwright_cannot(script, tmp_path, monkeypatch, fetch):
    monkeypatch.setattr("sys.platform", "linux")
    script("playwright", fetch)
    assert provide([BROWSER]) == {"GMS_BROWSER": str(tmp_path / "browser")}


def test_without_the_right_to_install_it_is_missing(script):
    script("playwright", "exit 1")
    script("sudo", "exit 1")
    assert provide([BROWSER]) == {}
    assert "sudo dnf install a-browser" in advice(BROWSER)
