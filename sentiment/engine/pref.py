"""PREF (5.3): probabilistic rating inference from the strengths of a review's opinion words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.sparse import get_row_indices
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray
from sentiment.engine.corpus import Corpus, PredictionBatch
from sentiment.engine.dictionary import LEVEL_COUNT, LEVEL_STARS
from sentiment.engine.reading.polarity_lexicon import load_word_polarities
from sentiment.engine.records import NEGATION_PREFIX

THESIS_SMOOTHING = 0.01
UNTRAINED_SMOOTHING = 4.0
THESIS_EMPHASIS_WEIGHT = 3.0

_PREDICTION_BATCH_SIZE = 4000
"""Bounds memory: `LeaveOneOutCounts` holds LEVEL_COUNT floats for each word of each document."""
_MIN_LIKELIHOOD = 1e-300
"""Keeps log-likelihoods finite, since a term weight of 0 times -inf is NaN."""


@dataclass(frozen=True, kw_only=True)
class PrefConfig(ModelConfig):
    smoothing_candidates: tuple[float, ...] = hyperparameter(
        (UNTRAINED_SMOOTHING, 1.0, 16.0, 64.0, 256.0, 0.25, THESIS_SMOOTHING), gt=0, min_length=1
    )
    """The pseudo-counts for (5.1) that `fit` compares. The earliest wins a tie."""
    max_validation_documents: int = hyperparameter(5000, ge=1)
    """The size of the sample on which `fit` compares them."""
    emphasis_weight: float = hyperparameter(THESIS_EMPHASIS_WEIGHT, ge=0)
    """The exponent w in (5.2) for an opinion about the item itself, or in the title (5.4.2)."""
    prune_dictionary: bool = hyperparameter(False)
    """Whether to ignore words outside the polarity lexicon. The thesis uses WordNet (5.4.3)."""


def compute_opinion_strengths(
    word_counts: FloatArray, term_totals: FloatArray, smoothing: float
) -> FloatArray:
    """Return OS(v, c) of (5.1), from `word_counts` N(v, c) and `term_totals` N(c).

    All three have shape (word_count, class_count). The thesis adds `smoothing` to every count,
    and has balanced classes. With imbalanced classes that favours the rare ones, so here each
    class's pseudo-count is proportional to N(c).
    """
    is_nonempty = term_totals > 0
    mean_total = safe_divide(
        term_totals.sum(axis=-1, keepdims=True), is_nonempty.sum(axis=-1, keepdims=True)
    )
    rates = safe_divide(word_counts, term_totals) + safe_divide(smoothing, mean_total)
    return safe_divide(rates, (rates * is_nonempty).sum(axis=-1, keepdims=True))


def normalise_log_scores(log_scores: FloatArray) -> FloatArray:
    """Return the class probabilities of (5.3): the softmax of each row of `log_scores`.

    A row that is all -inf, as from an empty dictionary, gives zeros.
    """
    row_maxima = np.nan_to_num(log_scores.max(axis=1, keepdims=True), neginf=0)
    scores = np.exp(log_scores - row_maxima)
    return safe_divide(scores, scores.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class LeaveOneOutCounts:
    """The dictionary's counts for each word of each document, less that document's contribution.

    An "entry" is a stored element of `corpus.term_counts`: one distinct word in one document.
    """

    corpus: Corpus

    @cached_property
    def word_counts(self) -> FloatArray:
        """N(v, c), with shape (entry_count, LEVEL_COUNT)."""
        term_counts = self.corpus.term_counts
        held_out = self._one_hot_levels[get_row_indices(term_counts)] * term_counts.data[:, None]
        dictionary_counts = self.corpus.dictionary.word_counts[term_counts.indices]
        word_counts: FloatArray = np.maximum(dictionary_counts - held_out, 0)
        return word_counts

    @cached_property
    def term_totals(self) -> FloatArray:
        """N(c), with shape (entry_count, LEVEL_COUNT)."""
        term_counts = self.corpus.term_counts
        held_out = self._one_hot_levels * term_counts.sum(axis=1)[:, None]
        document_totals: FloatArray = np.maximum(self.corpus.dictionary.term_totals - held_out, 0)
        return document_totals[get_row_indices(term_counts)]

    @cached_property
    def is_in_dictionary(self) -> BoolArray:
        """Whether any other review uses each entry's word, with shape (entry_count,)."""
        return np.asarray(self.word_counts.any(axis=1))

    @cached_property
    def class_priors(self) -> FloatArray:
        """P(c), with shape (document_count, LEVEL_COUNT)."""
        review_totals = np.maximum(self.corpus.dictionary.review_totals - self._one_hot_levels, 0)
        return safe_divide(review_totals, review_totals.sum(axis=1, keepdims=True))

    def sum_by_document(
        self, values: FloatArray, term_weights: CSRArray, entry_mask: BoolArray | bool = True
    ) -> FloatArray:
        """Return each document's weighted sum of `values`, which has one row per entry.

        `term_weights` has the sparsity structure of `corpus.term_counts`. The sum skips entries
        that are not in the dictionary, and those for which `entry_mask` is false.
        """
        weights = term_weights.data * (self.is_in_dictionary & entry_mask)
        summation_matrix = csr_array(
            (weights, np.arange(term_weights.nnz), term_weights.indptr),
            shape=(len(self.corpus), term_weights.nnz),
        )
        sums: FloatArray = summation_matrix @ values
        return sums

    def has_evidence(self, entry_mask: BoolArray | bool = True) -> BoolArray:
        """Return whether each document has an entry in both the dictionary and `entry_mask`."""
        ones = np.ones(len(self.word_counts))
        return self.sum_by_document(ones, self.corpus.term_counts, entry_mask) > 0

    def compute_log_scores(
        self, likelihoods: FloatArray, term_weights: CSRArray, entry_mask: BoolArray | bool = True
    ) -> FloatArray:
        """Return the log of PS(d, c) = P(c) * prod(likelihoods ** w), from (5.2).

        `likelihoods` has shape (entry_count, LEVEL_COUNT), and the result has shape
        (document_count, LEVEL_COUNT). The thesis prints the exponent as 1/w, which would weaken
        the opinions that it is meant to strengthen.
        """
        with np.errstate(divide="ignore"):
            log_priors = np.log(self.class_priors)
        log_likelihoods = np.log(np.maximum(likelihoods, _MIN_LIKELIHOOD))
        return log_priors + self.sum_by_document(log_likelihoods, term_weights, entry_mask)

    @cached_property
    def _one_hot_levels(self) -> FloatArray:
        """Shape (document_count, LEVEL_COUNT). An unrated document's row is all zeros."""
        return np.eye(LEVEL_COUNT + 1)[self.corpus.levels, 1:]


@dataclass(frozen=True)
class PrefModel:
    """PREF on the corpus's live dictionary, so each rated review counts without retraining."""

    smoothing: float = UNTRAINED_SMOOTHING
    config: PrefConfig = PrefConfig()

    @classmethod
    def fit(cls, corpus: Corpus, config: PrefConfig | None = None) -> Self:
        """Select the smoothing with the least leave-one-out squared error."""
        config = config or PrefConfig()
        sample = corpus.sample_rated(config.max_validation_documents)
        counts = LeaveOneOutCounts(sample)

        def compute_squared_error(model: Self) -> float:
            return float(np.nansum((model._predict_stars(counts) - sample.stars) ** 2))

        candidates = (cls(smoothing, config) for smoothing in config.smoothing_candidates)
        return min(candidates, key=compute_squared_error)

    def predict(self, corpus: Corpus) -> PredictionBatch:
        batch_stars = [
            self._predict_stars(LeaveOneOutCounts(batch))
            for batch in corpus.iter_batches(_PREDICTION_BATCH_SIZE)
        ]
        return PredictionBatch.from_stars(np.concatenate([np.zeros(0), *batch_stars]))

    def predict_probabilities(self, counts: LeaveOneOutCounts) -> FloatArray:
        """Return the class probabilities of (5.3), with shape (document_count, LEVEL_COUNT)."""
        strengths = compute_opinion_strengths(
            counts.word_counts, counts.term_totals, self.smoothing
        )
        term_weights = counts.corpus.get_weighted_term_counts(self.config.emphasis_weight)
        entry_mask = self._get_entry_mask(counts.corpus)
        return normalise_log_scores(counts.compute_log_scores(strengths, term_weights, entry_mask))

    def _predict_stars(self, counts: LeaveOneOutCounts) -> FloatArray:
        """Return the expected class (5.4), or NaN for a document with no word in the dictionary."""
        expected_stars = self.predict_probabilities(counts) @ LEVEL_STARS
        has_evidence = counts.has_evidence(self._get_entry_mask(counts.corpus))
        return np.where(has_evidence, expected_stars, np.nan)

    def _get_entry_mask(self, corpus: Corpus) -> BoolArray | bool:
        """Return which entries of `corpus.term_counts` survive pruning."""
        if not self.config.prune_dictionary:
            return True
        lexicon = load_word_polarities()
        is_listed = [word.removeprefix(NEGATION_PREFIX) in lexicon for word in corpus.vocabulary]
        return np.array(is_listed, bool)[corpus.term_counts.indices]
