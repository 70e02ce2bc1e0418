import csv
import time

import numpy as np
import pytest


@pytest.fixture(scope="session")
def genes():
    """FASTA text of `count` seeded genes, named gene_0 and so on."""

    def write(count, length=90):
        rng = np.random.default_rng(0)
        sequences = ("".join(rng.choice(list("ACGT"), length + n % 7)) for n in range(count))
        return "".join(f">gene_{n}\n{sequence}\n" for n, sequence in enumerate(sequences))

    return write


@pytest.fixture(scope="session")
def summary():
    def read(folder):
        with (folder / "summary.tsv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return read


@pytest.fixture(scope="session")
def contents():
    """Every file of a folder but the journal, whose bytes depend on the order of arrival."""
    return lambda folder: {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != "journal.sqlite"
    }


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait
