"""Geometric Modeling of Sequences: a sequence as a curve whose shape shows its structure."""

from importlib import import_module
from typing import TYPE_CHECKING

from gms_core.errors import InputError as InputError
from gms_core.version import __version__ as __version__

if TYPE_CHECKING:
    from gms_core.alignment.find import find_matches as find_matches
    from gms_core.alignment.match import Match as Match
    from gms_core.analysis.curvature import curvature as curvature
    from gms_core.analysis.fit import fit as fit
    from gms_core.analysis.relatives import parting as parting
    from gms_core.analysis.stability import stability as stability
    from gms_core.batch.run import run_batch as run_batch
    from gms_core.colouring.schemes import colour as colour
    from gms_core.composition.stretches import Stretch as Stretch
    from gms_core.composition.survey import stretches as stretches
    from gms_core.evolution.result import Evolved as Evolved
    from gms_core.evolution.search import Evolution as Evolution
    from gms_core.evolution.search import evolve as evolve
    from gms_core.export.archive import load as load
    from gms_core.identities.mapped import identity as identity
    from gms_core.kinship.distances import distances as distances
    from gms_core.mapping.estimators import CCA as CCA
    from gms_core.mapping.estimators import RPM as RPM
    from gms_core.mapping.estimators import TSNE as TSNE
    from gms_core.mapping.estimators import AffinityEmbedding as AffinityEmbedding
    from gms_core.models.folding import Folding as Folding
    from gms_core.models.folding import fold as fold
    from gms_core.models.folding import model as model
    from gms_core.models.model import Model as Model
    from gms_core.models.scanning import scan as scan
    from gms_core.models.surfaces import surface as surface
    from gms_core.notebook.widget import view as view
    from gms_core.options.settings import Settings as Settings
    from gms_core.reading.conveniences import region as region
    from gms_core.reading.conveniences import search as search
    from gms_core.reading.conveniences import shuffled as shuffled
    from gms_core.reading.conveniences import to_fasta as to_fasta
    from gms_core.reading.read import iterate as iterate
    from gms_core.reading.read import parse as parse
    from gms_core.reading.read import read as read
    from gms_core.reading.table import read_table as read_table
    from gms_core.reading.tracks import read_track as read_track
    from gms_core.sequence.record import Feature as Feature
    from gms_core.sequence.record import Record as Record
    from gms_core.sequence.record import Span as Span
    from gms_core.sequence.table import Table as Table
    from gms_core.variants.difference import Difference as Difference
    from gms_core.variants.find import differences as differences

# Each name loads on first use, so a command or the page starts with only the code that it runs.
_NAMES_BY_MODULE = {
    "analysis.curvature": ("curvature",),
    "analysis.fit": ("fit",),
    "analysis.relatives": ("parting",),
    "analysis.stability": ("stability",),
    "batch.run": ("run_batch",),
    "colouring.schemes": ("colour",),
    "composition.stretches": ("Stretch",),
    "composition.survey": ("stretches",),
    "evolution.result": ("Evolved",),
    "evolution.search": ("Evolution", "evolve"),
    "export.archive": ("load",),
    "identities.mapped": ("identity",),
    "kinship.distances": ("distances",),
    "mapping.estimators": ("CCA", "RPM", "TSNE", "AffinityEmbedding"),
    "alignment.find": ("find_matches",),
    "alignment.match": ("Match",),
    "models.folding": ("Folding", "fold", "model"),
    "models.model": ("Model",),
    "models.scanning": ("scan",),
    "models.surfaces": ("surface",),
    "options.settings": ("Settings",),
    "notebook.widget": ("view",),
    "reading.conveniences": ("region", "search", "shuffled", "to_fasta"),
    "reading.read": ("iterate", "parse", "read"),
    "reading.table": ("read_table",),
    "sequence.table": ("Table",),
    "variants.difference": ("Difference",),
    "variants.find": ("differences",),
    "reading.tracks": ("read_track",),
    "sequence.record": ("Feature", "Record", "Span"),
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}


def __dir__() -> list[str]:
    return sorted([*_HOMES, "InputError", "__version__"])


if not TYPE_CHECKING:  # or type checkers would take any misspelt name for a good one
    __all__ = sorted([*_HOMES, "InputError"])

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
