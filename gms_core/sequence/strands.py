"""The nucleotide codes and their complements."""

# Each IUPAC code with the bases that it stands for.
BASES_OF = {
    "A": "A", "C": "C", "G": "G", "T": "T", "U": "T", "R": "AG", "Y": "CT", "S": "CG", "W": "AT",
    "K": "GT", "M": "AC", "B": "CGT", "D": "AGT", "H": "ACT", "V": "ACG", "N": "ACGT",
}  # fmt: skip
_COMPLEMENT = str.maketrans("ACGTURYKMBVDH", "TGCAAYRMKVBHD")


def reverse_complement(sequence: str, *, rna: bool = False) -> str:
    """The other strand of an upper-case sequence, read in its own direction.

    >>> reverse_complement("AACGRN"), reverse_complement("AACU", rna=True)
    ('NYCGTT', 'AGUU')
    """
    other = sequence.translate(_COMPLEMENT)[::-1]
    return other.replace("T", "U") if rna else other
