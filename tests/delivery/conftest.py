import json
import subprocess
from pathlib import Path

import pytest

from tooling.runtime import SITE_PACKAGES, build_package, build_runtime, pyodide_command


@pytest.fixture(scope="session")
def in_pyodide(tmp_path_factory):
    """Runs a script beside this file on the page's own files, and gives the JSON that it writes."""
    runtime = build_runtime()
    package = build_package(runtime) / SITE_PACKAGES

    def run(name):
        folder = tmp_path_factory.mktemp("pyodide")
        script, mounts = Path(__file__).with_name(name), {"/work": folder, "/clone": package}
        command = pyodide_command(script, "result.json", mounts=mounts, runtime=runtime)
        subprocess.run(command, check=True)
        return json.loads((folder / "result.json").read_text())

    return run
