import random

import pytest

from gms_core.bridge.methods import call
from gms_core.bridge.wire import encode
from gms_core.bridge.workspace import Workspace

READING = {"readAs": None, "unit": "character", "keepCase": False, "label": None}
RUN = {
    "part": None,
    "origin": "scratch",
    "knots": None,
    "scheme": None,
    "names": {},
    "track": None,
}


class Page:
    """Calls the bridge as the page does, and checks that each reply could be sent to it."""

    def __init__(self):
        self.workspace = Workspace()

    def call(self, method, **arguments):
        reply = call(method, arguments, self.workspace)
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
def dna():
    return lambda length, seed=0: "".join(random.Random(seed).choices("ACGT", k=length))
