import gemmi
import numpy as np
import pytest
from scipy.spatial import procrustes

from gms_core.export import mmcif
from gms_core.export.formats import to_bytes
from gms_core.sequence.record import Record


def read(model):
    block = gemmi.cif.read_string(to_bytes(model, "cif").decode("ascii")).sole_block()
    return block, gemmi.make_structure_from_block(block)


def test_a_protein_is_a_trace_of_its_residues(build):
    sequence = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGGX"
    model = build(Record(sequence, "protein"))
    block, structure = read(model)
    (chain,) = structure[0]
    assert gemmi.one_letter_code([residue.name for residue in chain]) == sequence
    atoms = np.array([residue["CA"][0].pos.tolist() for residue in chain])
    assert np.linalg.norm(np.diff(atoms, axis=0), axis=1).mean() == pytest.approx(3.8, abs=0.01)
    assert procrustes(atoms, model.at(np.arange(len(sequence))))[2] < 1e-6
    assert "NOT A REAL STRUCTURE" in block.find_value("_struct.title")


def test_each_shown_curve_is_a_chain(build, pair):
    _, structure = read(build(*pair, clones=2, dim=2, view={"hidden": [0]}))
    assert [(chain.name, len(chain)) for chain in structure[0]] == [("A", 100), ("B", 100)]
    assert structure[0]["A"][0].name == "DG"
    assert structure.entities[0].polymer_type == gemmi.PolymerType.Dna


def test_users_text_stays_one_value(build):
    block, structure = read(build(Record("a'\"#;_魚" * 3, "text", "x\n;\nloop_ 'é")))
    (name,) = block.find_values("_entity.pdbx_description")
    assert gemmi.cif.as_string(name) == r"x\n;\nloop_ '\xe9"
    assert structure[0].count_atom_sites() == 21


def test_past_the_limit_atoms_are_spaced_out_and_keep_their_numbers(build, monkeypatch):
    monkeypatch.setattr(mmcif, "MAX_ATOMS", 50)
    _, structure = read(build())
    assert [residue.seqid.num for residue in structure[0]["A"]] == list(range(1, 121, 3))


def test_viewers_are_told_that_each_chain_is_a_trace(build, pair):
    block, structure = read(build(*pair))
    rows = block.find("_pdbx_coordinate_model.", ["asym_id", "type"])
    assert [(row[0], row.str(1)) for row in rows] == [("A", "P ATOMS ONLY"), ("B", "P ATOMS ONLY")]
    residues = {residue.name for chain in structure[0] for residue in chain}
    assert residues <= set(block.find_values("_chem_comp_bond.comp_id"))


def test_no_step_reaches_10_angstroms(build):
    def leap(turn):
        return np.column_stack([turn + (turn > 0.5), turn**2, 0 * turn])

    _, structure = read(build(shape=leap))
    atoms = np.array([residue[0].pos.tolist() for residue in structure[0]["A"]])
    assert 9 < np.linalg.norm(np.diff(atoms, axis=0), axis=1).max() < 10
