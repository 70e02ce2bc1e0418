"""Tests of whether a shape is real."""

from collections.abc import Iterator

import numpy as np

from gms_core.analysis.control import control_of
from gms_core.analysis.fit import fit as fit_profile
from gms_core.analysis.stability import start_stability
from gms_core.bridge.colours import describe_colouring
from gms_core.bridge.messages import ColouringJson, Float32s, Step
from gms_core.bridge.pacing import ShapeStep, slices, stages
from gms_core.bridge.workspace import Workspace
from gms_core.colouring.schemes import colour

# These colours belong to the records, so their shuffled copies keep them.
_KEPT = ("features", "record", "track")
_BARE = "Nothing bends the curve: the shuffled symbols hold no significant match."


class ControlStep(ShapeStep):
    """The last step has the control's mean fit, and a remark on its shape."""

    fit: float | None
    remark: str


class AgreementStep(Step):
    """The last step has the agreement at each position, and its mean."""

    overall: float | None
    profile: Float32s | None


def control(workspace: Workspace) -> Iterator[ControlStep]:
    """Frames of a shuffled copy, folded with the model's settings."""
    for frame, model in stages(control_of(workspace.model)):
        if model and frame["done"]:
            workspace.control = model
            # The model's own remark would offer weaker matches, which here are chance.
            is_bare = model.problem.draws_matches and not model.matches
            yield {
                **frame,
                "fit": float(fit_profile(model).mean()),
                "remark": _BARE if is_bare else model.problem.remark(model.names),
            }
        else:
            yield {**frame, "fit": None, "remark": ""}


def colour_control(workspace: Workspace) -> ColouringJson | None:
    """The control in the model's colours, taken from its own symbols or shape where they apply."""
    colouring = workspace.colouring
    if workspace.control and colouring and colouring.scheme not in _KEPT:
        colouring = colour(workspace.control, colouring.scheme)
    return describe_colouring(colouring) if colouring else None


def fit(workspace: Workspace) -> float:
    return float(fit_profile(workspace.model).mean())


def agreement(workspace: Workspace) -> Iterator[AgreementStep]:
    comparison = start_stability(workspace.model)
    for step in slices(comparison):
        if (profile := comparison.state) is None:
            yield {**step, "overall": None, "profile": None}
        else:
            yield {**step, "overall": float(profile.mean()), "profile": profile.astype(np.float32)}
