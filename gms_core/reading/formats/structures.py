"""The chains of PDB and mmCIF files: as deposited, or else the residues that have atoms."""

import re
from collections.abc import Iterable, Iterator

from gms_core.reading.entry import Entries, Entry, Text, damaged, too_long
from gms_core.reading.formats.foreign import structured
from gms_core.reading.limits import MAX_BYTES, MAX_SYMBOLS
from gms_core.reading.residues import AMINO_ACIDS
from gms_core.reading.wording import quoted
from gms_core.sequence.record import Alphabet

_NUCLEOTIDES = {f"{sugar}{base}": base for sugar in ("", "D", "R") for base in "ACGTUN"}
# Selenomethionine, phosphorylated residues, and the charged forms of simulation programs.
_VARIANTS = {
    "MSE": "M", "SEP": "S", "TPO": "T", "PTR": "Y", "HID": "H", "HIE": "H", "HIP": "H", "HSD": "H",
    "HSE": "H", "HSP": "H", "CYX": "C", "CYM": "C", "ASH": "D", "GLH": "E", "LYN": "K",
}  # fmt: skip
_RESIDUES = AMINO_ACIDS | _VARIANTS
_SOLVENT = ("HOH", "WAT", "SOL", "TIP", "NA", "CL", "SOD", "CLA")
_LONGEST_GAP = 500  # residues; a longer jump in the numbering marks a fused protein, not a loop
_FROM_ATOMS = "residues that have atoms; skipped numbers are unknown letters"
_CIF_TOKEN = r"""(?m)^;([^\n]*+(?:\n(?!;)[^\n]*+)*+)\n;|#.*|'(.*?)'(?=\s)|"(.*?)"(?=\s)|(\S+)"""

# For each chain, the name of each residue by its number and insertion code.
_Chains = dict[str, dict[tuple[int, str], str]]


def pdb_entries(text: Text) -> Entries:
    name, title, first_model = text.name, [], True
    listed: dict[str, list[str]] = {}
    stated: dict[str, str] = {}
    parents: dict[str, str] = {}
    chains: _Chains = {}
    ended: set[str] = set()
    chain = ""
    for _, line in text.lines(MAX_BYTES):
        kind = line[:6].rstrip()
        if kind == "HEADER":
            name = line[62:66].strip() or name
        elif kind == "TITLE":
            title += line[10 : 72 if line[72:76] == name else 80].split()
        elif kind == "SEQRES":
            listed.setdefault(line[11:12].strip(), []).extend(line[19:70].split())
            stated[line[11:12].strip()] = line[13:17].strip()
        elif kind == "MODRES":
            parents[line[12:15].strip()] = line[24:27].strip()
        elif kind == "ENDMDL":
            first_model = False
        elif kind == "TER":
            ended.add(chain)
        elif kind in ("ATOM", "HETATM") and first_model and not listed:
            chain, residue = line[21:22].strip(), line[17:20].strip()
            # After the end of its chain, an amino acid is a ligand.
            bound = chain not in ended and parents.get(residue, residue) in _RESIDUES
            if (kind == "ATOM" or bound) and re.fullmatch(r" *-?[0-9]+", line[22:26]):
                chains.setdefault(chain, {}).setdefault((int(line[22:26]), line[26:27]), residue)
    for chain, residues in listed.items():
        if stated[chain] not in ("0", str(len(residues))):
            raise damaged("PDB", f"chain {quoted(chain)} does not have the length that it states")
        if entry := _chain(name, chain, [parents.get(r, r) for r in residues], " ".join(title)):
            yield entry
    if not listed:
        yield from _from_atoms(name, chains, parents)


def mmcif_entries(text: Text) -> Entries:
    content = "\n" + "".join(_kept_lines(text))
    for block in re.split(r"(?=\ndata_)", content)[1:] or [content]:  # one for each structure
        yield from _cif_entries(block, text.name)


def _cif_entries(content: str, file_name: str) -> Entries:
    name = next((row.get("id", "") for row in _category(content, "entry")), "") or file_name
    titles = {
        row.get("id"): row.get("pdbx_description", "") for row in _category(content, "entity")
    }
    found = False
    for row in _category(content, "entity_poly"):
        if letters := "".join(row.get("pdbx_seq_one_letter_code_can", "").split()):
            found = True
            title = " ".join(titles.get(row.get("entity_id"), "").split())
            alphabet: Alphabet = "rna" if "U" in letters else "dna"
            if "nucleotide" not in row.get("type", "") and "nucleic" not in row.get("type", ""):
                alphabet = "protein"
            for chain in row.get("pdbx_strand_id", "").split(","):
                named = f"{name}:{chain.strip()}".strip(":")
                yield Entry([letters], named, title, alphabet=alphabet)
    if not found:
        yield from _from_atoms(name, _cif_chains(_category(content, "atom_site")), {})


def _kept_lines(text: Text) -> Iterator[str]:
    """Atoms are most of a file, and are not needed where it spells its chains."""
    spelled = False
    for _, line in text.lines(MAX_BYTES):
        if line.startswith(("data_", "_entity_poly.pdbx_seq_one_letter_code_can")):
            spelled = line[0] == "_"
        if not (spelled and line.startswith(("ATOM ", "HETATM "))):
            yield f"{line}\n"


def _category(content: str, name: str) -> Iterator[dict[str, str]]:
    """The rows of a table, written as a loop or as pairs of a name and a value."""
    prefix = f"_{name}."
    if not (start := re.search(rf"\n[ \t]*{re.escape(prefix)}", content)):
        return
    keys: list[str] = []
    values: list[str] = []
    is_loop = content[max(0, start.start() - 200) : start.start()].rstrip().endswith("loop_")
    for token in re.compile(_CIF_TOKEN).finditer(content, start.start()):
        bare = token[4] or ""
        if bare.startswith(prefix):
            keys.append(bare.removeprefix(prefix))
        elif bare.startswith(("_", "loop_", "data_")):
            break
        elif token.lastindex:
            values.append("" if bare in ("?", ".") else token[token.lastindex])
            if is_loop and len(values) == len(keys):
                yield dict(zip(keys, values, strict=True))
                values = []
    if len(values) != (0 if is_loop else len(keys)):
        raise damaged("mmCIF", f"its table {name} is cut short")
    if not is_loop:
        yield dict(zip(keys, values, strict=True))


def _cif_chains(atoms: Iterable[dict[str, str]]) -> _Chains:
    chains: _Chains = {}
    model = None
    for atom in atoms:
        model = model or atom.get("pdbx_PDB_model_num")
        residue, number = atom.get("label_comp_id", ""), atom.get("label_seq_id", "")
        if not number and atom.get("group_PDB") == "ATOM":
            number = atom.get("auth_seq_id", "")
        if atom.get("pdbx_PDB_model_num") == model and re.fullmatch("-?[0-9]{1,9}", number):
            chain = atom.get("auth_asym_id") or atom.get("label_asym_id", "")
            place = int(number), atom.get("pdbx_PDB_ins_code", "")
            chains.setdefault(chain, {}).setdefault(place, residue)
    return chains


def _from_atoms(name: str, chains: _Chains, parents: dict[str, str]) -> Entries:
    found = False
    for chain, residues in chains.items():
        names: list[str] = []
        last = None
        for (number, _), residue in residues.items():
            known = parents.get(residue, residue)
            if known in _SOLVENT:
                continue
            if last is not None and number - last <= _LONGEST_GAP:
                names += [""] * (number - last - 1)
            if len(names) > MAX_SYMBOLS:
                raise too_long(chain, len(names))
            names.append(known)
            last = number
        if entry := _chain(name, chain, names, _FROM_ATOMS):
            found = True
            yield entry
    if not found:
        raise structured("a structure with no chain of protein, DNA or RNA", "Open a sequence.")


def _chain(name: str, chain: str, residues: list[str], description: str) -> Entry | None:
    """Nothing for a chain of sugars or other small molecules."""
    amino_acids = sum(residue in _RESIDUES for residue in residues)
    bases = [_NUCLEOTIDES.get(residue.rstrip("35"), "") for residue in residues]
    if not amino_acids and not any(bases):
        return None
    named = f"{name}:{chain}".strip(":")
    if amino_acids >= sum(map(bool, bases)):
        letters = "".join(_RESIDUES.get(residue, "X") for residue in residues)
        return Entry([letters], named, description, alphabet="protein")
    letters = "".join(base or "N" for base in bases)
    return Entry([letters], named, description, alphabet="rna" if "U" in letters else "dna")
