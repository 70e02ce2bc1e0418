"""A control with the composition of a record and none of its order."""

from bisect import bisect

import numpy as np

from gms_core.arrays import Ints
from gms_core.sequence.encoding import symbols_of
from gms_core.sequence.record import Record


def shuffled(record: Record, rng: "int | np.random.Generator | None" = 0) -> Record:
    """A uniformly random record with the same symbols and, for DNA and RNA, dinucleotides."""
    generator = np.random.default_rng(rng)
    codes, names = symbols_of([record])
    if record.alphabet in ("dna", "rna"):
        order = _random_trail(codes.astype(np.uint8), len(names), generator)
        letters = "".join(names).encode()
        sequence = order.translate(bytes.maketrans(bytes(range(len(names))), letters)).decode()
    else:
        joint = "" if record.unit == "character" else "\n"
        sequence = joint.join(map(names.__getitem__, generator.permutation(codes).tolist()))
    name, description = f"{record.id}_shuffled", f"shuffled control of {record.id}"
    return Record(sequence, record.alphabet, name, description, record.circular, unit=record.unit)


def _random_trail(codes: Ints, size: int, generator: "np.random.Generator") -> bytes:
    """A random walk that takes each step from one letter to the next as often as `codes` does.

    Such a walk cannot get stuck early if the last steps out of the letters form a tree that leads
    to the final letter. The other steps may come in any order (Altschul and Erickson, 1985).
    """
    steps = np.bincount(codes[:-1].astype(np.intp) * size + codes[1:], minlength=size * size)
    counts = steps.reshape(size, size)
    last_steps = _random_tree(counts, int(codes[-1]), generator)
    exits = []
    for letter, row in enumerate(counts):
        last = [last_steps[letter]] if letter in last_steps else []
        row[last] -= 1
        others = generator.permutation(np.repeat(np.arange(size), row))
        exits.append(iter(others.astype(np.uint8).tobytes() + bytes(last)))
    first = letter = int(codes[0])
    return bytes([first]) + bytes(letter := next(exits[letter]) for _ in range(len(codes) - 1))


def _random_tree(counts: Ints, root: int, generator: "np.random.Generator") -> dict[int, int]:
    """Each letter's parent in a tree of the steps, drawn by Wilson's loop-erased walks."""
    running = (counts - np.diag(counts.diagonal())).cumsum(axis=1).tolist()
    parents: dict[int, int] = {}
    joined = {root}
    for start in range(len(counts)):
        letter = start
        while letter not in joined:
            parents[letter] = bisect(running[letter], generator.random() * running[letter][-1])
            letter = parents[letter]
        letter = start
        while letter not in joined:
            joined.add(letter)
            letter = parents[letter]
    return parents
