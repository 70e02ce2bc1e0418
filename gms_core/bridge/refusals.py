"""Finds the settings that stand in the way of a run, among those that the page may give up."""

from collections.abc import Callable, Sequence
from typing import TypedDict

from gms_core.bridge.messages import Choices
from gms_core.bridge.names import camel, snake
from gms_core.errors import InputError
from gms_core.options.settings import OPTIONS, checked


class Refused(TypedDict):
    """The choices to give up, and what to tell the user of that."""

    names: list[str]
    note: str


def find_refused(
    choices: Choices, optional: Sequence[str], attempt: Callable[[Choices], object]
) -> Refused:
    """As few of the `optional` choices as will do. `attempt` raises on choices that it refuses."""

    def works_without(names: Sequence[str]) -> bool:
        return _passes(attempt, {name: choices[name] for name in choices if name not in names})

    suspects = [name for name in map(camel, OPTIONS) if name in optional and name in choices]
    # A value that no input allows goes in any case, or its message would hide the real fault.
    names = [name for name in suspects if not _passes(checked, {snake(name): choices[name]})]
    # The view and the method come first in OPTIONS, and are the last to be given up.
    others = [name for name in reversed(suspects) if name not in names]
    if not works_without(names):
        if culprit := next((name for name in others if works_without([*names, name])), None):
            names.append(culprit)
        elif works_without(suspects):
            names = suspects
            for name in reversed(others):
                fewer = [each for each in names if each != name]
                names = fewer if works_without(fewer) else names
    labels = ", ".join(OPTIONS[snake(name)].label for name in names)
    return {"names": names, "note": f"Back at the default, to suit this input: {labels}."}


def _passes(attempt: Callable[[Choices], object], choices: Choices) -> bool:
    try:
        attempt(choices)
    except InputError:
        return False
    return True
