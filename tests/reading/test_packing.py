"""Files that are compressed, zipped or in a national encoding."""

import bz2
import gzip
import io
import lzma
import tracemalloc
import zipfile

import pytest

from gms_core import InputError, parse, read, read_table
from gms_core.reading.source import BLOCK_SIZE

from .samples import DNA, FILES, zipped, zstd

FASTA = f">a\n{DNA}\n".encode()
PROSE = {
    "gbk": "我们在这个实验中使用了一种新的方法来分析基因的序列。",
    "big5": "我們在這個實驗中使用了一種新的方法來分析基因的序列。",
    "shift-jis": "この遺伝子の配列は、新しい方法で調べられました。",
    "euc-kr": "이 유전자의 서열은 새로운 방법으로 분석되었습니다.",
    "cp1251": "Последовательность этого гена изучена новым способом.",
    "cp1252": "La séquence de ce gène a été étudiée par une méthode récente.",
}


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("encoding", PROSE)
def test_a_national_encoding_is_found_and_reported(encoding):
    text = PROSE[encoding]
    records = parse(text.encode(encoding))
    assert records == parse(text)
    assert f"Decoded as {records.encoding} (guessed)." in records.note
    genome = f"{DNA}\n" * 3000
    late = parse(f">a\n{genome}>b {text}\n{genome}".encode(encoding))
    assert late[1].description == text


def test_an_encoding_can_be_named():
    assert parse(">\xe9\nACGT".encode("mac-roman"), encoding="mac-roman")[0].id == "\xe9"
    assert parse(FASTA.decode().encode("utf-16-be"), encoding="utf-16-be") == parse(FASTA)
    with pytest.raises(InputError, match="not all text in utf-8"):
        parse(b">\xe9\nACGT", encoding="utf-8")
    for name in "klingon", "zip", "", 8:
        with pytest.raises(InputError, match="no encoding"):
            parse(FASTA, encoding=name)


def test_a_character_may_lie_across_two_blocks():
    start = FASTA.ljust(BLOCK_SIZE - 2, b"\n")
    assert parse(start + ">é\nACGT".encode())[1].id == "é"


def test_the_nul_that_ends_an_alignment_is_dropped():
    assert parse(FASTA + b"\0" + FASTA + b"\0") == parse(FASTA * 2)


@pytest.mark.parametrize("name", ["genes.zip", "genes.fa.xz", "genes.xlsx", "genes.2bit"])
def test_a_pipe_reads_as_a_file(name):
    assert read(Pipe(FILES[name][1])) == parse(FILES[name][1])


def test_every_file_of_sequences_in_a_zip_file_is_read():
    files = {
        "run/": "",
        "__MACOSX/run/._a.fa": b"\0\5",
        "run/a.fa.gz": gzip.compress(FASTA),
        "run/genes.gff": "##gff-version 3\n",
        "run/report.pdf": "%PDF-1.7",
        "run/trace.ab1": FILES["trace.ab1"][1],
        "run/clone 1.seq": DNA,
    }
    records = parse(zipped(files))
    assert [record.id for record in records] == ["a", "well_1", "clone_1"]
    assert "Skipped 'genes.gff' and 'report.pdf'" in records.note


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.fa": FASTA, "b.fa": ">b\n"}), "b.fa: .* no sequence"),
        (zipped({"a.md": "Two words.", "b.json": '{"a": 1}'}), "None of the 2 files"),
        (zipped({}), "holds 0 files"),
        (zipped({"a.zip": zipped({"a.fa": FASTA})}), "zip file"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
        (zipped({"a.fa": FASTA}, zipfile.ZIP_BZIP2), "unusual method"),
        (gzip.compress(gzip.compress(FASTA)), "packed twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_archive_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        parse(data)


@pytest.mark.parametrize(
    "pack",
    [
        bz2.compress,
        lambda data: lzma.compress(data, preset=0),
        zstd.compress,
        lambda data: zipped({"a": data}),
        lambda data: zipped({f"{i}.gz": gzip.compress(data[: 10**6]) for i in range(20)}),
    ],
    ids=["bzip2", "xz", "zstd", "zip", "gzip in zip"],
)
def test_no_more_than_the_limit_is_unpacked(monkeypatch, pack):
    data = pack(b">a\n" + (b"A" * 999 + b"\n") * 20_000)
    monkeypatch.setattr("gms_core.reading.read.MAX_BYTES", 2 * 10**6)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="larger than the limit"):
            parse(data)
        assert tracemalloc.get_traced_memory()[1] < 12 * 10**6
    finally:
        tracemalloc.stop()


def test_a_table_may_be_packed_but_must_be_alone():
    table = b"x,y\n1.5,2\n3,4\n"
    for data in bz2.compress(table), zipped({"t.csv": table}):
        assert read_table(io.BytesIO(data)).values.tolist() == [[1.5, 2], [3, 4]]
    with pytest.raises(InputError, match="holds 2 files"):
        read_table(io.BytesIO(zipped({"t.csv": table, "u.csv": table})))
