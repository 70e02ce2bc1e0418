"""Files as people save them: encodings, compression, damage and size."""

import gzip
import io
import re
import tracemalloc

import pytest

from gms_core import InputError, parse, read
from gms_core.reading.limits import MAX_BYTES
from gms_core.reading.read import iterate
from gms_core.reading.source import BLOCK_SIZE

FASTA = ">a Müller\u2019s 37°C clone\nACGTACGTAC\nGGT\n>b [topology=circular]\nTTGACCA\n"


def test_a_header_gives_id_description_and_topology():
    assert [(r.id, r.description, r.sequence, r.circular) for r in parse(FASTA)] == [
        ("a", "Müller\u2019s 37°C clone", "ACGTACGTACGGT", False),
        ("b", "[topology=circular]", "TTGACCA", True),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_saved_file_reads_as_a_clean_one(encoding, line_end, pack):
    assert parse(pack(FASTA.replace("\n", line_end).encode(encoding))) == parse(FASTA)


@pytest.mark.parametrize("word", ["€", "β-globin", "Señor", "®", "Привет", "中文", "😀"])
def test_utf8_is_never_taken_for_another_encoding(word):
    assert parse(f">{word}\n{'GATTC' * 200}\n".encode())[0].id == word
    assert parse(word.encode(), keep_case=True, alphabet="text")[0].sequence == word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_of_many_blocks_reads_as_one(encoding, line_end):
    lines = [">long", *["ACGTTGCAAC" * 7] * (BLOCK_SIZE // 30), ">é", "AC?T" * 9]
    data = line_end.join(lines).encode(encoding)
    errors = []
    (record,) = iterate(io.BytesIO(data), on_error=errors.append)
    assert record.sequence == "".join(lines[1:-2])
    assert [(e.id, str(e).split(" (")[0]) for e in errors] == [("é", f"Line {len(lines):,}")]


def test_gzip_members_and_joined_files_are_read_through():
    members = [gzip.compress(part.encode()) for part in (FASTA[:30], FASTA[30:], "")]
    assert parse(b"".join(members)) == parse(FASTA)
    assert parse(FASTA.encode("utf-8-sig") * 2) == parse(FASTA) * 2


def test_paths_and_open_files_give_the_same(tmp_path):
    path = tmp_path / "misnamed.gb"
    path.write_text(FASTA, "utf-8")
    with path.open("rb") as binary, path.open(encoding="utf-8") as text, path.open("rb", 0) as raw:
        assert read(path) == read(str(path)) == read(binary) == read(text) == read(raw)
        assert not raw.closed
    assert read(path) == parse(FASTA)


def test_plain_text_is_named_after_its_file():
    assert parse("ACGT", name="runs/my clone.txt.gz")[0].id == "my_clone"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no sequence"),
        (b">a\nACGT\n>b\n\n>c\nACGT", "'b' at line 3 has no sequence"),
        (b">a\nACGT\n>b", "'b' at line 3 has no sequence"),
        (b">a\n----\n", "no sequence"),
        (b">only a header", "no sequence"),
        (gzip.compress(FASTA.encode())[:-9], "gzip file is truncated"),
        (gzip.compress(FASTA.encode())[:-8] + bytes(8), "gzip file is truncated or corrupt"),
        (b"%PDF-1.7\n", "PDF"),
        (b"PK\x03\x04\x14\0", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
        (b"{\\rtf1\\ansi ACGT}", "RTF"),
        (b">a\nACGT\0\0\0\0", "binary or corrupt"),
        (bytes(range(256)), "binary or corrupt"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (b"@r\nACGTACGTAC\n+\nIIII", "FASTQ record at line 1"),
        (b"@r\nACGTACGTAC\n", "FASTQ record at line 1"),
        (b"@r\nACGT\n+\nIIII\nr2\nACGT\n+\nIIII\n", "Line 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=f"^in.dat: .*{cause}"):
        parse(data, name="in.dat")


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="Cannot open"):
        read(tmp_path / "absent.fasta")


def test_fastq_quality_may_wrap_and_start_with_any_mark():
    records = parse("@a x\nACGT\nAC\n+a x\n@II\n+>I\n\n@b\nGG\n+\n>@\n")
    assert [(r.id, r.sequence) for r in records] == [("a", "ACGTAC"), ("b", "GG")]


def test_fastq_records_may_cross_blocks():
    sequences = ["ACGTTGCAAC" * size for size in (3, BLOCK_SIZE // 3, *range(1, 300))]
    wrapped = [re.sub("(.{70})", "\\1\n", sequence) for sequence in sequences]
    text = "".join(f"@r\n{lines}\n+\n{lines.replace('A', '@')}\n" for lines in wrapped)
    assert [record.sequence for record in parse(text)] == sequences
    with pytest.raises(InputError, match=f"line {len(text.splitlines()) + 1:,} "):
        parse(f"{text}@cut\nACGT\n+\nII")


@pytest.mark.parametrize(
    "text",
    [
        ">a\nACGT\n>bad\n>c\nGGCC\n",
        "@a\nACGT\n+\nIIII\n@bad\nACGTACGTACGT\n+\nIII\n@c\nGGCC\n+\nIIII\n",
        "@a\nACGT\n+\nIIII\n@bad\nACGT\n@c\nGGCC\n+\nIIII\n",
        "".join(
            f"LOCUS {n} 4 bp\nORIGIN\n 1 {s}\n//\n"
            for n, s in [("a", "acgt"), ("bad", "ac"), ("c", "ggcc")]
        ),
    ],
)
def test_iterating_goes_on_past_a_bad_record(text):
    seen = []
    for record in iterate(io.StringIO(text), on_error=lambda error: seen.append(f"!{error.id}")):
        seen.append(record.id)
    assert seen == ["a", "!bad", "c"]
    with pytest.raises(InputError):
        list(iterate(io.StringIO(text)))


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_iterating_holds_only_a_little_of_the_file():
    file = io.BytesIO((b">r\n" + b"ACGTTGCAAC" * 1000 + b"\n") * 2000)
    assert peak_bytes(lambda: sum(1 for _ in iterate(file))) < len(file.getvalue()) / 5


def test_a_file_that_unzips_past_the_limit_is_refused_without_being_held():
    member = gzip.compress((b"A" * 999 + b"\n") * 1000)
    data = gzip.compress(b">a\n") + member * (MAX_BYTES // 10**6 + 1)

    def refused():
        with pytest.raises(InputError, match="larger than the limit"):
            parse(data)

    assert peak_bytes(refused) < MAX_BYTES / 10


def test_the_promised_sizes_are_read():
    assert len(parse(">a\n" + ("ACGTTGCAAC" * 10 + "\n") * 200_000)[0]) == 20_000_000
    assert len(parse(">r\nACGTTGCAAC\n" * 100_000)) == 100_000


@pytest.mark.parametrize(
    ("limit", "noun"), [("MAX_RECORDS", "records"), ("MAX_SYMBOLS", "symbols")]
)
def test_more_than_a_limit_is_refused_but_can_be_iterated(monkeypatch, limit, noun):
    monkeypatch.setattr(f"gms_core.reading.read.{limit}", 3)
    assert len(parse(">r\nA\n" * 3)) == 3
    with pytest.raises(InputError, match=f"more {noun} than the limit of 3"):
        parse(">r\nA\n" * 4)
    assert len(list(iterate(io.StringIO(">r\nA\n" * 4)))) == 4
