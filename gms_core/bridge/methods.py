"""Finds the function behind each of the page's calls. web/src/state/protocol.ts gives the types."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from gms_core.bridge.names import snake_keys
from gms_core.bridge.workspace import Workspace

_WORKSPACE = Workspace()


def call(method: str, arguments: dict[str, Any], workspace: Workspace = _WORKSPACE) -> object:
    """Call "module.function" of this package. Modules load on first use, to keep the start short.

    A generator is a task: the call gives its first reply, and "resume" gives each further one.
    """
    if method == "resume":
        return next(workspace.tasks[arguments["task"]])
    module, _, function = method.partition(".")
    target = getattr(import_module(f"{__package__}.{module}"), function or module)
    reply = target(workspace, **snake_keys(arguments))
    if not isinstance(reply, Iterator):
        return reply
    first = next(reply)
    workspace.tasks[method] = reply
    return first
