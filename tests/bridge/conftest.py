import dataclasses
import random
from collections.abc import Iterator
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
import pytest

from gms_core.bridge.methods import call, function_of
from gms_core.bridge.wire import encode
from gms_core.bridge.workspace import Workspace
from tooling.protocol import dtype_of

READING = {
    "readAs": None,
    "unit": "character",
    "keepCase": False,
    "roles": {},
    "headerRow": None,
    "sheet": None,
}
RUN = {
    "part": None,
    "origin": "scratch",
    "knots": None,
    "scheme": None,
    "names": {},
    "track": None,
}


def has_type(value, hint):
    """mypy cannot see every dtype, nor through `Any`, so replies are checked as they are made."""
    origin, inner = get_origin(hint), get_args(hint)
    if dtype := dtype_of(hint):
        return isinstance(value, np.ndarray) and value.dtype == dtype
    if is_typeddict(hint):
        hints = get_type_hints(hint)
        has_keys = isinstance(value, dict) and hint.__required_keys__ <= set(value) <= set(hints)
        return has_keys and all(has_type(item, hints[key]) for key, item in value.items())
    if dataclasses.is_dataclass(hint):
        return all(has_type(getattr(value, k), h) for k, h in get_type_hints(hint).items())
    if origin is Iterator:
        return has_type(value, inner[0])
    if origin is Literal:
        return value in inner
    if origin in (Union, UnionType):
        return any(has_type(value, each) for each in inner)
    if origin is dict:
        return all(has_type(k, inner[0]) and has_type(v, inner[1]) for k, v in value.items())
    if origin is list or (origin is tuple and inner[-1] is ...):
        return isinstance(value, origin) and all(has_type(item, inner[0]) for item in value)
    if origin is tuple:
        fits = isinstance(value, tuple | list) and len(value) == len(inner)
        return fits and all(map(has_type, value, inner))
    return isinstance(
        value, {float: int | float | np.number, int: int | np.integer}.get(hint, hint)
    )


class Page:
    """Calls the bridge as the page does, and checks that each reply has its declared type."""

    def __init__(self):
        self.workspace = Workspace()

    def call(self, method, **arguments):
        reply = call(method, arguments, self.workspace)
        function = function_of(arguments["task"] if method == "resume" else method)
        assert has_type(reply, get_type_hints(function)["return"])
        encode(reply)
        return reply

    def steps(self, task, **arguments):
        replies = [self.call(task, **arguments)]
        while not replies[-1]["done"]:
            replies.append(self.call("resume", task=task))
        return replies

    def read(self, text="", files=None, **reading):
        uploads = [{"name": name, "data": data} for name, data in (files or {}).items()]
        return self.call("inputs.read", text=text, files=uploads, reading=READING | reading)

    def run(self, choices=None, **arguments):
        """What the page holds after all the frames."""
        frames = self.steps("runs.run", choices=choices or {}, **RUN | arguments)
        return {key: value for frame in frames for key, value in frame.items()}


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def other_page():
    return Page()


@pytest.fixture
def csv():
    rows = np.random.default_rng(0).normal(size=(60, 3))
    lines = [f"{x},{y},{z},{'ab'[index % 2]}" for index, (x, y, z) in enumerate(rows)]
    return {"points.csv": "\n".join(["x,y,z,kind", *lines]).encode()}


@pytest.fixture
def dna():
    return lambda length, seed=0: "".join(random.Random(seed).choices("ACGT", k=length))
