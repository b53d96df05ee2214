"""Probability calibration by isotonic regression on equal-frequency bins.

It corresponds to scikit-learn's `IsotonicRegression`, fitted to each bin's Laplace-smoothed rate.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
lazy from scipy.optimize import isotonic_regression

from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import BoolArray, FloatArray


@dataclass(frozen=True, kw_only=True)
class CalibrationConfig(ModelConfig):
    min_bin_size: int = hyperparameter(50, ge=1)
    """The minimum number of samples per bin. With fewer in total, every probability is NaN."""
    bin_count_exponent: float = hyperparameter(1 / 3, ge=0, le=1)
    """There are at most sample_count ** `bin_count_exponent` bins."""


@dataclass(frozen=True)
class IsotonicCalibrator:
    """A non-decreasing, piecewise linear map from a score to a probability."""

    bin_scores: FloatArray
    bin_probabilities: FloatArray

    @classmethod
    def fit(cls, scores: FloatArray, outcomes: BoolArray, config: CalibrationConfig) -> Self:
        sample_count = len(scores)
        bin_count = min(
            sample_count // config.min_bin_size, int(sample_count**config.bin_count_exponent)
        )
        if not bin_count:
            return cls(bin_scores=np.zeros(1), bin_probabilities=np.full(1, np.nan))
        bins = np.array_split(np.argsort(scores), bin_count)
        success_rates = [(outcomes[indices].sum() + 1) / (len(indices) + 2) for indices in bins]
        return cls(
            bin_scores=np.array([scores[indices].mean() for indices in bins]),
            bin_probabilities=isotonic_regression(success_rates).x,
        )

    def predict(self, scores: FloatArray) -> FloatArray:
        return np.interp(scores, self.bin_scores, self.bin_probabilities)
