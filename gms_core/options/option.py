"""What is known of one setting, and the one check of its values."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np

from gms_core.errors import InputError

# Stands for a user's own function wherever settings are written down. It cannot be folded again.
CUSTOM = "custom"


class Choice(NamedTuple):
    """One value of a setting. `location` is the "module.Class" that implements it, if any."""

    title: str
    help: str = ""
    location: str = ""

    def load(self) -> Any:
        """The class. It is imported only now, so that a run loads just the code that it uses."""
        module, _, name = self.location.rpartition(".")
        return getattr(import_module(f"gms_core.{module}"), name)


class Slider(NamedTuple):
    """The part of a setting's range that is usually of use."""

    low: float
    high: float
    step: float = 1


@dataclass(frozen=True, kw_only=True)
class Option:
    """A setting. Its `kind` is `int`, `float`, `bool` or, with `choices`, that of their keys."""

    default: Any
    kind: type
    label: str
    help: str
    # Said in place of `default`, where the input decides.
    default_words: str = ""
    # The least and the most that any input allows.
    bounds: tuple[float, float] = (0, math.inf)
    choices: Mapping[Any, Choice] = field(default_factory=dict)
    # Checks a function that a user gives in place of a choice.
    check_function: Callable[[Any], object] | None = None
    # "%" marks a share from 0 to 1 that people read as a percentage.
    unit: Literal["", "symbols", "%"] = ""
    slider: Slider | None = None
    # Whether the page shows it at once, rather than under "More settings".
    prominent: bool = False
    # Whether it does nothing at its default, so that a caption has no need to name it.
    off_by_default: bool = False
    # False where it sets how finely a shape is sampled, and not the shape.
    shapes: bool = True
    # The settings whose defaults or meaning follow this one, so that a change of it drops them.
    resets: tuple[str, ...] = ()
    # The one kind of input that has a use for it, if only one has.
    only_for: Literal["sequences", "surfaces", "tables"] | None = None
    # What a saved model that lacks it was made with, if not with the default.
    if_missing: Any = None
    # Its name in scikit-learn, if that differs.
    alias: str = ""

    def check(self, name: str, value: Any) -> Any:
        """`value` as a plain Python value. A refusal calls the setting `name`."""
        if self.check_function and callable(value):
            self.check_function(value)
            return value
        if self.check_function and isinstance(value, str) and value == CUSTOM:
            return value
        if self.kind is bool:
            if isinstance(value, bool | np.bool_) or (type(value) is int and value in (0, 1)):
                return bool(value)
        elif self.kind is str:
            if isinstance(value, str) and value in self.choices:
                return value
        elif self._is_number(value):
            return self.kind(value)
        raise OptionError(self, name, value, self.allowed)

    @property
    def allowed(self) -> str:
        """Its values, in words."""
        if self.kind is bool:
            return "True or False"
        if self.kind is str:
            *others, last = [*map(repr, self.choices), *["a function"] * bool(self.check_function)]
            return f"{', '.join(others)} or {last}"
        return self.numbers() + ", such as 0.9 for 90%" * (self.unit == "%")

    def numbers(self, scale: int = 1) -> str:
        """Its bounds in words, times `scale`."""
        low, high = (scale * bound for bound in self.bounds)
        span = f"of at least {low}" if high == math.inf else f"from {low} to {high:,}"
        return f"a {'whole ' * (self.kind is int)}number {span}"

    def phrase(self, value: Any) -> str:
        """The setting with its value, for a caption."""
        label = self.label[0].lower() + self.label[1:]
        if self.kind is bool:
            return label
        if self.choices:
            if self.prominent and value in self.choices:  # its titles speak for themselves
                return self.choices[value].title
            return f"{label} {value}"
        if self.unit == "%":
            return f"{label} {100 * value:g}%"
        return f"{label} {value:,}" if self.kind is int else f"{label} {value:g}"

    def _is_number(self, value: Any) -> bool:
        if isinstance(value, bool) or not isinstance(value, Real):
            return False
        low, high = self.bounds
        number: Any = value  # an int of any size is compared as it is
        return bool(
            low <= number <= high and number < math.inf and (self.kind is float or number % 1 == 0)
        )


class OptionError(InputError):
    """A value that a setting does not take. The page words it anew from these parts."""

    def __init__(self, option: Option, name: str, value: object, allowed: str) -> None:
        super().__init__(f"{name} must be {allowed}, not {value!r}.")
        self.option, self.name, self.value, self.allowed = option, name, value, allowed

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        return InputError, (str(self),)  # for a batch's workers, which send only the message
