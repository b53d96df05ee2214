"""Ridge regression on the TF-IDF of a review's n-grams: the second stage of the stack."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import CSRArray, FloatArray
from sentiment.engine.stacking.lexicon_features import LexiconFeatures
from sentiment.engine.stacking.ngrams import NgramCounts, TfIdf, TfIdfConfig
from sentiment.engine.stacking.out_of_fold import INTERCEPT_VALUE, FoldAssignment, OutOfFoldRidge


@dataclass(frozen=True, kw_only=True)
class TextRegressionConfig(ModelConfig):
    ending_length: int = hyperparameter(250, ge=1)
    """The number of characters in the `ending` field."""
    secondary_field_norm: float = hyperparameter(0.4, ge=0)
    """The maximum L2 norm of the title, ending and opinion vectors. The full text's is 1."""
    lexicon_feature_scale: float = hyperparameter(0.06, ge=0)
    """The scale of the lexicon features, which are appended to the TF-IDF vectors."""
    l2_penalty: float = hyperparameter(1.5, gt=0)
    iteration_count: int = hyperparameter(14, ge=1)
    """The number of conjugate gradient steps."""
    high_rating_threshold: float = hyperparameter(4.5, gt=0, le=5)
    """The second target is whether the rating is at least this."""
    low_rating_threshold: float = hyperparameter(2.0, gt=0, le=5)
    """The third target is whether the rating is at most this."""
    tfidf: TfIdfConfig = hyperparameter(TfIdfConfig())


class TextPredictions(NamedTuple):
    stars: FloatArray
    """The lexicon's estimate plus the predicted residual."""
    extreme_scores: FloatArray
    """Shape (document_count, 2): linear probabilities of a high rating and of a low one."""


@dataclass(frozen=True)
class TextVectoriser:
    """Builds the design matrix: four TF-IDF blocks, an intercept and the lexicon features."""

    full_text: TfIdf
    title: TfIdf
    ending: TfIdf
    opinions: TfIdf
    config: TextRegressionConfig

    @classmethod
    def fit(cls, counts: NgramCounts, config: TextRegressionConfig) -> Self:
        return cls(
            full_text=TfIdf.fit(counts.full_text, config.tfidf),
            title=TfIdf.fit(counts.title, config.tfidf),
            ending=TfIdf.fit(counts.ending, config.tfidf),
            opinions=TfIdf.fit(counts.opinions, config.tfidf),
            config=config,
        )

    def transform(self, counts: NgramCounts, lexicon: LexiconFeatures) -> CSRArray:
        secondary_norm = self.config.secondary_field_norm
        intercept = np.full(len(lexicon.matrix), INTERCEPT_VALUE)
        dense_block = np.column_stack(
            [intercept, self.config.lexicon_feature_scale * lexicon.matrix]
        )
        blocks = [
            self.full_text.transform(counts.full_text, max_norm=1),
            self.title.transform(counts.title, secondary_norm),
            self.ending.transform(counts.ending, secondary_norm),
            self.opinions.transform(counts.opinions, secondary_norm),
            csr_array(dense_block.astype(np.float32)),
        ]
        return csr_array(hstack(blocks, format="csr"))


@dataclass(frozen=True)
class TextRegression:
    """Predicts three targets: the lexicon's residual, a high rating, and a low rating."""

    vectoriser: TextVectoriser
    ridge: OutOfFoldRidge

    @classmethod
    def fit_predict(
        cls,
        counts: NgramCounts,
        lexicon: LexiconFeatures,
        stars: FloatArray,
        folds: FoldAssignment,
        config: TextRegressionConfig,
    ) -> tuple[Self, TextPredictions]:
        """Return the model and its out-of-fold predictions. `stars` must hold no NaN."""
        vectoriser = TextVectoriser.fit(counts, config)
        inputs = vectoriser.transform(counts, lexicon)
        is_high = stars >= config.high_rating_threshold
        is_low = stars <= config.low_rating_threshold
        targets = np.column_stack([stars - lexicon.stars, is_high, is_low])
        ridge = OutOfFoldRidge.fit_sparse(
            inputs, targets, folds, config.l2_penalty, config.iteration_count
        )
        return cls(vectoriser, ridge), _split_outputs(ridge.predict(inputs, folds), lexicon)

    def predict(
        self, counts: NgramCounts, lexicon: LexiconFeatures, folds: FoldAssignment
    ) -> TextPredictions:
        inputs = self.vectoriser.transform(counts, lexicon)
        return _split_outputs(self.ridge.predict(inputs, folds), lexicon)


def _split_outputs(outputs: FloatArray, lexicon: LexiconFeatures) -> TextPredictions:
    return TextPredictions(stars=lexicon.stars + outputs[:, 0], extreme_scores=outputs[:, 1:])
