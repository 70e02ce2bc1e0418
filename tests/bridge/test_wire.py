import json
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays

from gms_core import InputError
from gms_core.bridge import wire

SENT_UNCHANGED = ["f4", "f8", "i1", "i2", "i4", "u1", "u2", "u4"]


def echo(value):
    return wire.decode(wire.encode(value))


@pytest.mark.parametrize("dtype", SENT_UNCHANGED)
@given(arrays.arrays(np.uint8, arrays.array_shapes(min_dims=0, min_side=0)))
def test_arrays_arrive_flat_whatever_their_layout(dtype, array):
    array = array.astype(dtype).T
    arrived = echo({"deep": [array]})["deep"][0]
    assert arrived.dtype == dtype
    assert np.array_equal(arrived, array.ravel())


def test_values_that_javascript_lacks_are_converted():
    @dataclass
    class Span:
        start: np.int64
        flags: np.ndarray

    span, large = echo((Span(np.int64(3), np.array([True, False])), np.array([2**40])))
    assert (span["start"], span["flags"].tolist()) == (3, [1, 0])
    assert (large.dtype, large[0]) == (np.float64, 2**40)


def test_a_file_arrives_as_bytes():
    message = [memoryview(b'{"$binary": 1, "dtype": "bytes"}'), memoryview(b"ACGT")]
    assert wire.decode(message) == b"ACGT"


@pytest.mark.parametrize(
    ("behaviour", "kind"),
    [
        (lambda: np.empty(2**62, np.uint8), "memory"),
        (lambda: np.empty((2**40, 2**40)), "memory"),
        (lambda: 1 / 0, "bug"),
        (lambda: float("nan"), "bug"),
        (lambda: np.array(["text"]), "bug"),
    ],
)
def test_failures_are_told_apart(monkeypatch, behaviour, kind):
    monkeypatch.setattr(wire, "call", lambda *_: behaviour())
    [text] = wire.respond(wire.encode(["method", {}]))
    assert json.loads(bytes(text))["error"]["kind"] == kind


def test_bad_input_keeps_its_message(monkeypatch):
    def refuse(method, arguments):
        raise InputError(f"{method} cannot use {arguments['size']}.")

    monkeypatch.setattr(wire, "call", refuse)
    reply = wire.decode(wire.respond(wire.encode(["fold", {"size": 0}])))
    assert reply == {"error": {"kind": "input", "message": "fold cannot use 0."}}
