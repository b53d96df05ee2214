"""Semantic orientation (6.4.2): whether an opinion word is praise or criticism in a catalogue."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import FloatArray
from sentiment.engine.corpus import Document
from sentiment.engine.dictionary import (
    LEVEL_STARS,
    DictionaryCounter,
    OpinionDictionary,
    stars_to_level,
)
from sentiment.engine.records import NEGATION_PREFIX, Opinion


class Polarity(StrEnum):
    POSITIVE = "positive"
    NEUTRAL = "neutral"
    NEGATIVE = "negative"


@dataclass(frozen=True, kw_only=True)
class OrientationConfig(ModelConfig):
    standard_error_multiplier: float = hyperparameter(2.0, ge=0)
    """The number of standard errors by which a word's deviation is shrunk towards 0."""
    min_deviation_stars: float = hyperparameter(0.15, ge=0)
    """A further shrinkage, so that a significant but slight deviation has no effect."""
    polarity_per_star: float = hyperparameter(2.0, ge=0)
    """Converts the shrunk deviation to the lexicon's polarity scale, which is -1 to 1."""
    neutral_threshold: float = hyperparameter(0.1, ge=0)
    """An opinion is neutral if its adjusted polarity is at most this far from 0."""


def compute_orientations(
    word_counts: FloatArray, term_totals: FloatArray, class_stars: FloatArray = LEVEL_STARS
) -> FloatArray:
    """Return each word's mean class, weighting each class by 1 / `term_totals` (6.1, 6.2).

    `word_counts` has shape (word_count, class_count). A word with no occurrences gets NaN.
    """
    rates = safe_divide(word_counts, term_totals)
    return safe_divide(rates @ class_stars, rates.sum(axis=1), np.nan)


@dataclass(frozen=True)
class OrientationModel:
    """Adapts the polarity lexicon to a catalogue, by a learned offset for each opinion word."""

    words: tuple[str, ...]
    """The words whose offset is not 0."""
    polarity_offsets: FloatArray
    config: OrientationConfig = OrientationConfig()

    @classmethod
    def fit(cls, documents: Iterable[Document], config: OrientationConfig | None = None) -> Self:
        """Soft-threshold the deviation of each word's orientation from the mean class."""
        config = config or OrientationConfig()
        counter = DictionaryCounter()
        for document in documents:
            opinions = filter(_is_adaptable, document.analysis.opinions)
            counter.add_review(
                {opinion.word for opinion in opinions}, stars_to_level(document.stars)
            )
        words = sorted({word for word, _ in counter.word_counts})
        if not words:
            return cls((), np.zeros(0), config)
        offsets = _compute_polarity_offsets(counter.to_dictionary(words), config)
        return cls(tuple(compress(words, offsets)), offsets[offsets != 0], config)

    def classify_opinion(self, opinion: Opinion) -> Polarity:
        score = opinion.prior + self._offset_by_word.get(opinion.word, 0.0)
        if abs(score) <= self.config.neutral_threshold:
            return Polarity.NEUTRAL
        return Polarity.POSITIVE if score > 0 else Polarity.NEGATIVE

    @cached_property
    def fingerprint(self) -> int:
        """A hash of the model, for keys of process-local caches."""
        return hash((self.words, self.polarity_offsets.tobytes(), self.config))

    @cached_property
    def _offset_by_word(self) -> dict[str, float]:
        return dict(zip(self.words, self.polarity_offsets.tolist(), strict=True))


def _is_adaptable(opinion: Opinion) -> bool:
    """Exclude negated lexicon words: "not perfect" is common at five stars, but is a criticism."""
    return not (opinion.prior and NEGATION_PREFIX in opinion.word)


def _compute_polarity_offsets(
    dictionary: OpinionDictionary, config: OrientationConfig
) -> FloatArray:
    is_nonempty = dictionary.term_totals > 0
    totals = dictionary.term_totals[is_nonempty]
    class_stars = LEVEL_STARS[is_nonempty]
    mean_stars = class_stars.mean()
    deviations = compute_orientations(dictionary.word_counts, dictionary.term_totals) - mean_stars
    # The variance of the orientation of one occurrence, for a word independent of the rating.
    variance = ((class_stars - mean_stars) ** 2 * totals.sum() / totals).sum() / len(totals) ** 2
    standard_errors = np.sqrt(variance / dictionary.word_counts.sum(axis=1))
    thresholds = config.standard_error_multiplier * standard_errors + config.min_deviation_stars
    magnitudes = np.maximum(np.abs(deviations) - thresholds, 0)
    offsets: FloatArray = config.polarity_per_star * np.sign(deviations) * magnitudes
    return offsets
