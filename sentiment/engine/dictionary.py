"""The opinion dictionary (5.3.3): the frequency of each opinion word at each rating level."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from reviewsite.numeric.types import FloatArray, IntArray
from sentiment.engine.records import MAX_DICTIONARY_WORD_LENGTH

MAX_STARS = 5.0
LEVEL_COUNT = 10
"""The number of rating classes. Level 1 is half a star, and level 10 is five stars."""
NO_LEVEL = 0
"""The level of a review that the dictionary does not count. `Analysis.level` stores it."""
LEVEL_STARS = np.arange(1, LEVEL_COUNT + 1) / 2
"""The stars of levels 1 to 10, in the order of every array's level axis."""


def stars_to_level(stars: float | None) -> int:
    """Return the nearest level, with ties rounded up, or `NO_LEVEL` if `stars` is None."""
    if stars is None:
        return NO_LEVEL
    return min(max(int(stars * 2 + 0.5), 1), LEVEL_COUNT)


def stars_to_levels(stars: FloatArray) -> IntArray:
    """Apply `stars_to_level` to each element of `stars`, which must hold no NaN."""
    levels = (stars.astype(np.float64) * 2 + 0.5).astype(np.int64)
    return levels.clip(1, LEVEL_COUNT)


@dataclass(frozen=True)
class OpinionDictionary:
    """The counts of selected words, with the totals of the entire dictionary."""

    word_counts: FloatArray
    """N(v, c), with shape (word_count, LEVEL_COUNT)."""
    term_totals: FloatArray
    """N(c): the occurrences of all opinion words at each level, with shape (LEVEL_COUNT,)."""
    review_totals: FloatArray
    """The number of reviews at each level, with shape (LEVEL_COUNT,)."""


@dataclass
class DictionaryCounter:
    """Mutable, sparse dictionary counts. As a delta to a dictionary, they may be negative."""

    word_counts: Counter[tuple[str, int]] = field(default_factory=Counter)
    """Keyed by (word, level). The two totals are keyed by level."""
    term_totals: Counter[int] = field(default_factory=Counter)
    review_totals: Counter[int] = field(default_factory=Counter)

    def add_review(self, words: Iterable[str], level: int) -> None:
        """Count one review's opinion `words` at `level`. `NO_LEVEL` changes nothing."""
        if level != NO_LEVEL:
            keys = _make_word_keys(words, level)
            self.word_counts.update(keys)
            self.term_totals[level] += len(keys)
            self.review_totals[level] += 1

    def subtract_review(self, words: Iterable[str], level: int) -> None:
        """Reverse `add_review`."""
        if level != NO_LEVEL:
            keys = _make_word_keys(words, level)
            self.word_counts.subtract(keys)
            self.term_totals[level] -= len(keys)
            self.review_totals[level] -= 1

    def copy(self) -> Self:
        return type(self)(
            word_counts=self.word_counts.copy(),
            term_totals=self.term_totals.copy(),
            review_totals=self.review_totals.copy(),
        )

    def to_dictionary(self, words: Sequence[str]) -> OpinionDictionary:
        """Return dense counts, with one row for each of `words`."""
        row_by_word = {word: row for row, word in enumerate(words)}
        word_counts = np.zeros((len(words), LEVEL_COUNT))
        for (word, level), count in self.word_counts.items():
            if word in row_by_word:
                word_counts[row_by_word[word], level - 1] = count
        return OpinionDictionary(
            word_counts=word_counts,
            term_totals=_to_level_array(self.term_totals),
            review_totals=_to_level_array(self.review_totals),
        )


def _make_word_keys(words: Iterable[str], level: int) -> list[tuple[str, int]]:
    return [(word[:MAX_DICTIONARY_WORD_LENGTH], level) for word in words]


def _to_level_array(totals: Counter[int]) -> FloatArray:
    return np.array([totals[level] for level in range(1, LEVEL_COUNT + 1)], float)
