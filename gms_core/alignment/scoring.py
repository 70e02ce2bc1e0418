"""What a pair of symbols is worth as evidence of a copy, and how often chance scores as much."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gms_core.alignment.blosum import BLOSUM62, RESIDUE_FREQUENCIES, RESIDUE_GROUPS
from gms_core.arrays import Floats, Ints
from gms_core.options.settings import MAX_EVALUE
from gms_core.sequence.encoding import Encoding
from gms_core.sequence.record import Unit

_UNITS_PER_BIT = 4  # scores are integers, in quarters of a bit
_COPIED = 0.85  # the chance that a symbol of a repeat is copied, not drawn anew
_WOBBLE_BITS = 0.5  # for G with U, which is common in stems but pairs one chance column in eight
_MOST_BITS = 60  # of one symbol, so that the scores of a tile fit 16 bits
_STRETCH = 16  # symbols; long enough to recur only within repeats
_SAMPLE = 100_000  # symbols; enough to estimate the frequencies of letters
_PHRASE = 8  # letters; a phrase that recurs counts once, so repeats do not lower the entropy

# Pseudocounts keep the frequencies of a short input near those expected of its alphabet.
_BASE_PSEUDOCOUNT, _TEXT_PSEUDOCOUNT, _RESIDUE_PSEUDOCOUNTS = 10, 0.5, 100
_SHORTEST_VERSE = 12  # words
_LINE_MISMATCH = 0.8  # the cost of a line that differs, over the mean reward of an equal one
_LEAST_ENTROPY_RATIO = 0.6  # a text that is more predictable is so through its repeats

# For nucleotides and text, in bits. The X-drop lets an extension cross a gap as wide as the band.
_GAP_OPEN, _GAP_EXTEND, _X_DROP = 6, 1, 36
# Their Karlin-Altschul statistics. Gaps and rounding let chance score more, so λ is under 1.
_COPY_LAMBDA, _COPY_K = 0.93, 0.3


@dataclass(frozen=True, slots=True)
class Scoring:
    """Integer log-odds scores with their Karlin-Altschul statistics.

    Chance gives `karlin_k · pairs · 2^(-bits · score)` local alignments of at least `score`, where
    `pairs` counts the pairs of positions searched. Every table is indexed by code, and its last
    entry serves `AMBIGUOUS`.
    """

    frequencies: Floats
    substitutions: Ints | None  # a full table for proteins; otherwise rewards and one mismatch
    rewards: Ints
    mismatch: int
    gap_open: int
    gap_extend: int
    x_drop: int  # an extension gives up this far below its best score
    bits: float  # for each unit of score: Karlin and Altschul's λ, in base 2
    karlin_k: float
    seed_groups: Ints  # symbols of one group are the same to a seed
    max_evalue: float = MAX_EVALUE  # up to which the search keeps what it finds
    is_text: bool = False
    verse: int = 0  # so many unrelated symbols part two copies in a record, if `x_drop` would not
    # In RNA, what G with U scores above a mismatch in an inverted match, and the share of its
    # bits that such a match keeps, since chance pairs more bases too.
    wobble: int = 0
    inverted_share: float = 1.0

    @property
    def gains(self) -> Ints:
        """What each symbol scores above a mismatch, in as few bits as will do."""
        gains = self.rewards - self.mismatch
        return gains.astype(np.int8 if gains.max() < 128 else np.int16)

    def pair(self, query: Ints, target: Ints, gains: Ints, bonus: int = 0) -> Ints:
        """Score codes against codes, plus a small `bonus`. `gains` are those of the query."""
        if self.substitutions is not None:
            # The ambiguous code, -1, wraps round to the last row or column, which all score alike.
            cells: Ints = query.astype(np.int16) * len(self.substitutions) + target
            return (self.substitutions + bonus).take(cells, mode="wrap")
        scores: Ints = (query == target).view(np.int8) * gains
        scores += self.mismatch + bonus
        return scores

    def gap_costs(self, skipped: Ints) -> Ints:
        """The cost of a gap over each number of symbols."""
        costs: Ints = (skipped > 0) * self.gap_open + skipped * self.gap_extend
        return costs

    def bit_score(self, nominal: Floats) -> Floats:
        """BLAST's bit score (λS - ln K) / ln 2, from `nominal`, which is λS / ln 2."""
        bits: Floats = nominal - np.log2(self.karlin_k)
        return bits

    def least_score(self, pairs: float, evalue: float) -> float:
        """The score that chance reaches `evalue` times among `pairs` pairs of positions."""
        return float(np.log2(max(self.karlin_k * pairs / evalue, 2)) / self.bits)


def choose_scoring(encoding: Encoding, unit: Unit, *, rna: bool = False) -> Scoring:
    """Fit the scores to the alphabet and composition of the input."""
    counts = _count_symbols(encoding)
    if encoding.alphabet == "protein":
        return _protein_scoring(counts)
    if encoding.alphabet == "dna":
        frequencies = (counts + _BASE_PSEUDOCOUNT) / (counts + _BASE_PSEUDOCOUNT).sum()
        # Both strands must score alike, so a base and its complement take the higher frequency.
        scoring = _copy_scoring(frequencies, np.maximum(frequencies, frequencies[::-1]))
        return _with_wobble(scoring) if rna else scoring
    frequencies = (counts + _TEXT_PSEUDOCOUNT) / (counts + _TEXT_PSEUDOCOUNT).sum()
    if unit == "line":
        return _line_scoring(frequencies, np.array([len(line) for line in encoding.vocabulary]))
    scoring = replace(_copy_scoring(frequencies, frequencies), is_text=True)
    if unit == "word":
        return replace(scoring, verse=_SHORTEST_VERSE)
    return replace(scoring, bits=scoring.bits * _entropy_ratio(encoding))


def _with_wobble(scoring: Scoring) -> Scoring:
    """Let G pair with U, and lower λ for inverted matches since that helps chance too."""
    plain = np.where(np.eye(4, dtype=bool), scoring.rewards[:-1], scoring.mismatch)
    wobbly = np.where(np.eye(4, k=-2, dtype=bool), _WOBBLE_BITS * _UNITS_PER_BIT, plain)
    chances = np.outer(scoring.frequencies, scoring.frequencies[::-1]).ravel()
    trials = np.linspace(0.02, 0.4, 381)
    before, after = (_root(scores.ravel(), chances, trials) for scores in (plain, wobbly))
    gain = round(_WOBBLE_BITS * _UNITS_PER_BIT) - scoring.mismatch
    # On random RNA the root of the ratio is enough, since `_COPY_LAMBDA` has room to spare.
    return replace(scoring, wobble=gain, inverted_share=(after / before) ** 0.5)


def _line_scoring(frequencies: Floats, letters: Ints) -> Scoring:
    """A line scores one bit a letter, as its frequency would make a refrain look like chance.

    A line that differs costs about as much, or two refrains would align across the verse between.
    """
    scoring = _copy_scoring(frequencies, 0.5 ** np.minimum(letters, _MOST_BITS))
    cost = max(round(_LINE_MISMATCH * float(frequencies @ scoring.rewards[:-1])), -scoring.mismatch)
    rewards = np.append(scoring.rewards[:-1], [-cost]).astype(np.int16)
    gap, drop = cost // 2, max(scoring.x_drop, 3 * cost)
    scoring = replace(scoring, is_text=True)
    return replace(
        scoring, rewards=rewards, mismatch=-cost, gap_open=gap, gap_extend=gap, x_drop=drop
    )


def _entropy_ratio(encoding: Encoding) -> float:
    """The share of a letter's information that is left when the letters before it are known.

    Without it every long word of a language would be a repeat. It is 1 for random letters.
    """
    if len(encoding.codes) < _STRETCH:
        return 1.0
    phrases = _distinct(sliding_window_view(encoding.codes[:_SAMPLE], _PHRASE))
    pairs = len(phrases) * (len(phrases) - 1)
    one, two, three = (
        float((counts * (counts - 1.0)).sum() + 1) / (pairs + 1)
        for length in (1, 2, 3)
        for counts in [np.unique(_keys(phrases[:, :length]), return_counts=True)[1]]
    )
    if pairs * one**3 < 10 or one > 0.9:
        return 1.0  # too few coincidences, or too few letters, to tell
    # The ratio is for a context of two letters. Squaring it allows for longer contexts.
    return float(np.clip(np.log(three / two) / np.log(one), _LEAST_ENTROPY_RATIO, 1) ** 2)


def _count_symbols(encoding: Encoding) -> Ints:
    """Count each distinct stretch once, so that a long array does not set the frequencies."""
    codes = encoding.codes
    whole = len(codes) // _STRETCH * _STRETCH
    # A sample shows the shares of a few letters, but not those of rare words.
    every = 1 if encoding.alphabet == "text" else 1 + len(codes) // (4 * _SAMPLE)
    distinct = _distinct(codes[:whole].reshape(-1, _STRETCH)[::every])
    counted = np.concatenate([distinct.ravel(), codes[whole:]]) + 1
    return np.bincount(counted, minlength=len(encoding.vocabulary) + 1)[1:]


def _distinct(rows: Ints) -> Ints:
    return rows[np.unique(_keys(rows), return_index=True)[1]]


def _keys(rows: Ints) -> Ints:
    """A hash of each row."""
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        keys *= 1_000_003
        keys += column
    return keys


def _copy_scoring(frequencies: Floats, chances: Floats) -> Scoring:
    """Log-odds of "copied, or else drawn anew" against "drawn anew", so rare symbols weigh more."""
    odds = _COPIED / np.minimum(chances, 0.5) + 1 - _COPIED
    mismatch = round(_UNITS_PER_BIT * np.log2(1 - _COPIED))
    rewards = np.append(np.rint(_UNITS_PER_BIT * np.log2(odds)), [mismatch]).astype(np.int16)
    return Scoring(
        frequencies=frequencies,
        substitutions=None,
        rewards=rewards,
        mismatch=mismatch,
        gap_open=_GAP_OPEN * _UNITS_PER_BIT,
        gap_extend=_GAP_EXTEND * _UNITS_PER_BIT,
        x_drop=_X_DROP * _UNITS_PER_BIT,
        bits=_COPY_LAMBDA / _UNITS_PER_BIT,
        karlin_k=_COPY_K,
        seed_groups=np.arange(len(rewards), dtype=np.uint32),
    )


def _protein_scoring(counts: Ints) -> Scoring:
    """BLOSUM62 with gaps of 11 + 1 a residue, whose known statistics are λ = 0.267, K = 0.041."""
    frequencies = counts + _RESIDUE_PSEUDOCOUNTS * RESIDUE_FREQUENCIES
    frequencies /= frequencies.sum()
    bias = min(1.0, _ungapped_lambda(frequencies) / _ungapped_lambda(RESIDUE_FREQUENCIES))
    return Scoring(
        frequencies=frequencies,
        substitutions=BLOSUM62,
        rewards=BLOSUM62.diagonal(),
        mismatch=-1,
        gap_open=11,
        gap_extend=1,
        x_drop=30,
        bits=0.267 / np.log(2) * bias**1.5,  # with gaps, λ falls faster than without
        karlin_k=0.041,
        seed_groups=RESIDUE_GROUPS,
    )


def _ungapped_lambda(frequencies: Floats) -> float:
    scores = BLOSUM62[:-1, :-1].ravel()
    weights = np.bincount(scores - scores.min(), np.outer(frequencies, frequencies).ravel())
    return _root(np.arange(len(weights)) + scores.min(), weights, np.linspace(0.15, 0.4, 126))


def _root(scores: Floats | Ints, chances: Floats | Ints, trials: Floats) -> float:
    """The positive root of Σ chance·exp(λ·score) = 1, or the least trial where there is none."""
    totals = np.exp(np.outer(trials, scores)) @ chances
    return float(trials[totals <= 1].max(initial=trials[0]))
