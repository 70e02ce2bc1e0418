import os
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gms_core.writing.atomic import write_atomically
from gms_core.writing.safe import safe_file_name


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = tmp_path / "curve.tsv"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "private", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_an_error_names_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent/curve\.tsv"):
        write_atomically(tmp_path / "absent" / "curve.tsv", b"")


@given(st.text(st.characters()) | st.sampled_from(["..", "../x", "C:\\x", "-rf", "é" * 300]))
def test_a_file_name_stays_in_its_folder(text):
    name = safe_file_name(text)
    assert PureWindowsPath(name).name == name
    assert name[0] not in ".-"
    assert len(name.encode()) <= 101


def test_windows_device_names_are_avoided():
    assert [safe_file_name(name) for name in ("NUL", "com1.2", "null")] == [
        "_NUL",
        "_com1.2",
        "null",
    ]
