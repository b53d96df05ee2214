"""A stage of the stack that corrects the previous estimate, and calibrates a confidence."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import FloatArray
from sentiment.engine.corpus import Corpus, PredictionBatch
from sentiment.engine.dictionary import MAX_STARS
from sentiment.engine.stacking.calibration import CalibrationConfig, IsotonicCalibrator
from sentiment.engine.stacking.out_of_fold import FoldAssignment, RBFRidge, RBFRidgeConfig
from sentiment.engine.stacking.scaler import Scaler


@dataclass(frozen=True, kw_only=True)
class ResidualStageConfig(ModelConfig):
    hit_tolerance: float = hyperparameter(0.5, ge=0)
    """A prediction within this many stars of the rating is a hit. Confidence is P(hit)."""
    prediction_scaler: Scaler = hyperparameter(Scaler(centre=3.5, scale=4))
    """Standardises the corrected estimate, as an input of the hit regression."""
    regression: RBFRidgeConfig = hyperparameter(RBFRidgeConfig())
    """Applies to both the residual regression and the hit regression."""
    calibration: CalibrationConfig = hyperparameter(CalibrationConfig())


class StageInput(NamedTuple):
    estimates: FloatArray
    """The previous stage's out-of-fold estimate for each document, in stars."""
    features: FloatArray
    """Shape (document_count, feature_count). Each column is scaled by its importance."""


@dataclass(frozen=True)
class ResidualStage:
    residual_regression: RBFRidge
    hit_regression: RBFRidge
    calibrator: IsotonicCalibrator
    config: ResidualStageConfig

    @classmethod
    def fit(
        cls, inputs: StageInput, corpus: Corpus, folds: FoldAssignment, config: ResidualStageConfig
    ) -> Self:
        true_stars = np.nan_to_num(corpus.stars)  # unrated documents are in no fold
        residual_regression = RBFRidge.fit(
            inputs.features, true_stars - inputs.estimates, folds, config.regression
        )
        stars = _correct_estimates(residual_regression, inputs, folds, corpus.min_stars)

        is_hit = np.abs(stars - true_stars) <= config.hit_tolerance
        hit_features = _build_hit_features(inputs, stars, config)
        # The target is centred, so that the penalty shrinks towards even odds.
        hit_regression = RBFRidge.fit(hit_features, is_hit - 0.5, folds, config.regression)
        hit_scores = hit_regression.predict(hit_features, folds)
        calibrator = IsotonicCalibrator.fit(
            hit_scores[folds.is_training_row], is_hit[folds.is_training_row], config.calibration
        )
        return cls(residual_regression, hit_regression, calibrator, config)

    def predict(self, inputs: StageInput, corpus: Corpus, folds: FoldAssignment) -> PredictionBatch:
        stars = _correct_estimates(self.residual_regression, inputs, folds, corpus.min_stars)
        hit_features = _build_hit_features(inputs, stars, self.config)
        hit_scores = self.hit_regression.predict(hit_features, folds)
        return PredictionBatch(stars, confidence=self.calibrator.predict(hit_scores))


def _correct_estimates(
    residual_regression: RBFRidge, inputs: StageInput, folds: FoldAssignment, min_stars: float
) -> FloatArray:
    residuals = residual_regression.predict(inputs.features, folds)
    return np.clip(inputs.estimates + residuals, min_stars, MAX_STARS)


def _build_hit_features(
    inputs: StageInput, stars: FloatArray, config: ResidualStageConfig
) -> FloatArray:
    return np.column_stack([config.prediction_scaler.transform(stars), inputs.features])
