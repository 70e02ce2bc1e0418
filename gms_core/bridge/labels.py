"""The labels of the model, laid out for the view that the page shows."""

from collections.abc import Iterator
from dataclasses import replace

from gms_core.bridge.messages import Step
from gms_core.bridge.pacing import slices
from gms_core.bridge.workspace import Workspace
from gms_core.export.labels.label import Placed
from gms_core.export.labels.layout import lay_out
from gms_core.export.labels.own import kinds_shown, labels_for
from gms_core.export.labels.screen import screen_of
from gms_core.export.view import shown_records
from gms_core.models.model import Model
from gms_core.stepping import Stepping


class LabelStep(Step):
    labels: list[Placed] | None


def points_named(workspace: Workspace, *, name: str) -> list[int]:
    """The rows of a map with this name or number."""
    return [each["start"] for each in labels_for(workspace.model, {name: name})]


def labels(
    workspace: Workspace,
    *,
    view: dict[str, object],
    width: float,
    height: float,
    radius: float,
    earlier: list[Placed],
) -> Iterator[LabelStep]:
    """The `view` holds the camera in use. Tubes have this `radius`, in pixels like the size."""
    model = replace(workspace.model, view=view, solved=workspace.model.problem)
    if not (model.shown and workspace.colouring):
        yield {"progress": 1, "done": True, "labels": []}
        return
    if len(model.records) > 1 and "structures" in kinds_shown(model):
        for step in slices(_event_search(workspace, model)):
            yield {"progress": step["progress"], "done": False, "labels": None}
    added = workspace.track.features if workspace.track else workspace.colouring.features
    colouring = replace(workspace.colouring, features=added)
    placed = lay_out(screen_of(model, (width, height), radius), colouring, earlier)
    yield {"progress": 1, "done": True, "labels": placed}


def _event_search(workspace: Workspace, model: Model) -> Stepping[None]:
    """Each turn of the camera asks anew, so a search that is under way goes on where it was."""
    from gms_core.export.labels.differences import find_events

    wanted = model.problem, shown_records(model)[0]
    if workspace.event_search is None or workspace.event_search[0] != wanted:
        workspace.event_search = wanted, Stepping(find_events(model))
    return workspace.event_search[1]
