import json
import subprocess
import sys
from pathlib import Path

import pytest

from tooling.paths import ROOT


@pytest.fixture(scope="session")
def in_pyodide(tmp_path_factory):
    """Runs a script beside this file in the page's Python, and gives the JSON that it writes."""

    def run(name):
        folder = tmp_path_factory.mktemp("pyodide")
        command = [sys.executable, ROOT / "scripts/pyodide", Path(__file__).with_name(name)]
        subprocess.run([*command, "result.json"], cwd=folder, check=True)
        return json.loads((folder / "result.json").read_text())

    return run
