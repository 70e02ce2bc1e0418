"""Runs the examples in the docs, and follows their links."""

import re
import shutil
import subprocess
import sys
from os import environ, pathsep
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    """The language and text of each block that is run."""
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p)], ids=lambda page: page.name)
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
