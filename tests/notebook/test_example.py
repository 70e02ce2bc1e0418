import subprocess
import sys
from pathlib import Path

import nbformat

EXAMPLE = Path(__file__).parents[2] / "docs" / "example.ipynb"


def test_the_example_notebook_runs_and_shows_a_widget_a_figure_and_a_table(tmp_path):
    executed = tmp_path / "executed.ipynb"
    executed.write_bytes(EXAMPLE.read_bytes())
    subprocess.run([sys.executable, "-m", "jupyter", "execute", "--inplace", executed], check=True)

    outputs = [out for cell in nbformat.read(executed, 4).cells for out in cell.get("outputs", [])]
    assert not [out for out in outputs if out.get("name") == "stderr"]
    shown = [out.data for out in outputs if "data" in out]
    assert any("application/vnd.jupyter.widget-view+json" in data for data in shown)
    assert any(data["text/plain"].startswith("<Figure") and "image/png" in data for data in shown)
    assert any("<table" in data.get("text/html", "") for data in shown)
