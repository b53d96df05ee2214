"""The lexicon's rating estimate and 14 dense features. Neither needs training data."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray
from sentiment.engine.corpus import Corpus
from sentiment.engine.reading.polarity_lexicon import load_word_polarities
from sentiment.engine.records import ITEM_FEATURE
from sentiment.engine.stacking.ngrams import NgramCounts, hash_word, select_buckets
from sentiment.engine.stacking.scaler import Scaler


@dataclass(frozen=True, kw_only=True)
class LexiconFeatureScalers(ModelConfig):
    """The 14 lexicon features, in column order, with the standardisation of each."""

    mean_polarity: Scaler = hyperparameter(Scaler(scale=4))
    """The mean polarity of all opinions."""
    item_polarity: Scaler = hyperparameter(Scaler(scale=3))
    """The mean polarity of the opinions about the item as a whole."""
    title_polarity: Scaler = hyperparameter(Scaler(scale=3))
    """The mean polarity of the opinions in the title."""
    closing_polarity: Scaler = hyperparameter(Scaler(scale=3))
    """The mean polarity of the opinions near the end of the text."""
    max_polarity: Scaler = hyperparameter(Scaler(centre=0.6, scale=4))
    """The polarity of the most positive opinion, or 0 if none is positive."""
    min_polarity: Scaler = hyperparameter(Scaler(centre=-0.3, scale=3))
    """The polarity of the most negative opinion, or 0 if none is negative."""
    negative_fraction: Scaler = hyperparameter(Scaler(centre=0.2, scale=5))
    """The fraction of opinions that are negative."""
    strong_positive_fraction: Scaler = hyperparameter(Scaler(centre=0.2, scale=5))
    """The fraction of opinions that are strongly positive."""
    weak_fraction: Scaler = hyperparameter(Scaler(centre=0.2, scale=5))
    """The fraction of opinions that are weak, whatever their sign."""
    word_polarity: Scaler = hyperparameter(Scaler(scale=5))
    """The mean polarity of the lexicon words in the title and the text, ignoring syntax."""
    title_word_polarity: Scaler = hyperparameter(Scaler(scale=3))
    """The mean polarity of the lexicon words in the title, ignoring syntax."""
    log_text_length: Scaler = hyperparameter(Scaler(centre=6))
    """log(1 + the number of characters in the text)."""
    log_exclamation_count: Scaler = hyperparameter(Scaler(scale=2))
    """log(1 + the number of exclamation marks)."""
    log_opinion_count: Scaler = hyperparameter(Scaler(centre=1.5))
    """log(1 + the number of opinions)."""


@dataclass(frozen=True, kw_only=True)
class LexiconConfig(ModelConfig):
    """Polarities range from -1 to 1. A shrinkage is a pseudo-count of zeros, added to a mean."""

    neutral_stars: float = hyperparameter(3.2, gt=0, le=5)
    """The estimate for a review with an overall polarity of 0."""
    stars_per_polarity: float = hyperparameter(2.4, ge=0)
    """The slope of the estimate against the overall polarity."""
    opinion_weight: float = hyperparameter(0.85, ge=0)
    """The weight of the opinions' weighted mean polarity in the overall polarity."""
    word_weight: float = hyperparameter(0.3, ge=0)
    """The weight of `word_polarity` in the overall polarity of a review with opinions."""
    fallback_word_weight: float = hyperparameter(1.5, ge=0)
    """The weight of `word_polarity` in the overall polarity of a review with no opinions."""
    emphasis_bonus: float = hyperparameter(1.0, ge=0)
    """Added to an opinion's weight of 1 if it is about the item, and again if in the title."""

    closing_position: float = hyperparameter(0.7, ge=0, le=1)
    """An opinion counts for `closing_polarity` if it starts after this fraction of the text."""
    negative_threshold: float = hyperparameter(-0.1, ge=-1, le=1)
    """An opinion counts for `negative_fraction` if its polarity is below this."""
    strong_positive_threshold: float = hyperparameter(0.65, ge=-1, le=1)
    """An opinion counts for `strong_positive_fraction` if its polarity is above this."""
    weak_threshold: float = hyperparameter(0.45, ge=0, le=1)
    """An opinion counts for `weak_fraction` if the magnitude of its polarity is below this."""

    estimate_shrinkage: float = hyperparameter(0.5, gt=0)
    """Applies to the opinions' weighted mean polarity in the estimate."""
    opinion_shrinkage: float = hyperparameter(2.0, gt=0)
    """Applies to `mean_polarity` and to the three fractions."""
    subset_shrinkage: float = hyperparameter(1.0, gt=0)
    """Applies to `item_polarity` and `closing_polarity`."""
    title_shrinkage: float = hyperparameter(0.5, gt=0)
    """Applies to `title_polarity` and `title_word_polarity`."""
    word_shrinkage: float = hyperparameter(3.0, gt=0)
    """Applies to `word_polarity`."""

    scalers: LexiconFeatureScalers = hyperparameter(LexiconFeatureScalers())


class LexiconFeatures(NamedTuple):
    stars: FloatArray
    """The lexicon's estimate for each document. It is not clipped to the rating scale."""
    matrix: FloatArray
    """Shape (document_count, 14). `LexiconFeatureScalers` describes the columns."""


def extract_lexicon_features(
    corpus: Corpus, ngram_counts: NgramCounts, config: LexiconConfig
) -> LexiconFeatures:
    opinions = _OpinionColumns(corpus, config.closing_position)
    opinion_counts = np.bincount(opinions.document_indices, minlength=len(corpus))
    word_polarity = _compute_word_polarity(ngram_counts.full_text, config.word_shrinkage)

    bonus = config.emphasis_bonus
    emphasis_weights = 1 + bonus * opinions.is_about_item + bonus * opinions.is_in_title
    opinion_polarity = opinions.compute_mean_polarity(emphasis_weights, config.estimate_shrinkage)
    overall_polarity = np.where(
        opinion_counts > 0,
        config.opinion_weight * opinion_polarity + config.word_weight * word_polarity,
        config.fallback_word_weight * word_polarity,
    )
    stars = config.neutral_stars + config.stars_per_polarity * overall_polarity

    polarities = opinions.polarities
    mean_polarity = opinions.compute_mean_polarity(
        np.ones(len(polarities)), config.opinion_shrinkage
    )
    item_polarity = opinions.compute_mean_polarity(opinions.is_about_item, config.subset_shrinkage)
    title_polarity = opinions.compute_mean_polarity(opinions.is_in_title, config.title_shrinkage)
    closing_polarity = opinions.compute_mean_polarity(opinions.is_closing, config.subset_shrinkage)

    def compute_fraction(opinion_mask: BoolArray) -> FloatArray:
        return opinions.sum_by_document(opinion_mask) / (opinion_counts + config.opinion_shrinkage)

    negative_fraction = compute_fraction(polarities < config.negative_threshold)
    strong_positive_fraction = compute_fraction(polarities > config.strong_positive_threshold)
    weak_fraction = compute_fraction(np.abs(polarities) < config.weak_threshold)
    title_word_polarity = _compute_word_polarity(ngram_counts.title, config.title_shrinkage)
    text_lengths = [len(document.text) for document in corpus.documents]
    exclamation_counts = [
        document.text.count("!") + document.title.count("!") for document in corpus.documents
    ]

    scalers = config.scalers
    columns = [
        scalers.mean_polarity.transform(mean_polarity),
        scalers.item_polarity.transform(item_polarity),
        scalers.title_polarity.transform(title_polarity),
        scalers.closing_polarity.transform(closing_polarity),
        scalers.max_polarity.transform(opinions.reduce_polarities(np.maximum)),
        scalers.min_polarity.transform(opinions.reduce_polarities(np.minimum)),
        scalers.negative_fraction.transform(negative_fraction),
        scalers.strong_positive_fraction.transform(strong_positive_fraction),
        scalers.weak_fraction.transform(weak_fraction),
        scalers.word_polarity.transform(word_polarity),
        scalers.title_word_polarity.transform(title_word_polarity),
        scalers.log_text_length.transform(np.log1p(text_lengths)),
        scalers.log_exclamation_count.transform(np.log1p(exclamation_counts)),
        scalers.log_opinion_count.transform(np.log1p(opinion_counts)),
    ]
    return LexiconFeatures(stars, np.column_stack(columns))


class _OpinionColumns:
    """All opinions of a corpus, as parallel arrays. The `is_` arrays hold 0.0 or 1.0."""

    def __init__(self, corpus: Corpus, closing_position: float) -> None:
        rows = [
            (
                document_index,
                opinion.prior,
                opinion.feature == ITEM_FEATURE,
                opinion.in_title,
                not opinion.in_title and opinion.start > closing_position * len(document.text),
            )
            for document_index, document in enumerate(corpus.documents)
            for opinion in document.analysis.opinions
        ]
        columns = np.array(rows, float).reshape(-1, 5).T
        indices, self.polarities, self.is_about_item, self.is_in_title, self.is_closing = columns
        self.document_indices = indices.astype(int)
        self.document_count = len(corpus)

    def sum_by_document(self, values: FloatArray | BoolArray) -> FloatArray:
        return np.bincount(self.document_indices, values, self.document_count).astype(float)

    def compute_mean_polarity(self, weights: FloatArray, shrinkage: float) -> FloatArray:
        """Return each document's weighted mean, as if it had `shrinkage` more neutral opinions."""
        weighted_sums = self.sum_by_document(self.polarities * weights)
        return weighted_sums / (self.sum_by_document(weights) + shrinkage)

    def reduce_polarities(self, operation: np.ufunc) -> FloatArray:
        """Reduce each document's polarities by `operation`, with an initial value of 0."""
        results = np.zeros(self.document_count)
        operation.at(results, self.document_indices, self.polarities)
        return results


def _compute_word_polarity(ngram_counts: CSRArray, shrinkage: float) -> FloatArray:
    """Return each row's mean polarity of lexicon words, as if `shrinkage` more were neutral."""
    buckets, polarities = _load_hashed_lexicon()
    word_counts = select_buckets(ngram_counts, buckets)
    mean_polarities: FloatArray = word_counts @ polarities / (word_counts.sum(axis=1) + shrinkage)
    return mean_polarities


@cache
def _load_hashed_lexicon() -> tuple[IntArray, FloatArray]:
    """Return the sorted hash buckets of the lexicon's words, and the polarity of each."""
    polarity_by_bucket = {
        hash_word(word): polarity for word, polarity in load_word_polarities().items()
    }
    buckets = sorted(polarity_by_bucket)
    return np.array(buckets, np.int32), np.array([polarity_by_bucket[bucket] for bucket in buckets])
