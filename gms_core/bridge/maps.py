"""Maps the rows of a table."""

from collections.abc import Iterator
from typing import Any

from gms_core.bridge.colours import recolour, schemes_of
from gms_core.bridge.descriptions import describe_points
from gms_core.bridge.names import camel_keys
from gms_core.bridge.pacing import slices
from gms_core.bridge.workspace import Reply, Subject, Workspace
from gms_core.mapping.estimators import ESTIMATORS
from gms_core.reading.table import Table

_PARAMETERS = ("n_neighbors", "perplexity", "standardize")


def map_table(
    workspace: Workspace, table: Table, given: dict[str, Any], paint: dict[str, Any]
) -> Iterator[Reply]:
    method = "tsne" if given.get("method") == "tsne" else "ae"
    estimator = ESTIMATORS[method](**{"n_components": given["dim"]} if "dim" in given else {})
    names = estimator.get_params().keys() & _PARAMETERS
    estimator.set_params(**{name: given[name] for name in names & given.keys()})
    layout = estimator.start(table.values)

    shown = {name: getattr(estimator, name) for name in names}
    frame: Reply = {
        "settings": camel_keys(shown | {"method": method, "dim": estimator.n_components})
    }
    if workspace.subject.input is not workspace.input:
        workspace.turn_to(Subject(workspace.input))
        labels = [{"title": title, **column._asdict()} for title, column in table.labels.items()]
        frame["subject"] = {
            "title": workspace.input.name,
            "sequences": None,
            "rows": {"count": len(table.values), "labels": labels},
            "schemes": list(schemes_of(workspace).items()),
        }
        frame["colouring"] = recolour(workspace, **paint)
    workspace.recipe = repr(estimator)
    for step in slices(layout):
        workspace.points = layout.coords
        yield frame | step | {"shape": describe_points(workspace.points)}
        frame = {}
