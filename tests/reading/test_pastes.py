"""Sequences as people type and paste them, and the alphabet that each is given."""

from textwrap import wrap

import pytest

from gms_core import InputError, parse

DNA = "TTGACCTGCAATACGACGGTATCTCC"
PROTEIN = "MELNSSFWTLIKTKMKSRNDNNKLLDTWLDPIEYVSTTGSADRP"


def only(text, **options):
    (record,) = parse(text, **options)
    return record


@pytest.mark.parametrize(
    "paste",
    [
        "ttgacctgca atacgacggt\tatctcc\r\n",
        "ORIGIN\n        1 ttgacctgca atacgacggt\n       21 atctcc\n//\n",
        "     ttgacctgca atacgacggt        20\n     atctcc     26\n",
        "1 ttgacctgca 11 atacgacggt 21 atctcc",
        "1ttgacctgca\n11atacgacggt\n21atctcc",
        "601 TTGACCTGCAATACGACGGT 620\n621 ATCTCC 626",
        "926 TTGACCTGCAATACGACGGT 907\n906 ATCTCC 901",
        "        10         20\nTTGACCTGCA ATACGACGGT\nATCTCC",
        "1. TTGACCTGCA\n2. ATACGACGGT\n3. ATCTCC",
        "Query  1   TTGACCTGCAAT--ACGACGGT  20\n\nQuery  21  ATCTCC  26\n",
        "5'-TTGACCTGCAATACGACGGTATCTCC-3'",
        "5\u2032 TTG ACC TGC AAT ACG ACG GTA TCT CC 3\u2032",
        "\ufeffTTGACC\u200bTGCAAT\xa0ACGACG\xadGTATCT\u2028CC\x1a",
        "TTGACC\u2013\u2014TGCAAT..ACGACGGTATCTCC~~",
        "```\nTTGACCTGC\x1b[01;31mAATACG\x1b[mACGGTATCTCC\n```",
        '"TTGACCTGCAATACGACGGTATCTCC"',
        '">from a cell, quoted"\n"TTGACCTGCAATACGACGGT\nATCTCC"',
        "# my clone\nTTGACCTGCAATACGACGGTATCTCC",
    ],
)
def test_a_paste_of_dna_gives_its_letters(paste):
    record = only(paste)
    assert (record.sequence, record.alphabet) == (DNA, "dna")


@pytest.mark.parametrize(
    "paste",
    [
        PROTEIN,
        PROTEIN.lower() + "*",
        "melnssfwtl iktkmksrnd nnklldtwld pieyvsttgs adrp",
        "1 melnssfwtl iktkmksrnd\n21 nnklldtwld pieyvsttgs\n41 adrp",
        "  10   20\nMELNSSFWTL IKTKMKSRND\n  30   40\nNNKLLDTWLD PIEYVSTTGS\n\nADRP",
        " ".join(PROTEIN),
        "MELNS SFWTL IKTKM KSRND NNKLL DTWLD PIEYV STTGS ADRP",
        "MELNSS FWT LIKTKMKS RNDN NKLLDTW LDPIE YVSTT GSADRP",
    ],
)
def test_a_paste_of_protein_gives_its_letters(paste):
    record = only(paste)
    assert (record.sequence, record.alphabet) == (PROTEIN, "protein")


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [
        ("GGCAUUCGA", "rna"),
        ("GGACTACHVGGGTWTCTAAT", "dna"),
        ("N" * 500 + "ACGT", "dna"),
        ("A" * 100, "dna"),
        ("GAGAGS" * 10, "protein"),
        ("MKWVTFISLLLLFSSAYSRGVFRRUDTHK", "protein"),
        ("MKV*LLE*", "protein"),
        ("One fish two fish red fish blue fish", "text"),
        ("ONE FISH TWO FISH RED FISH BLUE FISH", "text"),
        ("onefishtwofishredfishbluefish", "text"),
        ("the rain in spain stays mainly in the plain", "text"),
        ("that cat sang at a man", "text"),
        ("la la la la la la", "text"),
        ("red\nfish\nred\nfish", "text"),
        ("To be, or not to be:\nthat is the question.", "text"),
        ("She wrote:\n> see you at noon\nand left.", "text"),
        (">poem\nTyger Tyger, burning bright,\nIn the forests of the night", "text"),
        ("@ann hello\nworld\n+1 to that", "text"),
        ("ID card, 12 AA batteries", "text"),
        ("A tale.\nShe wrote\nto him\nat last:\n> come home\n\nAgreed\n", "text"),
        ("abracadabra", "text"),
        ("床前明月光", "text"),
        ("0110100110010110", "text"),
        ("... --- ...", "text"),
    ],
)
def test_the_alphabet_is_guessed(text, alphabet):
    assert only(text).alphabet == alphabet


@pytest.mark.parametrize(
    "text", ["3.14159 26535\n89793 23846", "Catch 22", "101 dalmatians", "1 2 3 5 8 13", "H2A"]
)
def test_digits_that_number_no_lines_are_symbols(text):
    assert only(text).sequence == "".join(text.upper().split())


def test_an_inner_stop_and_ambiguity_codes_keep_their_positions():
    assert only(">p\nMK*XLB-E*").sequence == "MK*XLBE"


def test_both_sides_of_each_blast_alignment_are_records():
    records = parse(
        ">hit\n Score = 20\n"
        "Query  1   ACGT-ACG  7\n           |||| |||\nSbjct  90  ACGTTACG  83\n\n"
        "Query  8   TT  9\n           ||\nSbjct  82  TA  81\n\n"
        " Score = 9\nQuery  10  GGA  12\nSbjct  5   GGA  7\n"
    )
    assert [(r.id, r.sequence, r.description) for r in records] == [
        ("Query", "ACGTACGTT", "1 to 9"),
        ("Sbjct", "ACGTTACGTA", "90 to 81"),
        ("Query", "GGA", "10 to 12"),
        ("Sbjct", "GGA", "5 to 7"),
    ]


@pytest.mark.parametrize(
    "name",
    [
        "clone_7",
        "clone 7",
        "7",
        "human",
        "wild type",
        "Insulin B",
        "a name that is a lot longer than the lines around it are",
    ],
)
@pytest.mark.parametrize("letters", [DNA, PROTEIN])
def test_a_header_without_its_mark_is_refused_with_its_line(name, letters):
    with pytest.raises(InputError, match=r"Line 3 .* start it with '>'"):
        parse(f">first\n{letters}\n{name}\n{letters}\n")
    with pytest.raises(InputError, match=r"Line 2 .* starts with '>'"):
        parse(f"{name}\n{letters}\n>second\n{letters}\n")


@pytest.mark.parametrize("name", ["HBB", "INS", "TITIN", "HEAT SHOCK", "Titin"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("width", [22, 25, 30, 40, 44])
def test_a_name_in_capitals_between_proteins_is_refused(name, case, width):
    lines = wrap(case(PROTEIN), width)
    with pytest.raises(InputError, match=rf"Line {len(lines) + 2} .* start it with '>'"):
        parse("\n".join([">first", *lines, name, *lines]))


@pytest.mark.parametrize(
    "lines",
    [
        ["MGSSHHHHHH", PROTEIN],
        [PROTEIN, "GGGGS", PROTEIN],
        [PROTEIN, "ENLYFQG", PROTEIN[1:]],
        [PROTEIN[:-5], PROTEIN, "KDEL"],
    ],
)
def test_a_construct_may_have_a_line_for_each_part(lines):
    assert only("\n".join([">fusion", *lines])).sequence == "".join(lines)


def test_a_long_input_is_judged_like_a_short_one():
    assert only("To be, or not to be:\n" * 9000).sequence == "TOBE,ORNOTTOBE:" * 9000
    assert only("# a long preface, in words\n" * 9000 + DNA).sequence == DNA


@pytest.mark.parametrize("stray", ["5", "?", "E", "é", " 42 "])
def test_a_stray_character_in_dna_is_refused_unless_text_is_chosen(stray):
    paste = f"{DNA}\n{DNA}{stray}{DNA}"
    with pytest.raises(InputError, match=r"Line 2 .* is not DNA"):
        parse(paste)
    assert stray.strip().upper() in only(paste, alphabet="text").sequence


def test_an_unclear_record_follows_its_neighbours():
    assert {r.alphabet for r in parse(f">a\nGATTACA\n>b\n{PROTEIN}\n>c\nCAT")} == {"protein"}
    assert {r.alphabet for r in parse(f">a\nRYKMSW\n>b\n{DNA}")} == {"dna"}
    assert [r.alphabet for r in parse(f">a\n{DNA}\n>b\n{PROTEIN}")] == ["dna", "protein"]


def test_a_chosen_alphabet_overrides_the_guess_but_must_fit():
    assert only(DNA, alphabet="protein").alphabet == "protein"
    assert "guessed" not in parse(DNA, alphabet="dna").note
    with pytest.raises(InputError, match="it holds 'E'"):
        parse(PROTEIN, alphabet="dna")


@pytest.mark.parametrize(
    ("options", "symbols"),
    [
        ({}, list("CAFÉ,CAFÉ!FIN-DE-L'ÉTÉ")),
        ({"unit": "word"}, ["CAFÉ", "CAFÉ", "FIN-DE-L'ÉTÉ"]),
        ({"unit": "word", "keep_case": True}, ["Café", "café", "fin-de-l'été"]),
        ({"unit": "line"}, ["CAFÉ, CAFÉ!", "FIN-DE-L'ÉTÉ"]),
    ],
)
def test_text_is_read_by_character_word_or_line(options, symbols):
    record = only("Café,  cafe\u0301!\n\n \ufb01n-de-l'été\n", **options)
    assert list(record.symbols) == symbols
    assert len(record) == len(symbols)


def test_a_text_may_open_with_a_quotation():
    assert len(only("> so it\n> goes\nhe said", unit="line")) == 3


def test_words_keep_their_vowel_signs():
    assert only("हिन्दी भाषा। हिन्दी", unit="word").symbols == ["हिन्दी", "भाषा", "हिन्दी"]


@pytest.mark.parametrize(
    "options", [{"alphabet": "DNA"}, {"unit": "codon"}, {"alphabet": "dna", "unit": "word"}]
)
def test_impossible_choices_are_refused(options):
    with pytest.raises(InputError, match="Use"):
        parse(DNA, **options)


def test_the_note_reports_all_that_was_guessed_and_dropped():
    note = parse("Title\n>p\n;old\nMK-L\u200bEF*\n>p\n1 MKLEF\n").note
    assert note == (
        "FASTA: 2 records, 10 residues of protein (guessed). Dropped 1 invisible character, "
        "1 line before the first record, 1 comment line, 1 alignment gap, 1 final stop and "
        "1 position number. Kept 1 record with a repeated id."
    )


@pytest.mark.parametrize("text", ["NM_000518", "p0cg48", "NC_001416.1", "ENSG00000244734\n"])
def test_the_note_says_that_an_accession_is_not_fetched(text):
    assert "accession" in parse(text).note
    assert "accession" not in parse(text, alphabet="text").note + parse("Catch 22").note


@pytest.mark.parametrize("header", ["name\tmass\tage", "x\ty\tz"])
def test_titles_of_one_length_are_not_the_blocks_of_a_sequence(header):
    rows = [f"s{row}\t{row % 7},5\t{row}" for row in range(40)]
    with pytest.raises(InputError, match="a table"):
        parse("\n".join([header, *rows]))
