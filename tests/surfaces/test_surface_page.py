"""What the page is sent for a surface."""

import numpy as np
import pytest

import gms_core as gms
from gms_core.bridge.colours import recolour, value_at
from gms_core.bridge.inputs import read
from gms_core.bridge.runs import run
from gms_core.bridge.workspace import Workspace
from gms_core.export.formats import to_bytes
from gms_core.options.settings import MAX_CURVES

READING = {
    "readAs": None,
    "unit": "character",
    "keepCase": False,
    "roles": {},
    "headerRow": None,
    "sheet": None,
}


def entered(text):
    workspace = Workspace()
    read(workspace, text=text, files=[], reading=READING)
    return workspace


def folded(workspace, **choices):
    """All frames in one."""
    paint = {"scheme": None, "names": {}, "track": None}
    frames = run(workspace, choices=choices, part=None, origin="shown", knots=None, **paint)
    return {name: value for frame in frames for name, value in frame.items()}


def views(frame):
    (field,) = (each for each in frame["form"]["fields"] if each["name"] == "match")
    return [choice["value"] for choice in field["choices"]]


def test_equal_lines_are_the_rows_and_a_curve_is_still_there():
    workspace = entered("one fish\ntwo fish\nred fish\nold fish\n")
    assert "surface" in views(folded(workspace))
    grid = folded(workspace, match="surface")["grid"]
    assert "".join(grid["vocabulary"][code] for code in grid["codes"][8:16]) == "TWO\u2423FISH"
    assert folded(workspace, match="phase")["shape"]["kind"] == "curves"


def test_a_new_width_brings_a_new_grid_with_its_colours():
    workspace = entered("GATTACACCGTAGGCTTAACGTTGACCATG" * 8)
    assert folded(workspace, match="surface", width=20)["grid"]["size"] == (12, 20)
    assert "grid" not in folded(workspace, match="surface", width=20, decay=0.6)
    frame = folded(workspace, match="surface", width=25)
    assert (frame["grid"]["size"], len(frame["colouring"]["indices"])) == ((10, 25), 250)


def test_ragged_records_are_told_why_they_make_no_surface():
    workspace = entered("".join(f">{n}\n{'GATTACA' * n}\n" for n in range(2, 7)))
    assert "surface" in views(folded(workspace))
    with pytest.raises(gms.InputError, match="row 1 has 14 symbols and row 2 has 21"):
        folded(workspace, match="surface")


def test_an_alignment_may_have_more_rows_than_there_may_be_curves():
    workspace = entered(">a\nGATTACAG\n" * (MAX_CURVES + 1))
    assert folded(workspace, match="surface")["grid"]["size"] == (MAX_CURVES + 1, 8)


def test_a_track_follows_its_symbols_past_gaps():
    workspace = entered(">a\nGATTACAG\n>b\nG--TACAG\n>c\nGATTACAT\n>d\nCATTACAT\n")
    folded(workspace, match="surface", sortRows=False)
    track = {"name": "depth.bedgraph", "data": b"b\t0\t2\t1\nb\t2\t3\t9\n"}
    indices = recolour(workspace, scheme="track", names={}, track=track)["indices"]
    assert len(indices) == 32
    assert indices[8] == indices[11] != indices[12]
    assert [value_at(workspace, position=cell) for cell in (8, 9, 12)] == [1, None, 9]


def test_saved_colours_are_not_put_on_another_layout():
    sheet, workspace = gms.surface("GATTACACCGTAGGCTTAAC" * 12, width=20), Workspace()
    data = to_bytes(sheet, "gms", colouring=gms.colour(sheet, np.indices((12, 20))[0]))
    read(workspace, text="", files=[{"name": "a.gms", "data": data}], reading=READING)
    for choices, is_kept in (
        ({"match": "surface", "width": 20}, True),
        ({"match": "surface", "width": 24}, False),
        ({}, False),
    ):
        folded(workspace, **choices)
        painted = recolour(workspace, scheme="track", names={}, track=None)
        assert (painted["scheme"] == "track") == is_kept
