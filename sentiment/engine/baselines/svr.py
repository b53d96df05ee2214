"""Support vector regression on opinion words, and the graph-based method built on it (5.4.4)."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np
lazy from sklearn.svm import LinearSVR

from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.sparse import replace_data
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray
from sentiment.engine.corpus import Corpus, PredictionBatch
from sentiment.engine.dictionary import MAX_STARS
from sentiment.engine.records import TextAnalysis


@dataclass(frozen=True, kw_only=True)
class SVRConfig(ModelConfig):
    """The arguments of `LinearSVR`. The first two are SVM-light's defaults, as in the thesis."""

    cost: float = hyperparameter(1.0, gt=0)
    """C, the inverse of the regularisation strength."""
    epsilon: float = hyperparameter(0.1, ge=0)
    """The error, in stars, below which there is no loss."""
    tolerance: float = hyperparameter(1e-3, gt=0)
    """The solver's stopping criterion."""
    max_iterations: int = hyperparameter(10_000, ge=1)
    seed: int = hyperparameter(0, ge=0)
    """Fixes the order of the solver's coordinate descent."""


@dataclass(frozen=True)
class SVRModel:
    """Linear SVR on the L2-normalised presence vector of a review's opinion words."""

    vocabulary: tuple[str, ...]
    coefficients: FloatArray
    intercept: float
    config: SVRConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: SVRConfig | None = None) -> Self:
        config = config or SVRConfig()
        if not (corpus.is_rated.any() and corpus.vocabulary):
            return cls(vocabulary=(), coefficients=np.zeros(0), intercept=np.nan, config=config)
        stars = corpus.stars[corpus.is_rated]
        presence = _build_presence_matrix(corpus)[np.flatnonzero(corpus.is_rated)]
        estimator = LinearSVR(
            C=config.cost,
            epsilon=config.epsilon,
            tol=config.tolerance,
            max_iter=config.max_iterations,
            random_state=config.seed,
        )
        estimator.fit(presence, stars - stars.mean())
        return cls(
            vocabulary=tuple(corpus.vocabulary),
            coefficients=estimator.coef_,
            intercept=float(stars.mean() + estimator.intercept_[0]),
            config=config,
        )

    def predict(self, corpus: Corpus) -> PredictionBatch:
        coefficient_by_word = dict(zip(self.vocabulary, self.coefficients.tolist(), strict=True))
        coefficients = np.array([coefficient_by_word.get(word, 0) for word in corpus.vocabulary])
        is_in_model = np.array([word in coefficient_by_word for word in corpus.vocabulary], float)
        presence = _build_presence_matrix(corpus)
        stars = np.clip(self.intercept + presence @ coefficients, corpus.min_stars, MAX_STARS)
        return PredictionBatch.from_stars(stars, has_evidence=presence @ is_in_model > 0)


@dataclass(frozen=True, kw_only=True)
class GraphConfig(ModelConfig):
    neighbour_count: int = hyperparameter(5, ge=1)
    """The number of rated reviews, nearest in PSP, that each prediction is smoothed towards."""
    neighbour_weight: float = hyperparameter(0.1, ge=0)
    """The weight of a neighbour with a similarity of 1. SVR's prediction has a weight of 1."""
    svr: SVRConfig = hyperparameter(SVRConfig())


@dataclass(frozen=True)
class GraphModel:
    """Goldberg and Zhu (2006): SVR's prediction, smoothed towards reviews with a similar PSP.

    PSP is the positive-sentence percentage. Similarity is the cosine between vectors
    (PSP, 1 - PSP), so the nearest neighbours are adjacent in a sorted array of their angles.
    """

    svr: SVRModel
    psp_angles: FloatArray
    """The angles of the rated training reviews. Sorted, and aligned with `stars`."""
    stars: FloatArray
    config: GraphConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: GraphConfig | None = None) -> Self:
        config = config or GraphConfig()
        angles = _compute_psp_angles(corpus)[corpus.is_rated]
        order = np.argsort(angles, kind="stable")
        return cls(
            svr=SVRModel.fit(corpus, config.svr),
            psp_angles=angles[order],
            stars=corpus.stars[corpus.is_rated][order],
            config=config,
        )

    def predict(self, corpus: Corpus) -> PredictionBatch:
        """Return the minimiser of (2.35), which is a weighted mean."""
        angles = _compute_psp_angles(corpus)
        neighbours = self._find_neighbours(angles)
        similarities = np.cos(self.psp_angles[neighbours] - angles[:, None])
        weights = self.config.neighbour_weight * similarities
        neighbour_sums = (weights * self.stars[neighbours]).sum(axis=1)
        weighted_sums = self.svr.predict(corpus).stars + neighbour_sums
        return PredictionBatch.from_stars(weighted_sums / (1 + weights.sum(axis=1)))

    def _find_neighbours(self, angles: FloatArray) -> IntArray:
        """Return indices into `psp_angles`, with shape (len(angles), up to `neighbour_count`)."""
        neighbour_count = self.config.neighbour_count
        window_size = min(2 * neighbour_count, len(self.psp_angles))
        window_starts = np.searchsorted(self.psp_angles, angles) - neighbour_count
        window_starts = window_starts.clip(0, len(self.psp_angles) - window_size)
        candidates = window_starts[:, None] + np.arange(window_size)
        distances = np.abs(self.psp_angles[candidates] - angles[:, None])
        nearest = np.argsort(distances, axis=1)[:, :neighbour_count]
        return np.take_along_axis(candidates, nearest, axis=1)


def compute_psp(analysis: TextAnalysis) -> float:
    """Return the fraction of opinionated sentences that are positive, or 0.5 if there are none.

    The thesis trains sentence classifiers on external corpora. This sums lexicon polarities.
    """
    polarity_by_sentence: dict[tuple[bool, int], float] = defaultdict(float)
    for opinion in analysis.opinions:
        polarity_by_sentence[opinion.in_title, opinion.sentence_start] += opinion.prior
    if not polarity_by_sentence:
        return 0.5
    positive_count = sum(polarity > 0 for polarity in polarity_by_sentence.values())
    return positive_count / len(polarity_by_sentence)


def _compute_psp_angles(corpus: Corpus) -> FloatArray:
    psp = np.array([compute_psp(document.analysis) for document in corpus.documents])
    angles: FloatArray = np.arctan2(psp, 1 - psp)
    return angles


def _build_presence_matrix(corpus: Corpus) -> CSRArray:
    """Return `corpus.term_counts`, binarised, with each row scaled to unit L2 norm."""
    row_lengths = np.diff(corpus.term_counts.indptr)
    return replace_data(corpus.term_counts, np.repeat(row_lengths, row_lengths) ** -0.5)
