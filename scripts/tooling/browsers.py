"""Finds the browsers that the tests and the benchmark drive."""

import os
import shutil
import subprocess
import sys

from tooling.paths import WEB

_NAMES = {
    "chromium": [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ],
    "firefox": [
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ],
}
if sys.platform == "linux":
    _NAMES["webkit"] = ["WebKitWebDriver"]
_ADVICE = """\
The browser tests need {missing}. Install what is missing, then run this again.

  Debian  sudo apt-get install chromium firefox-esr webkit2gtk-driver xvfb
  Ubuntu  sudo snap install chromium firefox && sudo apt-get install webkit2gtk-driver xvfb
  Fedora  sudo dnf install chromium firefox webkitgtk6.0 xorg-x11-server-Xvfb
  macOS   brew install --cask google-chrome firefox

For a browser outside PATH, set GMS_CHROMIUM, GMS_FIREFOX or GMS_WEBKIT to its executable."""


def find_browser(name: str) -> str | None:
    """The executable of "chromium" or "firefox", or the driver of "webkit"."""
    candidates = [os.environ.get(f"GMS_{name.upper()}", ""), *_NAMES[name]]
    return next(filter(None, map(shutil.which, candidates)), None)


def require_browsers() -> list[str]:
    """Set GMS_CHROMIUM and the like, and return what to put before a command that uses them."""
    found = {name: find_browser(name) for name in _NAMES}
    # Without a display, WebKit does not start and Firefox has no WebGL, even when it is headless.
    needs_display = sys.platform == "linux" and not os.environ.get("DISPLAY")
    missing = [name for name, path in found.items() if not path]
    missing += ["xvfb"] if needs_display and not shutil.which("xvfb-run") else []
    if missing:
        sys.exit(_ADVICE.format(missing=" and ".join(missing)))
    os.environ.update({f"GMS_{name.upper()}": str(path) for name, path in found.items()})
    return ["xvfb-run", "--auto-servernum"] if needs_display else []


def drive(script: str, *arguments: str) -> "subprocess.Popen[str]":
    """Start a Node script of web/e2e/ with Chromium, and with pipes to and from it."""
    chromium = {"GMS_CHROMIUM": path} if (path := find_browser("chromium")) else {}
    command, pipe = ["node", str(WEB / "e2e" / script), *arguments], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | chromium, text=True)


def seconds_until_done(url: str) -> float:
    """Open a page in a new Chromium, and time it from navigation to a finished model."""
    printed, _ = drive("visit.mjs", url).communicate()
    if not printed:
        raise RuntimeError(f"The page at {url} did not finish.")
    return float(printed)
