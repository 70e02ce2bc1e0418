import io
import json
import zipfile

import numpy as np
import pytest

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.cli.main import main
from gms_core.export.formats import to_bytes
from gms_core.options.settings import OPTIONS

COPY = random_sequence("dna", 60, 1)
NEAR_COPY = COPY[:20] + "ACCA" + COPY[24:]
SHORT = random_sequence("dna", 30, 3)
GENE = SHORT + random_sequence("dna", 40) + COPY + random_sequence("dna", 70, 2) + NEAR_COPY
GENE += random_sequence("dna", 50, 4) + SHORT
TABLE = gms.Table(np.random.default_rng(0).normal(size=(60, 3)) * [1, 2, 9])
OTHER_VALUES = {
    "scan_size": 7,
    "decay": 0.3,
    "stretch": 5,
    "word_length": 2,
    "both_strands": True,
    "n_neighbors": 8,
    "perplexity": 5,
    "standardize": True,
    "amplifier": "triangle",
    "circular": True,
    "clones": 2,
    "clone_decay": 2,
    "max_evalue": 1e-60,
    "min_period": 5,
    "max_period": 5,
    "min_length": 100,
    "min_identity": 0.99,
    "min_share": 1,
    "metric": "cosine",
    "max_iter": 7,
    "rng": 5,
    "width": 31,
    "scan_rows": 3,
    "stack_units": True,
    "sort_rows": True,
    "close_rows": True,
    "close_columns": True,
}


def test_each_option_has_a_value_to_try():
    apart = {"match", "method", "dim", "samples", "rounds", "affinity"}  # the contract tries these
    assert OPTIONS.keys() - apart == OTHER_VALUES.keys()


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (GENE, {"match": "phase"}),
        (GENE + "AT" * 20 + "AAC" * 20, {"match": "composition"}),
        (GENE[:40], {"match": "phase", "method": "tsne"}),
        (GENE, {"match": "any"}),
        (GENE, {"match": "any", "method": "tsne"}),
        (GENE + "ACGGTCATTG" * 20, {"match": "surface"}),
        (TABLE, {}),
        (TABLE, {"method": "tsne"}),
    ],
)
def test_a_caption_names_exactly_the_settings_that_change_the_shape(data, options):
    plain = gms.model(data, **options)
    for name, value in OTHER_VALUES.items():
        if (name, options.get("match")) == ("clones", "composition"):
            continue  # it is refused
        model = gms.model(data, **options | {name: value})
        is_same = np.array_equal(model.shape.points, plain.shape.points)
        assert (OPTIONS[name].phrase(value) in model.settings.caption().split(", ")) != is_same, (
            name
        )


@pytest.mark.parametrize("value", [0, 20, 20.0, -1, 2.5, "20", True, float("nan"), float("inf")])
def test_a_limit_is_the_same_wherever_it_is_given(value):
    def verdict(call):
        try:
            call(GENE, min_length=value)
        except gms.InputError as error:
            return str(error)

    assert verdict(gms.find_matches) == verdict(gms.model)
    assert (verdict(gms.model) is None) == (value in (0, 20))


def test_every_option_is_a_flag_with_its_help(capsys):
    for command in ("model", "embed", "surface"):
        with pytest.raises(SystemExit):
            main([command, "--help"])
    text = " ".join(capsys.readouterr().out.split())
    for name, option in OPTIONS.items():
        assert f"--{name.replace('_', '-')}" in text
        assert option.help.split()[0] in text


def rewritten(model, change):
    source, target = zipfile.ZipFile(io.BytesIO(to_bytes(model, "gms"))), io.BytesIO()
    manifest = json.loads(source.read("model.json"))
    change(manifest["settings"])
    with zipfile.ZipFile(target, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, json.dumps(manifest) if name == "model.json" else source.read(name)
            )
    return target.getvalue()


def test_a_file_opens_with_an_option_more_or_less():
    model = gms.model(GENE)
    older = gms.load(rewritten(model, lambda settings: settings.pop("clone_decay")))
    later = gms.load(rewritten(model, lambda settings: settings.update(twist=3)))
    assert older.settings == later.settings == model.settings
    np.testing.assert_array_equal(later.coords, model.coords)
    assert "twist" in later.note


def test_a_file_of_an_unknown_method_asks_for_an_update():
    with pytest.raises(gms.InputError, match=r"method 'sammon'. Update GMS"):
        gms.load(rewritten(gms.model(GENE), lambda settings: settings.update(method="sammon")))
