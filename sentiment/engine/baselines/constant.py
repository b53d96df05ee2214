"""Baselines that ignore the review's text (5.4.3)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from reviewsite.numeric.arrays import lookup_values
from reviewsite.numeric.config import ModelConfig
from reviewsite.numeric.types import FloatArray, IntArray
from sentiment.engine.corpus import MISSING_ID, Corpus, PredictionBatch
from sentiment.engine.dictionary import LEVEL_STARS


@dataclass(frozen=True)
class MajorityBaseline:
    """Predicts the most frequent class."""

    stars: float
    """NaN if the dictionary counts no reviews."""
    config: ModelConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: ModelConfig | None = None) -> Self:
        review_totals = corpus.dictionary.review_totals
        stars = float(LEVEL_STARS[review_totals.argmax()]) if review_totals.any() else np.nan
        return cls(stars, config or ModelConfig())

    def predict(self, corpus: Corpus) -> PredictionBatch:
        return PredictionBatch.from_stars(np.full(len(corpus), self.stars))


@dataclass(frozen=True)
class ItemMeanBaseline:
    """Predicts the item's mean rating. For an unrated item it abstains; the thesis guesses."""

    item_ids: IntArray
    """Sorted, and aligned with `mean_stars`."""
    mean_stars: FloatArray
    config: ModelConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: ModelConfig | None = None) -> Self:
        is_usable = corpus.is_rated & (corpus.item_ids != MISSING_ID)
        item_ids, item_indices = np.unique(corpus.item_ids[is_usable], return_inverse=True)
        mean_stars = np.bincount(item_indices, corpus.stars[is_usable]) / np.bincount(item_indices)
        return cls(item_ids, mean_stars, config or ModelConfig())

    def predict(self, corpus: Corpus) -> PredictionBatch:
        stars = lookup_values(self.item_ids, self.mean_stars, corpus.item_ids, default=np.nan)
        return PredictionBatch.from_stars(stars)
