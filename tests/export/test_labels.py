import itertools
import re
import xml.etree.ElementTree as ET
from dataclasses import replace

import numpy as np
import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.cli.main import main
from gms_core.export.colours import colouring_of
from gms_core.export.figure_options import styled
from gms_core.export.formats import to_bytes
from gms_core.export.labels.layout import lay_out
from gms_core.export.labels.screen import screen_of
from gms_core.sequence.categories import categorise

SIZE, RADIUS = (900, 600), 4


def dna(length, seed):
    return random_sequence("dna", length, seed)


def turned(bases):
    return bases.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def texts(model, **options):
    root = ET.fromstring(to_bytes(model, "svg", **options))
    return [each.text for each in root.iter("{http://www.w3.org/2000/svg}text")]


def placed_on(model, size=SIZE, earlier=()):
    screen = screen_of(model, size, RADIUS)
    return screen, lay_out(screen, colouring_of(model), earlier)


def named(placed, kind):
    return [each["caption"]["text"] for each in placed if each["kind"] == kind]


def genes(length, count):
    step = length // count
    spans = (
        gms.Span(n * step, n * step + step * (2 + n % 5) // 7, 1 - 2 * (n % 2))
        for n in range(count)
    )
    return tuple(gms.Feature("CDS", f"g{n:x}x", (span,)) for n, span in enumerate(spans))


@pytest.fixture(scope="module")
def plastid():
    arm = dna(6200, 1)
    bases = dna(20_000, 2) + arm + dna(5000, 3) + turned(arm)
    return gms.model(gms.Record(bases, "dna", circular=True, features=genes(len(bases), 200)))


@pytest.fixture(scope="module")
def bundle():
    parts, extra, unit = [dna(3000, n) for n in range(4)], dna(1500, 5), dna(900, 6)
    records = [
        parts[0] + extra * (n in (1, 4)) + parts[1] + (turned(parts[2]) if n == 2 else parts[2])
        + unit * (3 + 2 * (n > 3)) + parts[3]
        for n in range(6)
    ]  # fmt: skip
    return gms.model([gms.Record(bases, "dna", f"hap{n}") for n, bases in enumerate(records)])


@pytest.fixture(scope="module")
def points():
    names = categorise(f"sample {n}" for n in range(40))
    values = np.random.default_rng(0).normal(size=(40, 5))
    return gms.model(gms.Table(values, labels={"id": names}, roles={"id": "name"}), dim=3)


def test_callouts_name_what_was_planted(plastid, bundle, example):
    assert "Inverted repeat, 6.2 kb" in texts(plastid)
    assert any(
        re.match("9 \N{MULTIPLICATION SIGN} 76 residues", t)
        for t in texts(gms.model(example("ubiquitin")))
    )
    assert {
        "Insertion, 1.5 kb, in 2 of 6",
        "Inversion, 3 kb, in 1 of 6",
        "3 to 5 \N{MULTIPLICATION SIGN} 900 bases",
        "hap0: 1",
    } <= set(texts(bundle))


@pytest.mark.parametrize(("length", "kinds"), [(1500, ["Insertion"]), (250, [])])
def test_a_replacement_is_named_only_where_one_side_is_far_the_longer(length, kinds):
    middles = [dna(200, 3)] * 2 + [dna(length, 4)] * 2
    records = [
        gms.Record(dna(4000, 1) + middle + dna(4000, 2), "dna", f"hap{n}")
        for n, middle in enumerate(middles)
    ]
    callouts = [text for text in texts(gms.model(records)) if text.endswith("in 2 of 4")]
    assert [text.split(",")[0] for text in callouts] == kinds


@pytest.mark.parametrize("count", [3, 4, 6])
def test_the_copies_of_one_stretch_share_a_callout(count):
    bases = "".join(dna(1500 + 700 * n, n) + dna(800, 99) for n in range(count))
    (text,) = [text for text in texts(gms.model(bases, match="any")) if " bases" in text]
    assert re.fullmatch(f"{count} copies of 80\\d bases", text)


def test_a_hidden_record_is_never_the_one_that_is_named(bundle):
    shown = texts(replace(bundle, view={"hidden": [0, 2]}))
    assert "hap1: 1" in shown
    assert "Deletion, 1.5 kb, in 4 of 6" in shown
    assert not [text for text in shown if re.search("hap[02]|Inversion", text)]


@pytest.mark.parametrize("name", ["plastid", "bundle", "points"])
@pytest.mark.parametrize("seed", range(6))
def test_no_label_overlaps_another_or_the_shape_or_the_edge(request, name, seed):
    rng = np.random.default_rng(seed)
    model = styled(request.getfixturevalue(name), {"camera": rng.uniform(-80, 80, 2)})
    camera = dict(model.view["camera"])
    position, target = np.array(camera["position"]), np.array(camera["target"])
    camera["position"] = (target + (position - target) * rng.uniform(0.5, 1.2)).tolist()
    size = rng.uniform(320, 1200), rng.uniform(300, 700)
    screen, placed = placed_on(replace(model, view={"camera": camera}), size)
    boxes = []
    for each in placed:
        if caption := each["caption"]:
            anchor = screen.locate(each["record"], np.array([each["position"]]))[0, :2]
            middle, half = (
                anchor + np.array([caption["dx"], caption["dy"]]),
                np.array([caption["width"], caption["height"]]) / 2,
            )
            assert (middle >= half).all()
            assert (middle + half <= size).all()
            assert not (np.abs(screen.points[:, :2] - middle) < half + RADIUS).all(axis=1).any()
            boxes.append((middle, half))
    assert len(boxes) >= 3
    for (one, half), (other, other_half) in itertools.combinations(boxes, 2):
        assert (np.abs(one - other) >= half + other_half).any()


def test_a_gene_points_its_own_way_and_a_closer_view_names_smaller_ones(plastid):
    _, far = placed_on(plastid)
    strands = {feature.name: feature.spans[0].strand for feature in plastid.records[0].features}
    bands = [each for each in far if each["band"]]
    assert len(bands) > 5
    for each in bands:
        assert (
            np.sign(each["band"]["head"] - each["band"]["tail"]) == strands[each["caption"]["text"]]
        )
    target = plastid.at([10_000])[0]
    reach = float(np.ptp(plastid.coords, axis=0).max())
    position = target + np.array([0, 0, reach / 4])
    camera = {"position": position.tolist(), "target": target.tolist(), "up": [0, 1, 0], "fov": 30}
    _, near = placed_on(replace(plastid, view={"camera": camera}))
    assert set(named(near, "features")) - set(named(far, "features"))


def test_a_feature_without_a_strand_gets_no_arrow(tmp_path):
    model = gms.model(gms.Record(dna(9000, 1), "dna", "g"))
    (path := tmp_path / "a.bed").write_text("g\t500\t2000\tpeak\t0\t.\ng\t5000\t7000\tgene\t0\t+\n")
    colouring = gms.colour(model, gms.read_track(path, model.records))
    placed = lay_out(screen_of(model, SIZE, RADIUS), colouring)
    arrows = {e["caption"]["text"]: bool(e["band"]) for e in placed if e["kind"] == "features"}
    assert arrows == {"peak": False, "gene": True}


def test_ticks_are_round_and_lie_at_their_positions(plastid):
    ticks = [each for each in placed_on(plastid)[1] if each["kind"] == "ticks"]
    assert len(ticks) > 3
    for each in ticks[1:]:
        assert each["caption"]["text"] == f"{(each['position'] + 1) / 1000:g} kb"
        assert (each["position"] + 1) % 5000 == 0


def test_labels_keep_their_sides_when_the_view_turns_a_little(plastid):
    _, before = placed_on(styled(plastid, {"camera": (0, 0)}))
    _, after = placed_on(styled(plastid, {"camera": (2, 1)}), earlier=before)
    old, new = (
        {c["text"]: (c["dx"], c["dy"]) for each in placed if (c := each["caption"])}
        for placed in (before, after)
    )
    assert sum(new.get(text) == offset for text, offset in old.items()) > 0.7 * len(old)


def test_each_kind_can_be_switched_off(plastid):
    for kind in "structures", "features", "ticks", "arrows":
        kinds = {each["kind"] for each in placed_on(styled(plastid, {"unlabelled": kind}))[1]}
        assert kinds == {"structures", "features", "ticks", "arrows"} - {kind}
    with pytest.raises(gms.InputError, match="some of structures"):
        styled(plastid, {"unlabelled": "genes"})


def test_users_label_by_name_position_or_range_and_their_text_stays_text(plastid, points):
    hostile = "<b>&amp;</b>"
    shown = texts(plastid, labels=["G7X", "1000", f"2,000-3,000={hostile}"], unlabelled="all")
    assert {"G7X", "1000", hostile} <= set(shown)
    assert "mine" in texts(points, labels={"sample 7": "mine"})
    assert "sample 7" not in texts(points, labels={"sample 7": "mine"})
    with pytest.raises(gms.InputError, match="Nothing can be labelled as 'nope'"):
        texts(plastid, labels="nope")


@pytest.mark.parametrize(
    "saved", [7, [None], [{"record": 3}], [{"record": 0, "start": -4, "end": 9, "text": "x"}],
              [{"record": 0, "start": 0, "end": 9, "text": "x", "offset": ["a"]}]],
)  # fmt: skip
def test_a_damaged_label_in_a_saved_view_is_left_out(plastid, saved):
    assert not named(placed_on(replace(plastid, view={"labels": saved}))[1], "own")


def test_a_dragged_label_stays_where_it_was_put(plastid):
    label = {"record": 0, "start": 9000, "end": 9500, "text": "here", "offset": [40, -15]}
    own = placed_on(replace(plastid, view={"labels": [label]}))[1][0]
    assert (own["own"], own["caption"]["dx"], own["caption"]["dy"]) == pytest.approx((0, 40, -15))


def test_the_command_labels_a_feature_of_a_track_and_saves_the_label(tmp_path, cd8a):
    (gene := tmp_path / "gene.fasta").write_text(f">CD8A\n{cd8a}\n")
    (track := tmp_path / "parts.bed").write_text("CD8A\t0\t63\tsignal\n")
    saved = tmp_path / "a.gms"
    flags = ["--track", str(track), "--label", "signal=Signal peptide", "--label", "500"]
    assert main(["model", str(gene), *flags, "-o", str(saved)]) == 0
    assert {"Signal peptide", "500"} <= set(texts(gms.load(saved)))
