"""An evolved sequence, with all that is needed to fold it again."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from gms_core.analysis.best_side import FRONT
from gms_core.arrays import Floats
from gms_core.evolution.goals import Goal, Line
from gms_core.evolution.named import along, radius
from gms_core.export.view import pose_at
from gms_core.extras import require
from gms_core.kernels.starts import aligned
from gms_core.models.model import Model
from gms_core.sequence.regions import to_fasta

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DRAWN = 1500  # points on a drawn curve


@dataclass(frozen=True, eq=False, repr=False)
class Evolved:
    """`gms.model(sequence, **options)` gives `model` again.

    `scores` has the best score after each generation, and first that of the start.
    """

    model: Model
    options: Mapping[str, Any]
    scores: tuple[float, ...]
    goal: Goal

    @property
    def sequence(self) -> str:
        return self.model.records[0].sequence

    @property
    def distance(self) -> float:
        """The Procrustes disparity from the target, from 0 to 1, or the function's value."""
        return self.scores[-1]

    @property
    def target(self) -> Floats | None:
        """(N, 3): the target, centred and of radius 1. A function has none."""
        return self.goal.points if isinstance(self.goal, Line) else None

    def turned(self) -> Model:
        """The model, turned or mirrored to lie as the target does, and seen from the front."""
        if not isinstance(self.goal, Line):
            return self.model
        knots = self.model.shape.points
        shape = self.model.shape.moved(aligned(knots, self.goal.at(len(knots))))
        model = replace(self.model, shape=shape)
        return replace(model, view={"camera": pose_at(model.resampled(_DRAWN), *FRONT)})

    def overlay(self) -> Floats:
        """(N, 3): the centred curve, turned and scaled to lie on `target` if there is one."""
        curve = along(self.turned(), _DRAWN)
        return curve if self.target is None else curve / radius(curve)

    def to_fasta(self) -> str:
        """The title has the flags with which `gms model` gives the same shape."""
        flags = [f"--{name.replace('_', '-')} {value}" for name, value in self.options.items()]
        return to_fasta([replace(self.model.records[0], description=" ".join(flags))])

    def plot(self) -> "Figure":
        """Draw the curve over its target, and the score by generation, with Matplotlib."""
        pyplot = require("matplotlib.pyplot", "plot")
        figure: Figure = pyplot.figure(figsize=(9, 4), layout="constrained")
        shape, scores = figure.subplots(1, 2, width_ratios=(3, 2))
        curve = self.overlay()
        outline = curve if self.target is None else self.target
        is_flat = not outline[:, 2].any()  # a drawing keeps its own way up
        widest = np.eye(3, 2) if is_flat else np.linalg.svd(outline, full_matrices=False)[2][:2].T
        if self.target is not None:
            shape.plot(*(outline @ widest).T, color="0.87", linewidth=9, solid_capstyle="round")
        shape.scatter(*(curve @ widest).T, s=6, c=np.arange(len(curve)), zorder=2)
        shape.set_aspect("equal")
        shape.set_axis_off()
        scores.plot(self.scores)
        scores.set(xlabel="Generation", ylabel=self.goal.measure)
        if min(self.scores) > 0:
            scores.set_yscale("log")
        return figure

    def __repr__(self) -> str:
        return (
            f"<Evolved: {len(self.sequence):,} symbols, {self.goal.measure.lower()} "
            f"{self.distance:.3g} after {len(self.scores) - 1} generations>"
        )

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return {**self.turned()._repr_mimebundle_(), "text/plain": repr(self)}
