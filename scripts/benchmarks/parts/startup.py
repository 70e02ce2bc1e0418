"""From opening the page to a finished model, beside stock Pyodide's start with no NumPy."""

import shutil
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from benchmarks.harness import Bench, Row
from benchmarks.tab import built_page
from tooling.browsers import seconds_until
from tooling.runtime import PYODIDE

_ROUNDS = 5
_ALLOWANCE = 1.25
_STOCK_PAGE = """<!doctype html><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.state = "done";
</script>"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def rows(bench: Bench) -> Iterator[Row]:
    folder = built_page(bench)
    shutil.copytree(PYODIDE, folder / "stock")
    (folder / "stock" / "index.html").write_text(_STOCK_PAGE)
    handler = partial(_QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = f"http://127.0.0.1:{server.server_port}"
        urls = (f"{host}/stock/", (folder / "gms.html").as_uri(), f"{host}/site/")
        # They take turns, so that a change in the machine's load falls on all alike.
        rounds = [[seconds_until(url) for url in urls] for _ in range(_ROUNDS)]
        server.shutdown()
    stock, offline, site = (median(times) for times in zip(*rounds, strict=True))
    goal = min(_ALLOWANCE * stock, bench.unit / 2)

    yield Row("stock Pyodide, bare start", "peer", stock)
    drawn = median(seconds_until(urls[1], "drawn") for _ in range(_ROUNDS))
    yield Row("offline file, opened to a curve that turns", "page", drawn, goal=bench.unit / 5)
    for case, seconds, files in [
        ("offline file", offline, [folder / "gms.html"]),
        ("site on loopback", site, [folder / "site/index.html", *folder.glob("site/*.bin")]),
    ]:
        megabytes = sum(path.stat().st_size for path in files) / 1e6
        quality = f"{seconds / stock:.2f} times stock; {megabytes:.1f} MB"
        yield Row(f"{case}, opened to done", "page", seconds, quality, goal=goal)
