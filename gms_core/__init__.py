"""Geometric Modeling of Sequences: a sequence as a curve whose shape shows its structure."""

from importlib import import_module
from typing import TYPE_CHECKING

from gms_core.errors import InputError as InputError
from gms_core.version import __version__ as __version__

if TYPE_CHECKING:
    pass

# Each name loads on first use, so a command or the page starts with only the code it runs.
_HOMES = {
    "AffinityEmbedding": "mapping.estimators",
    "TSNE": "mapping.estimators",
    "Feature": "sequence.record",
    "Record": "sequence.record",
    "read": "reading.read",
    "parse": "reading.read",
    "Match": "matching.match",
    "find_matches": "matching.find",
    "model": "modeling.folding",
    "fold": "modeling.folding",
    "Model": "modeling.model",
    "scan": "modeling.scanning",
    "curvature": "analysis.curvature",
    "fit": "analysis.fit",
    "parting": "analysis.parting",
    "stability": "analysis.stability",
    "load": "export.archive",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
