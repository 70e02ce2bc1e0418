import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from gms_core import assets
from gms_core.cli.main import main


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "gms_core", "app", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if "://" in word)
        finally:
            server.terminate()


def test_serves_the_page_to_this_computer_and_no_other_file():
    with serving("--port", "0") as address:
        assert address.startswith("http://127.0.0.1:")
        for path in ("", "?query", "gms.html"):
            with urlopen(address + path) as response:
                assert response.read().decode() == assets.read_asset("gms.html")
        with pytest.raises(HTTPError) as refusal:
            urlopen(f"{address}../assets.py")
        with refusal.value as response:
            assert response.code == 404


def test_a_second_server_finds_another_port():
    with serving() as first, serving() as second:
        assert first != second


def test_a_chosen_port_that_is_taken_is_refused(capsys):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        assert main(["app", "--no-browser", "--port", str(holder.getsockname()[1])]) == 2
    assert "--port 0" in capsys.readouterr().err


def test_an_impossible_port_is_refused(capsys):
    assert main(["app", "--no-browser", "--port", "70000"]) == 2
    assert "70000" in capsys.readouterr().err


def test_without_the_built_page_it_says_how_to_get_one(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    assert main(["app", "--no-browser"]) == 2
    assert "scripts/build" in capsys.readouterr().err
