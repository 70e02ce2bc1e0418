"""What is hidden must not leave in anything that is made to be shown."""

import hashlib
import io
import json
import re
import zlib
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import gms_core as gms
from benchmarks.generated import random_sequence
from gms_core.export.formats import FORMATS, to_bytes
from gms_core.sequence.record import Feature, Record, Span
from gms_core.sequence.strands import reverse_complement

SHOWN = [key for key, each in FORMATS.items() if each.group in ("Pictures", "3D")]
LETTERS = random_sequence("dna", 400)


def content_of(html):
    packed = re.search(r'id="content">([^<]*)<', html.decode())[1]
    return json.loads(zlib.decompress(b64decode(packed)))


def text_of(data, extension):
    """All that can be read in a file, also what it holds packed."""
    if extension == "png":
        return str(Image.open(io.BytesIO(data)).text)
    return data.decode("latin-1") + (str(content_of(data)) if extension == "html" else "")


@pytest.fixture(scope="module")
def model():
    """The hidden record has a feature, and is named by the remark as turned."""
    feature = Feature("gene", "secret gene", (Span(10, 200),))
    records = [
        Record(LETTERS, "dna", "open", features=(Feature("gene", "lacZ", (Span(5, 50),)),)),
        Record(reverse_complement(LETTERS[:380]), "dna", "secret", features=(feature,)),
        Record(LETTERS[20:], "dna", "other"),
    ]
    whole = gms.model(records, samples=600)
    assert "secret" in whole.problem.remark(whole.names)
    return replace(whole, view={"hidden": [1]})


@pytest.mark.parametrize("colouring", ["record", "features"])
@pytest.mark.parametrize("extension", SHOWN)
def test_neither_its_name_nor_its_features_nor_its_letters_leave(model, extension, colouring):
    text = text_of(to_bytes(model, extension, colouring=colouring), extension)
    letters = model.records[1].sequence
    assert "secret" not in text
    assert letters[:30] not in text
    assert hashlib.sha256(letters.encode()).hexdigest()[:12] not in text
    assert hashlib.sha256(LETTERS.encode()).hexdigest()[:12] in text


@pytest.mark.parametrize("extension", SHOWN)
def test_the_first_record_may_be_hidden_and_a_new_name_replaces_the_id(build, pair, extension):
    first, second = replace(pair[0], id="secret"), replace(pair[1], id="patient")
    model = build(first, second, view={"hidden": [0], "names": {"1": "sample"}})
    text = text_of(to_bytes(model, extension), extension)
    assert not re.search("secret|patient", text)
    assert hashlib.sha256(first.sequence.encode()).hexdigest()[:12] not in text


def test_a_page_has_no_vertex_and_no_colour_of_it(model):
    content = content_of(to_bytes(model, "html", colouring="symbol"))
    geometry, colours = content["geometry"], gms.colour(model, "symbol").indices
    coords = np.frombuffer(b64decode(geometry["coords"]), "<f4").reshape(-1, 3)
    np.testing.assert_array_equal(coords, model.coords[model.record_index != 1])
    assert content["remark"].endswith("a hidden record. 1 record is hidden.")
    assert geometry["lengths"] == [400, 0, 380]
    assert [(c["record"], c["end"]) for c in geometry["curves"]][-1] == (2, len(coords))
    assert b64decode(content["indices"]) == colours[:400].tobytes() + colours[-380:].tobytes()


def test_a_group_of_many_records_is_not_called_after_it():
    records = [Record(LETTERS[n : n + 200], "dna", f"r{n:02}x") for n in range(26)]
    model = gms.model(records, samples=600)
    end = gms.colour(model, "record").legend.swatches[0].label.split()[-1]
    hidden = replace(model, view={"hidden": [model.names.index(end)]})
    assert end not in to_bytes(hidden, "svg", colouring="record").decode()


def test_a_notebook_does_not_keep_it(build, pair):
    model = build(replace(pair[0], id="secret"), pair[1], view={"hidden": [0]})
    assert "secret" not in f"{model._repr_mimebundle_()} {gms.view(model).get_state()}"


def test_files_of_data_keep_it(model):
    assert b"record=secret" in to_bytes(model, "tsv")
    assert gms.load(to_bytes(model, "gms")).records == model.records
