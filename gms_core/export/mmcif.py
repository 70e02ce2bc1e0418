"""mmCIF: a chain of pseudo-atoms along each curve, for molecular viewers. It is no structure."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from gms_core.arrays import Floats, Ints
from gms_core.export.provenance import provenance_lines
from gms_core.export.strands import in_space, norms
from gms_core.export.view import record_names, shown_records
from gms_core.models.model import Model
from gms_core.shapes.curves import Curves, symbols_at
from gms_core.shapes.splines import Spline
from gms_core.version import __version__
from gms_core.writing.rows import Column, Decimals, Labels, format_rows
from gms_core.writing.safe import printable

MAX_ATOMS = 1_000_000
STEP_ANGSTROMS = 3.8  # between a protein's alpha carbons, so that viewers draw an unbroken trace
LONGEST_STEP_ANGSTROMS = 9.9  # Mol* cuts a trace at every step of 10 or more
_TITLE = "NOT A REAL STRUCTURE: a map of sequence similarity made by GMS"
_AMINO_ACIDS = (
    "A:ALA B:ASX C:CYS D:ASP E:GLU F:PHE G:GLY H:HIS I:ILE K:LYS L:LEU M:MET N:ASN O:PYL P:PRO "
    "Q:GLN R:ARG S:SER T:THR U:SEC V:VAL W:TRP Y:TYR Z:GLX"
)
# For each alphabet: the polymer's type, its atom and element, its residues, and the unknown one.
_POLYMERS: dict[str, tuple[str, str, str, dict[str, str], str]] = {
    "dna": ("polydeoxyribonucleotide", "P", "P", {base: f"D{base}" for base in "ACGTU"}, "DN"),
    "rna": ("polyribonucleotide", "P", "P", {base: base for base in "ACGU"}, "N"),
    "protein": ("polypeptide(L)", "CA", "C", {p[0]: p[2:] for p in _AMINO_ACIDS.split()}, "UNK"),
    "text": ("polypeptide(L)", "CA", "C", {}, "UNK"),
}


def to_mmcif(model: Model) -> bytes:
    """One atom for each symbol, or for every few symbols where that would exceed `MAX_ATOMS`."""
    curves = model.as_curves("mmCIF")
    shown, names = shown_records(model), record_names(model)
    splines = [spline for spline in curves.splines if spline.record in shown]
    stride = math.ceil(sum(spline.span + 1 for spline in splines) / MAX_ATOMS)
    times = [np.arange(0, spline.span + (not spline.closed), stride) for spline in splines]
    chains = [curves.along(t, at * 1.0) for t, at in zip(splines, times, strict=True)]
    scale = _scale(chains)
    atoms = [
        _atoms(curves, spline, number, at, in_space(chain) * scale)
        for number, (spline, at, chain) in enumerate(zip(splines, times, chains, strict=True))
    ]
    firsts = np.cumsum([1, *map(len, times)])
    rows = [
        format_rows([np.arange(first, first + len(at)), *columns.values()], " ")
        for first, at, columns in zip(firsts, times, atoms, strict=False)
    ]
    kinds = [_POLYMERS[record.alphabet][0] for record in model.records]
    lines = [
        "data_gms",
        "_entry.id gms",
        "_struct.entry_id gms",
        f"_struct.title '{_TITLE}'",
        "_struct.pdbx_model_details",
        ";" + "\n".join(map(_ascii, [*provenance_lines(model), f"scale={scale:.7g}"])) + "\n;",
        "_exptl.entry_id gms",
        "_exptl.method 'THEORETICAL MODEL'",
        "_software.pdbx_ordinal 1",
        "_software.name GMS",
        f"_software.version {__version__}",
        *_loop("entity", ["id", "type", "pdbx_description"]),
        *(f"{record + 1} polymer\n;{_ascii(names[record])}\n;" for record in shown),
        *_loop("entity_poly", ["entity_id", "type"]),
        *(f"{record + 1} '{kinds[record]}'" for record in shown),
        *_loop("struct_asym", ["id", "entity_id"]),
        *(f"{_chain_id(number)} {spline.record + 1}" for number, spline in enumerate(splines)),
        # Without this, PyMOL looks for whole nucleotides and draws nothing.
        *_loop("pdbx_coordinate_model", ["asym_id", "type"]),
        *(f"{chain['label_asym_id']} '{chain['label_atom_id']} ATOMS ONLY'" for chain in atoms),
        *_loop("chem_comp_bond", ["comp_id", "atom_id_1", "atom_id_2", "value_order"]),
        *_bonds({model.records[record].alphabet for record in shown}),
        *_loop("atom_site", ["id", *atoms[0]]),
    ]
    return b"".join(["\n".join(lines).encode(), b"\n", *rows])


def _scale(chains: Sequence[Floats]) -> float:
    lengths = np.concatenate([norms(np.diff(chain, axis=0)) for chain in chains])
    if not lengths.any():
        return 1
    return float(min(STEP_ANGSTROMS / lengths.mean(), LONGEST_STEP_ANGSTROMS / lengths.max()))


def _atoms(
    curves: Curves, spline: Spline, chain: int, times: Ints, xyz: Floats
) -> dict[str, Column]:
    record = curves.records[spline.record]
    _, atom, element, residues, unknown = _POLYMERS[record.alphabet]
    symbols = symbols_at([record], np.zeros(len(times), np.int32), times)
    return {
        "group_PDB": "ATOM",
        "type_symbol": element,
        "label_atom_id": atom,
        "label_alt_id": ".",
        "label_comp_id": Labels(symbols.indices, [residues.get(s, unknown) for s in symbols.names]),
        "label_asym_id": _chain_id(chain),
        "label_entity_id": str(spline.record + 1),
        "label_seq_id": np.arange(1, len(times) + 1),
        **{f"Cartn_{name}": Decimals(axis, 3) for name, axis in zip("xyz", xyz.T, strict=True)},
        "occupancy": "1",
        "B_iso_or_equiv": Decimals(times * (100 / max(spline.span, 1)), 2),
        "auth_seq_id": times + 1,
        "auth_asym_id": _chain_id(chain),
        "pdbx_PDB_model_num": "1",
    }


def _bonds(alphabets: set[str]) -> list[str]:
    """One true bond of each residue. Given any, PyMOL does not bond strands that touch.

    It would draw a protein with such bonds in dashes.
    """
    bonds = set()
    for _, atom, _, residues, unknown in map(_POLYMERS.__getitem__, alphabets):
        partner = "N" if atom == "CA" else "OP2"
        bonds |= {f"{name} {atom} {partner} sing" for name in (*residues.values(), unknown)}
    return sorted(bonds)


def _chain_id(number: int) -> str:
    """
    >>> [_chain_id(number) for number in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    higher, letter = divmod(number, len(ascii_uppercase))
    return (_chain_id(higher - 1) if higher else "") + ascii_uppercase[letter]


def _loop(category: str, items: Sequence[str]) -> list[str]:
    return ["#", "loop_", *(f"_{category}.{item}" for item in items)]


def _ascii(text: str) -> str:
    """One line in the format's character set."""
    return printable(text).encode("ascii", "backslashreplace").decode()
