"""Which colouring an export uses."""

from gms_core.colouring.colouring import Colouring
from gms_core.colouring.schemes import colour, default_scheme, schemes_for
from gms_core.modeling.model import Model


def colouring_of(model: Model, choice: str | Colouring | None = None) -> Colouring:
    """`choice` itself, the scheme that it names, or else the view's scheme or the default."""
    if isinstance(choice, Colouring):
        return choice
    if choice is None:
        saved = str(model.view.get("colouring"))
        # A user's track is a file of its own, so a model alone cannot be coloured by it again.
        usable = saved != "track" and saved in schemes_for(model.records)
        choice = saved if usable else default_scheme(model.records)
    return colour(model, choice)
