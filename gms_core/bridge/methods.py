"""Finds the function behind each of the page's calls."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from gms_core.bridge.names import snake_keys
from gms_core.bridge.workspace import Workspace

# Each takes the workspace, and then the page's arguments as keywords. After a change to one of
# their signatures, run scripts/protocol.
_FUNCTIONS = {
    "branches": "align branch",
    "choosing": "in_input in_model",
    "colours": "recolour value_at",
    "comparing": "compare difference_file",
    "composition": "keywords stretch_file stretches",
    "evolving": "advance begin drawn first_letters modelled opened",
    "exports": "file_name footer signed write",
    "finding": "matches units",
    "inputs": "has_sequence read",
    "labels": "labels points_named",
    "opening": "opening",
    "panels": "affinities align_at align_match diagonals match_file profile snapshot",
    "plots": "identities prefers_identity write",
    "runs": "refused run",
    "sweeps": "sweep",
    "tracing": "fasta feature_fasta search",
    "trials": "agreement colour_control control fit",
}
METHODS = [f"{module}.{name}" for module, names in _FUNCTIONS.items() for name in names.split()]

_WORKSPACE = Workspace()


def function_of(method: str) -> Callable[..., object]:
    """Modules load on first use, to keep the page's start short."""
    module, _, name = method.partition(".")
    function: Callable[..., object] = getattr(import_module(f"{__package__}.{module}"), name)
    return function


def call(method: str, arguments: dict[str, Any], workspace: Workspace = _WORKSPACE) -> object:
    """A generator is a task: the call gives its first reply, and "resume" each further one."""
    if method == "resume":
        return next(workspace.tasks[arguments["task"]])
    reply = function_of(method)(workspace, **snake_keys(arguments))
    if not isinstance(reply, Iterator):
        return reply
    first = next(reply)
    workspace.tasks[method] = reply
    return first
