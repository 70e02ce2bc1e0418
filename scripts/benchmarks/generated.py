"""Sequences that are made from seeds."""

from collections.abc import Callable
from functools import partial

import numpy as np

SEED = 78  # no default was chosen on inputs from this seed
_LETTERS = {"dna": "ACGT", "protein": "ACDEFGHIKLMNPQRSTVWY"}


def random_sequence(alphabet: str, length: int, seed: int = 0) -> str:
    """Uniform DNA or protein, or a text of words drawn by Zipf's law, without its spaces."""
    rng = np.random.default_rng(seed)
    if alphabet in _LETTERS:
        letters = np.frombuffer(_LETTERS[alphabet].encode(), np.uint8)
        return bytes(rng.choice(letters, length)).decode()
    letters = np.array(list("abcdefghijklmnopqrstuvwxyzäöüß.,;!?"))
    words = ["".join(rng.choice(letters, rng.integers(2, 9))) for _ in range(5000)]
    return "".join(words[rank % 5000] for rank in rng.zipf(1.2, length // 2 + 1))[:length]


def gene_family(count: int, alphabet: str = "dna", length: int = 1000) -> str:
    """FASTA of `count` descendants of one sequence, each with 8% of its letters drawn again."""
    gene, rng = np.array(list(random_sequence(alphabet, length, SEED))), np.random.default_rng(SEED)
    copies = (
        np.where(rng.random(length) < 0.08, rng.permutation(gene), gene) for _ in range(count)
    )
    return "".join(f">g{number}\n{''.join(copy)}\n" for number, copy in enumerate(copies))


# What is counted, and how an input of so many is made.
INPUTS: dict[str, Callable[[int], str]] = {
    "bases": partial(random_sequence, "dna", seed=SEED),
    "residues": partial(random_sequence, "protein", seed=SEED),
    "characters": partial(random_sequence, "text", seed=SEED),
    "bases of a satellite": lambda length: "GGAAT" * (length // 5),
    "related genes": gene_family,
}
