"""One tab of the offline page in Chromium, which the page's parts of the benchmark work in."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen
from typing import Any

import gms_core as gms
from benchmarks.harness import Bench
from tooling.browsers import drive
from tooling.build import build

PUBLISHED, REPEATS = "Published shape", "Repeats"


@dataclass(frozen=True, slots=True)
class Tab:
    folder: Path
    driver: "Popen[str]"

    @property
    def entered(self) -> Path:
        """The text that `fold` last put in the box."""
        return self.folder / "entered.txt"

    def do(self, step: str, *arguments: object) -> Any:
        """Take a step of web/e2e/timing/steps.ts, and give what it measured."""
        print(json.dumps([step, *arguments], default=str), file=self.driver.stdin, flush=True)
        if not (line := self.driver.stdout and self.driver.stdout.readline()):
            raise RuntimeError(f"The page failed at the step {step!r}.")
        return json.loads(line)

    def file(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def fold(self, text: str, view: str, settings: Mapping[str, object]) -> float:
        """The seconds from Run to done. `settings` are named as the page labels them."""
        self.entered.write_text(text, "utf-8")
        self.do("enter", self.entered, view, settings)
        return self.run()

    def run(self) -> float:
        return float(self.do("press", "Run"))

    def peek(self, panel: str) -> float:
        """The seconds to fill a panel of the toolbar, which is then closed again."""
        seconds = float(self.do("press", panel))
        self.do("dismiss", panel)
        return seconds

    def export(self, title: str) -> tuple[float, bytes]:
        """The seconds from choosing an item of the Export menu to its download, and the file."""
        path = self.folder / "exported"
        return self.do("save", title, path), path.read_bytes()

    def model(self) -> gms.Model:
        return gms.load(self.file("shown.gms", self.export("GMS file")[1]))


def built_page(bench: Bench) -> Path:
    """A folder with `gms.html` and `site/`."""
    folder = bench.scratch / "page"
    with redirect_stdout(sys.stderr):  # standard output holds the table
        build(folder)
    return folder


@contextmanager
def open_tab(bench: Bench) -> Iterator[Tab]:
    folder = built_page(bench)
    with drive("timing.mjs") as driver:
        tab = Tab(folder, driver)
        tab.do("visit", (folder / "gms.html").as_uri())
        yield tab
