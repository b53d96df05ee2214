"""The default rating model, `blend`: out-of-fold stacking in four stages.

Each stage predicts the residual of the one before, so with no training data the result is stage 1.

1. The lexicon's estimate (`lexicon_features`).
2. Ridge regression on TF-IDF n-grams (`text_regression`).
3. RBF ridge regression on stage 2's outputs, PREF and the lexicon features (`residual_stage`).
4. The same with member and item biases added (`bias_features`), if either has other reviews.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray
from sentiment.engine.corpus import MISSING_ID, Corpus, PredictionBatch
from sentiment.engine.dictionary import MAX_STARS
from sentiment.engine.pref import PrefConfig, PrefModel
from sentiment.engine.stacking.bias_features import BiasConfig, BiasEncoder
from sentiment.engine.stacking.lexicon_features import (
    LexiconConfig,
    LexiconFeatures,
    extract_lexicon_features,
)
from sentiment.engine.stacking.out_of_fold import FoldAssignment
from sentiment.engine.stacking.residual_stage import ResidualStage, ResidualStageConfig, StageInput
from sentiment.engine.stacking.scaler import Scaler
from sentiment.engine.stacking.text_regression import (
    TextPredictions,
    TextRegression,
    TextRegressionConfig,
)
from sentiment.engine.subjectivity import SubjectivityConfig, has_sentiment_evidence


@dataclass(frozen=True, kw_only=True)
class StackedRatingConfig(ModelConfig):
    """The scales set the relative importance of the inputs in the RBF kernel of stages 3 and 4."""

    fold_count: int = hyperparameter(5, ge=2)
    """The number of folds for out-of-fold prediction. A review's fold is its id modulo this."""
    estimate_scaler: Scaler = hyperparameter(Scaler(centre=3.5, scale=2))
    """Standardises stage 2's estimate."""
    extreme_score_scale: float = hyperparameter(6.0, ge=0)
    """Scales stage 2's scores for a high rating and a low one."""
    lexicon_feature_scale: float = hyperparameter(0.5, ge=0)
    """Scales the 14 lexicon features."""
    item_bias_scale: float = hyperparameter(0.5, ge=0)
    """Scales the item's bias features, relative to the member's."""

    lexicon: LexiconConfig = hyperparameter(LexiconConfig())
    text_regression: TextRegressionConfig = hyperparameter(TextRegressionConfig())
    pref: PrefConfig = hyperparameter(PrefConfig())
    residual_stage: ResidualStageConfig = hyperparameter(ResidualStageConfig())
    bias: BiasConfig = hyperparameter(BiasConfig())
    subjectivity: SubjectivityConfig = hyperparameter(SubjectivityConfig())


@dataclass(frozen=True)
class StackedRatingModel:
    training_review_ids: IntArray
    """The sorted ids of the rated training reviews, which `predict` scores out of fold."""
    text_regression: TextRegression
    pref: PrefModel
    text_stage: ResidualStage
    member_biases: BiasEncoder
    item_biases: BiasEncoder
    bias_stage: ResidualStage
    config: StackedRatingConfig

    @classmethod
    def fit(cls, corpus: Corpus, config: StackedRatingConfig | None = None) -> Self:
        config = config or StackedRatingConfig()
        review_ids = corpus.review_ids
        has_review_id = review_ids != MISSING_ID
        fold_keys = np.where(has_review_id, review_ids, np.arange(len(corpus)))
        folds = _assign_folds(fold_keys, corpus.is_rated, config.fold_count)

        ngram_counts = corpus.get_ngram_counts(config.text_regression.ending_length)
        lexicon = extract_lexicon_features(corpus, ngram_counts, config.lexicon)
        text_regression, text_predictions = TextRegression.fit_predict(
            ngram_counts, lexicon, np.nan_to_num(corpus.stars), folds, config.text_regression
        )

        pref = PrefModel.fit(corpus, config.pref)
        text_input = _build_text_stage_input(
            lexicon, text_predictions, pref.predict(corpus).stars, config
        )
        text_stage = ResidualStage.fit(text_input, corpus, folds, config.residual_stage)
        estimates = text_stage.predict(text_input, corpus, folds).stars

        member_biases = BiasEncoder.fit(
            corpus.member_ids, review_ids, corpus.stars, estimates, config.bias
        )
        item_biases = BiasEncoder.fit(
            corpus.item_ids, review_ids, corpus.stars, estimates, config.bias
        )
        bias_input, has_bias = _build_bias_stage_input(
            corpus, text_input.features, estimates, member_biases, item_biases, config
        )
        bias_folds = folds.restrict_to(has_bias)
        return cls(
            training_review_ids=np.sort(review_ids[corpus.is_rated & has_review_id]),
            text_regression=text_regression,
            pref=pref,
            text_stage=text_stage,
            member_biases=member_biases,
            item_biases=item_biases,
            bias_stage=ResidualStage.fit(bias_input, corpus, bias_folds, config.residual_stage),
            config=config,
        )

    def predict(self, corpus: Corpus) -> PredictionBatch:
        """Abstain without sentiment evidence. A rating stated in the text overrides the model."""
        predictions = self._run_stages(corpus)
        lacks_evidence = [
            not has_sentiment_evidence(document, self.config.subjectivity)
            for document in corpus.documents
        ]
        predictions.stars[lacks_evidence] = np.nan
        predictions.confidence[lacks_evidence] = np.nan

        fractions = np.array(
            [document.analysis.stated_share for document in corpus.documents], float
        )
        is_stated = ~np.isnan(fractions)
        stated_stars = np.clip(fractions * MAX_STARS, corpus.min_stars, MAX_STARS)
        return PredictionBatch(
            stars=np.where(is_stated, stated_stars, predictions.stars),
            confidence=np.where(is_stated, 1.0, predictions.confidence),
        )

    def _run_stages(self, corpus: Corpus) -> PredictionBatch:
        config = self.config
        _, is_training_review = find_indices(self.training_review_ids, corpus.review_ids)
        folds = _assign_folds(corpus.review_ids, is_training_review, config.fold_count)

        ngram_counts = corpus.get_ngram_counts(config.text_regression.ending_length)
        lexicon = extract_lexicon_features(corpus, ngram_counts, config.lexicon)
        text_predictions = self.text_regression.predict(ngram_counts, lexicon, folds)

        text_input = _build_text_stage_input(
            lexicon, text_predictions, self.pref.predict(corpus).stars, config
        )
        text_only = self.text_stage.predict(text_input, corpus, folds)

        bias_input, has_bias = _build_bias_stage_input(
            corpus,
            text_input.features,
            text_only.stars,
            self.member_biases,
            self.item_biases,
            config,
        )
        with_bias = self.bias_stage.predict(bias_input, corpus, folds)
        return PredictionBatch(
            stars=np.where(has_bias, with_bias.stars, text_only.stars),
            confidence=np.where(has_bias, with_bias.confidence, text_only.confidence),
        )


def _assign_folds(keys: IntArray, is_training_row: BoolArray, fold_count: int) -> FoldAssignment:
    return FoldAssignment(keys % fold_count, fold_count).restrict_to(is_training_row)


def _build_text_stage_input(
    lexicon: LexiconFeatures,
    text_predictions: TextPredictions,
    pref_stars: FloatArray,
    config: StackedRatingConfig,
) -> StageInput:
    """Return stage 3's input. PREF enters as its difference from stage 2, or 0 if it abstains."""
    columns = [
        config.estimate_scaler.transform(text_predictions.stars),
        config.extreme_score_scale * text_predictions.extreme_scores,
        np.nan_to_num(pref_stars - text_predictions.stars),
        config.lexicon_feature_scale * lexicon.matrix,
    ]
    return StageInput(estimates=text_predictions.stars, features=np.column_stack(columns))


def _build_bias_stage_input(
    corpus: Corpus,
    text_features: FloatArray,
    estimates: FloatArray,
    member_biases: BiasEncoder,
    item_biases: BiasEncoder,
    config: StackedRatingConfig,
) -> tuple[StageInput, BoolArray]:
    """Return stage 4's input, and whether each document's member or item has other reviews."""
    member_features = member_biases.transform(corpus.member_ids, corpus.review_ids, estimates)
    item_features = item_biases.transform(corpus.item_ids, corpus.review_ids, estimates)
    columns = [text_features, member_features.matrix, config.item_bias_scale * item_features.matrix]
    has_bias = member_features.has_other_reviews | item_features.has_other_reviews
    return StageInput(estimates, np.column_stack(columns)), has_bias
