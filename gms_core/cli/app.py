"""`gms app`: serves the page to this computer alone."""

import argparse
import contextlib
import os
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from gms_core.assets import read_asset
from gms_core.errors import InputError

HOST = "127.0.0.1"
# The browser keeps saved work by address, so the same port is used whenever it is free.
USUAL_PORT = 8467


class _Server(ThreadingHTTPServer):
    # Elsewhere this only skips the wait after a restart. On Windows it would share a busy port.
    allow_reuse_address = os.name != "nt"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, help=f"0 picks a free one (default: {USUAL_PORT}, if it is free)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    with _listen(arguments.port, _handler(read_asset("gms.html").encode())) as server:
        address = f"http://{HOST}:{server.server_port}/"
        print(f"GMS is at {address} (Ctrl-C stops it)", flush=True)
        if not arguments.no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _listen(port: int | None, handler: type[BaseHTTPRequestHandler]) -> _Server:
    try:
        return _Server((HOST, USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0, handler)
        raise InputError(
            f"Cannot use port {port} ({error}). Give another, or --port 0 for any free one."
        ) from None


def _handler(page: bytes) -> type[BaseHTTPRequestHandler]:
    """The offline file is the whole page, so nothing is served from the disk."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if urlsplit(self.path).path not in ("/", "/index.html", "/gms.html"):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            if self.command == "GET":
                with contextlib.suppress(ConnectionError):  # the tab was closed while loading
                    self.wfile.write(page)

        def do_HEAD(self) -> None:
            self.do_GET()

        def log_message(self, format: str, *args: object) -> None:
            """Keep the terminal quiet."""

    return Handler
