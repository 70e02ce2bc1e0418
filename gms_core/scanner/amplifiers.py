"""Amplifying functions: how strongly the scanner sees a node on its way through the window."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from gms_core.arrays import Floats
from gms_core.errors import InputError

# Takes an array of places in the window, from 0 at one end to 1 at the other.
Amplifier: TypeAlias = Callable[[Floats], Floats]

AMPLIFIERS: dict[str, Amplifier] = {
    "cosine": lambda place: np.sin(np.pi * place),  # a cosine about the window's centre
    "hann": lambda place: np.sin(np.pi * place) ** 2,
    "triangle": lambda place: 1 - np.abs(2 * place - 1),
    "parabola": lambda place: 4 * place * (1 - place),
}


def amplifier_of(choice: str | Amplifier) -> Amplifier:
    """The function that `choice` names, or `choice` itself once it has proved to be one."""
    if isinstance(choice, str) and choice in AMPLIFIERS:
        return AMPLIFIERS[choice]
    if not callable(choice):
        raise InputError(
            f"There is no amplifier {choice!r}. Use one of {', '.join(AMPLIFIERS)}, or a function."
        )
    places = np.linspace(0, 1, 257)
    try:
        values = np.asarray(choice(places), np.float64).reshape(places.shape)
    except (TypeError, ValueError) as error:
        raise InputError(
            "An amplifier must turn an array of places from 0 to 1 into an array of amplitudes, "
            f"as lambda x: np.sin(np.pi * x) does. This one failed: {error}"
        ) from error
    peak = values.max()
    if not (np.isfinite(values).all() and peak > 0 and values.min() >= -1e-6 * peak):
        raise InputError("An amplifier must be finite and not negative, and above 0 somewhere.")
    if max(values[0], values[-1]) > 1e-6 * peak:
        raise InputError(
            "An amplifier must be 0 at 0 and at 1, or the curve jumps as each node enters. "
            f"This one gives {values[0]:g} and {values[-1]:g}."
        )
    return lambda place: np.asarray(choice(place)) / peak
