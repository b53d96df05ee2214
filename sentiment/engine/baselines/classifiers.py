"""Baselines that use PREF's opinion dictionary, and predict the class with the highest score."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.config import ConfigError, ModelConfig, hyperparameter
from reviewsite.numeric.types import FloatArray
from sentiment.engine.corpus import Corpus, PredictionBatch
from sentiment.engine.dictionary import LEVEL_COUNT, LEVEL_STARS
from sentiment.engine.pref import (
    THESIS_EMPHASIS_WEIGHT,
    LeaveOneOutCounts,
    compute_opinion_strengths,
)

TWO_POINT_CLASSES = (0, 0, 0, 0, 0, 1, 1, 1, 1, 1)
THREE_POINT_CLASSES = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2)

_THRESHOLD_TOLERANCE = 1e-9
"""Absorbs rounding error, so that a strength equal to the threshold reaches it."""


@dataclass(frozen=True, kw_only=True)
class NaiveBayesClassifierConfig(ModelConfig):
    smoothing: float = hyperparameter(1.0, gt=0)
    """The pseudo-count of each word in each class. 1 is Laplace smoothing."""


@dataclass(frozen=True)
class NaiveBayesClassifier:
    """Multinomial naive Bayes on opinion words (5.4.4)."""

    vocabulary_size: int
    config: NaiveBayesClassifierConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: NaiveBayesClassifierConfig | None = None) -> Self:
        vocabulary_size = int(corpus.dictionary.word_counts.any(axis=1).sum())
        return cls(max(vocabulary_size, 1), config or NaiveBayesClassifierConfig())

    def predict(self, corpus: Corpus) -> PredictionBatch:
        counts = LeaveOneOutCounts(corpus)
        smoothed_counts = counts.word_counts + self.config.smoothing
        smoothed_totals = counts.term_totals + self.config.smoothing * self.vocabulary_size
        log_scores = counts.compute_log_scores(
            smoothed_counts / smoothed_totals, corpus.term_counts
        )
        stars = LEVEL_STARS[log_scores.argmax(axis=1)]
        return PredictionBatch.from_stars(stars, counts.has_evidence())


def compute_dave_strengths(word_counts: FloatArray, term_totals: FloatArray) -> FloatArray:
    """Return the one-vs-rest score (2.32) of each class, normalised as in (5.5).

    All three arrays have shape (word_count, class_count). As printed, (5.5) divides by a sum of
    signed scores, which can be zero, so the scores are first shifted from -1..1 to 0..1.
    """
    class_rates = safe_divide(word_counts, term_totals)
    rest_counts = word_counts.sum(axis=1, keepdims=True) - word_counts
    rest_totals = term_totals.sum(axis=1, keepdims=True) - term_totals
    rest_rates = safe_divide(rest_counts, rest_totals)
    signed_scores = safe_divide(class_rates - rest_rates, class_rates + rest_rates, default=-1)
    shifted_scores = (signed_scores + 1) / 2
    return safe_divide(shifted_scores, shifted_scores.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class DaveClassifier:
    """The method of Dave, Lawrence and Pennock, extended to several classes (5.5 to 5.7)."""

    config: ModelConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: ModelConfig | None = None) -> Self:
        return cls(config or ModelConfig())

    def predict(self, corpus: Corpus) -> PredictionBatch:
        counts = LeaveOneOutCounts(corpus)
        strengths = compute_dave_strengths(counts.word_counts, counts.term_totals)
        scores = counts.sum_by_document(strengths, corpus.term_counts)
        return PredictionBatch.from_stars(LEVEL_STARS[scores.argmax(axis=1)], counts.has_evidence())


@dataclass(frozen=True, kw_only=True)
class SummedStrengthsConfig(ModelConfig):
    level_classes: tuple[int, ...] = hyperparameter(THREE_POINT_CLASSES, ge=0, lt=LEVEL_COUNT)
    """The class index of each of the ten levels, from half a star upwards."""
    threshold_candidates: tuple[float, ...] = hyperparameter(
        (1.0, 1.1, 1.2, 1.4, 1.6), ge=0, min_length=1
    )
    """The values of `threshold` that `fit` compares. The earliest wins a tie."""
    max_validation_documents: int = hyperparameter(5000, ge=1)
    """The size of the sample on which `fit` compares them."""
    smoothing: float = hyperparameter(1.0, gt=0)
    """The pseudo-count in (5.1)."""
    emphasis_weight: float = hyperparameter(THESIS_EMPHASIS_WEIGHT, ge=0)
    """The weight of an opinion about the item itself, or in the title, as in PREF."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.level_classes) != LEVEL_COUNT:
            raise ConfigError(
                f"level_classes must have {LEVEL_COUNT} values; got {self.level_classes!r}"
            )


@dataclass(frozen=True)
class SummedStrengthsClassifier:
    """Leung, Chan and Chung (2006): select the class with the largest sum of opinion strengths.

    The prediction is the mean rating of that class.
    """

    threshold: float
    """A strength counts if it is at least this multiple of the uniform one, 1 / class_count."""
    config: SummedStrengthsConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: SummedStrengthsConfig | None = None) -> Self:
        """Select the threshold with the highest leave-one-out accuracy."""
        config = config or SummedStrengthsConfig()
        sample = corpus.sample_rated(config.max_validation_documents)
        # An abstention maps to level 0 and so to class -1, which matches no label.
        class_by_level = np.array([-1, *config.level_classes])

        def count_correct(model: Self) -> int:
            levels = np.nan_to_num(model.predict(sample).stars * 2).round().astype(int)
            return int((class_by_level[levels] == class_by_level[sample.levels]).sum())

        candidates = (cls(threshold, config) for threshold in config.threshold_candidates)
        return max(candidates, key=count_correct)

    def predict(self, corpus: Corpus) -> PredictionBatch:
        config = self.config
        counts = LeaveOneOutCounts(corpus)
        # One-hot, with shape (LEVEL_COUNT, class_count).
        level_to_class = np.eye(max(config.level_classes) + 1)[list(config.level_classes)]
        class_totals = counts.term_totals @ level_to_class
        is_nonempty = class_totals > 0
        strengths = is_nonempty * compute_opinion_strengths(
            counts.word_counts @ level_to_class, class_totals, config.smoothing
        )
        relative_strengths = strengths * is_nonempty.sum(axis=1, keepdims=True)
        is_strong = relative_strengths >= self.threshold - _THRESHOLD_TOLERANCE
        term_weights = corpus.get_weighted_term_counts(config.emphasis_weight)
        scores = counts.sum_by_document(strengths * is_strong, term_weights)
        review_totals = corpus.dictionary.review_totals
        class_mean_stars = safe_divide(
            (review_totals * LEVEL_STARS) @ level_to_class, review_totals @ level_to_class
        )
        stars = class_mean_stars[scores.argmax(axis=1)]
        return PredictionBatch.from_stars(stars, has_evidence=np.asarray(scores.any(axis=1)))
