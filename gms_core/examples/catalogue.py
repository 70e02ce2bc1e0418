"""The examples that the page offers and the gallery draws."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from gms_core.examples.grids import patched_rows, simulated_family
from gms_core.examples.haplotypes import simulated_haplotypes

SHORT_DNA = "CCCTGTGGAGCCACACCCTAG"
SHORT_PROTEIN = "MELNSSFWTLIKTKMKSRNDNNKLLDTWLDPIEYVSTTGSADRP"
FISH = "One fish two fish red fish blue fish"
_NAMES = {
    "calmodulin_human_protein": "Calmodulin",
    "cd8a_human_cds": "CD8A",
    "hbb_human_cds": "Human HBB",
    "hbb_rat_cds": "Rat HBB",
    "htt_human_exon1": "Huntingtin exon 1",
    "phix174_genome": "phiX174",
    "ubc_human_protein": "Polyubiquitin",
}


@dataclass(frozen=True, slots=True)
class Example:
    """An input with the settings that show it best.

    `source` names FASTA files, is the text, or makes it.
    """

    key: str
    title: str
    blurb: str
    group: str
    source: tuple[str, ...] | str | Callable[[], str]
    settings: dict[str, Any] = field(default_factory=dict)
    kind: Literal["sequence", "table"] = "sequence"

    @property
    def names(self) -> tuple[str, ...]:
        """What to call its records, where their ids are accessions."""
        return tuple(_NAMES[name] for name in self.source) if isinstance(self.source, tuple) else ()

    def text(self) -> str:
        if self.kind == "table":
            from gms_core.mapping.spheres import three_spheres_table

            return three_spheres_table()
        if isinstance(self.source, str):
            return self.source
        if callable(self.source):
            return self.source()
        folder = Path(__file__).parent
        return "".join((folder / f"{name}.fasta").read_text("utf-8") for name in self.source)


_GENES, _SURFACES, _SCANNER, _CAMERA, _TABLES = (
    "Genes and proteins",
    "Surfaces",
    "Scan size and decay",
    "The two-node camera",
    "Tables",
)
_CD8A = ("cd8a_human_cds",)
_REPEATS = {"match": "any"}
_SURFACE = {"match": "surface"}
_TWO_NODES = {"match": "phase", "method": "tsne", "scan_size": 2, "samples": 15_000}

# fmt: off
EXAMPLES = (
    Example("cd8a", "CD8A gene", "The human CD8A coding sequence, folded as published.",
            _GENES, _CD8A, {"match": "phase"}),
    Example("ubiquitin", "Polyubiquitin", "Nine copies of 76 residues: one ring, run nine times.",
            _GENES, ("ubc_human_protein",), _REPEATS),
    Example("hbb", "Human and rat HBB", "Orthologs run side by side and part where they differ.",
            _GENES, ("hbb_human_cds", "hbb_rat_cds")),
    Example("haplotypes", "24 simulated haplotypes",
            "An insertion, a copy-number ring, an inversion and a deletion. Click one.",
            _GENES, simulated_haplotypes),
    Example("calmodulin", "Calmodulin", "Its two halves are diverged copies, so it loops twice.",
            _GENES, ("calmodulin_human_protein",), _REPEATS),
    Example("huntingtin", "Huntingtin exon 1", "The tract of 21 CAG repeats winds into a coil.",
            _GENES, ("htt_human_exon1",), _REPEATS),
    Example("phix174", "Phage phiX174", "A circular genome, whose curve closes.",
            _GENES, ("phix174_genome",), {"match": "phase", "scan_size": 24}),
    Example("family", "A simulated protein family",
            "An alignment as a sheet: narrow where it is conserved, and wide where it varies.",
            _SURFACES, simulated_family, _SURFACE),
    Example("family-torus", "The family as a torus", "Both pairs of edges are joined.",
            _SURFACES, simulated_family, _SURFACE | {"close_rows": True, "close_columns": True}),
    Example("patches", "A repeated patch", "Among random letters, two copies pull on each other.",
            _SURFACES, patched_rows,
            _SURFACE | {"scan_size": 8, "scan_rows": 8, "sort_rows": False}),
    Example("wrapped", "CD8A, wrapped", "One sequence in rows. Tune the shape sets their width.",
            _SURFACES, _CD8A, _SURFACE),
    Example("scan-3", "CD8A, scan size 3", "A small window follows every codon.",
            _SCANNER, _CD8A, {"scan_size": 3}),
    Example("scan-24", "CD8A, scan size 24", "A large window gives a simpler curve.",
            _SCANNER, _CD8A, {"scan_size": 24}),
    Example("decay-0", "CD8A, decay 0", "Like windows meet, however far apart they are.",
            _SCANNER, _CD8A, {"decay": 0}),
    Example("decay-0.08", "CD8A, decay 0.08", "Decay stretches the curve along the sequence.",
            _SCANNER, _CD8A, {"decay": 0.08}),
    Example("clones", "CD8A, three clones", "Copies that are scanned together pull on each other.",
            _SCANNER, _CD8A, {"scan_size": 40, "clones": 3}),
    Example("short-dna", "21 bases", "The method's first example, mapped by t-SNE.",
            _CAMERA, SHORT_DNA, _TWO_NODES | {"stretch": 2.5}),
    *(
        Example(f"stretch-{stretch}", f"21 bases, stretch {stretch}", blurb,
                _CAMERA, SHORT_DNA, _TWO_NODES | {"stretch": stretch})
        for stretch, blurb in (
            (0, "Without a timestamp, equal pairs of bases meet."),
            (0.5, "A weak timestamp begins to part equal pairs."),
            (10, "A strong timestamp pulls the curve out."),
        )
    ),
    Example("reversed", "21 bases, reversed", "The same shape, run the other way.",
            _CAMERA, SHORT_DNA[::-1], _TWO_NODES | {"stretch": 2.5}),
    Example("duplicates", "21 bases, five times", "Copies overlay where they share their slots.",
            _CAMERA, SHORT_DNA * 5, _TWO_NODES | {"stretch": 0}),
    Example("short-protein", "44 residues", "The same camera reads any alphabet.",
            _CAMERA, SHORT_PROTEIN, _TWO_NODES | {"stretch": 2.5}),
    Example("fish", FISH, "Text is a sequence too.",
            _CAMERA, FISH, _TWO_NODES | {"stretch": 2.5}),
    Example("spheres-ae", "Three spheres, AE", "Affinity Embedding keeps their sizes in order.",
            _TABLES, (), {"method": "ae", "dim": 2}, "table"),
    Example("spheres-tsne", "Three spheres, t-SNE", "t-SNE draws all three the same size.",
            _TABLES, (), {"method": "tsne", "dim": 2}, "table"),
)
# fmt: on
