"""What a column's title says of its content."""

import re

# Numbers under these titles name a row's group, whatever they are like.
GROUPS = {"id", "index", "label", "labels", "class", "target", "cluster", "group", "batch"}
SEQUENCES = {
    *("chr", "chrom", "chromosome", "chromosome name", "contig", "scaffold"),
    *("seqid", "seqname", "seqnames", "record"),
}
# Beside a column of sequences, these say where a row lies and not what was measured.
_COORDINATE = re.compile(
    r"(?:(?:chrom|gene|tx|thick|peak) ?)?(?:start|end|stop|length|width)(?: position| bp| pos)*"
    r"|pos|position|bp"
)
_THINGS = (
    "gene|sample|cell|patient|subject|participant|individual|probe|transcript|protein|feature"
    "|taxon|otu|asv|strain|isolate|specimen|row|entrez|entrez ?gene|barcode|accession"
)
_IDENTIFIER = re.compile(
    rf"(?:{_THINGS})(?: ?(?:id|no|nr|num|number|name|code|symbol))?|(?:.* )?ids?|id .*"
    r"|(?:tax|run|[fipsu])id|names?|symbol|no|nr|unnamed 0|index"
)


def plain_title(title: str) -> str:
    """A title as words in lower case.

    >>> plain_title("#SampleID"), plain_title("gene_id.")
    ('sample id', 'gene id')
    """
    parted = re.sub("(?<=[a-z])(?=[A-Z])", " ", title)
    return " ".join(re.findall(r"[^\W_]+", parted)).lower()


def is_identifier(title: str) -> bool:
    """Whether whole numbers under this title are names. NO, in capitals, is nitric oxide."""
    return title == "#" or (title != "NO" and bool(_IDENTIFIER.fullmatch(plain_title(title))))


def is_coordinate(title: str) -> bool:
    return bool(_COORDINATE.fullmatch(plain_title(title)))
