import os
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gms_core.writing.atomic import write_atomically
from gms_core.writing.names import numbered_apart
from gms_core.writing.safe import safe_cell, safe_file_name


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = tmp_path / "curve.tsv"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


@pytest.mark.skipif(os.name != "posix", reason="Windows has other links and permissions")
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


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "kept.tsv"
    path.write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@given(st.lists(st.sampled_from(["g", "g.1", "g.2", "g.2.2", "g.1.3", "g.3", "h"]), max_size=8))
def test_numbered_names_all_differ_and_a_unique_one_stays(names):
    numbered = numbered_apart(names, "{}.{}")
    assert len(set(numbered)) == len(names)
    assert all(new == old for old, new in zip(names, numbered, strict=True) if names.count(old) < 2)


@pytest.mark.parametrize("text", ["+", "-", "-/-", "+/-", "--", "-1.5", "+2", "-1e-3", "-5%", "@"])
def test_signs_and_signed_numbers_are_written_as_they_are(text):
    assert safe_cell(text) == text


@pytest.mark.parametrize("text", ["=A1", "-2+3", "+cmd|' /C calc'!A0", "@SUM(A1)", " =1", "-é"])
def test_what_a_spreadsheet_would_run_is_guarded(text):
    assert safe_cell(text) == f"'{text}"
