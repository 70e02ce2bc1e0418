"""Runs the examples in the docs and in those of the last release, and follows the links."""

import json
import re
import shutil
import subprocess
import sys
from os import environ, pathsep
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
NOTEBOOK = ROOT / "docs" / "example.ipynb"  # tests/notebook runs it
# The code blocks of each page at the released commit. Users' programs follow them, so never edit.
RELEASED = sorted((ROOT / "tests" / "fixtures" / "e2036d3").glob("*.md"))


def blocks(page):
    """The language and text of each block that is run."""
    if page == NOTEBOOK:
        cells = json.loads(page.read_text("utf-8"))["cells"]
        return [("python", "".join(c["source"]) + "\n") for c in cells if c["cell_type"] == "code"]
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def is_still_documented(released):
    """Whether a page of today starts with the same blocks, so that running it runs them too."""
    old = blocks(released)
    return any(blocks(page)[: len(old)] == old for page in [*PAGES, NOTEBOOK])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if blocks(p)] + [p for p in RELEASED if not is_still_documented(p)],
    ids=lambda page: f"{page.parent.name}/{page.name}" if page in RELEASED else page.name,
)
def test_the_examples_run(page, tmp_path):
    for example in (ROOT / "gms_core" / "examples").glob("*.fasta"):
        shutil.copy(example, tmp_path)
    script = ["import subprocess"]
    for language, text in blocks(page):
        if language == "python":
            script.append(text)
        else:
            commands = re.findall(r"^\$ (gms (?!app)(?:.*\\\n)*.*)", text, re.M)
            script += [f"subprocess.run({line!r}, shell=True, check=True)" for line in commands]
    (tmp_path / "examples.py").write_text("\n".join(script), encoding="utf-8")
    path = f"{Path(sys.executable).parent}{pathsep}{environ['PATH']}"
    done = subprocess.run(
        [sys.executable, "examples.py"],
        cwd=tmp_path,
        env=environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
