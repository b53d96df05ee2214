"""The pipeline that measures a model as the site would train and serve it.

The admin's validation, the admin's comparison and `evaluate compare` all use it. They differ only
in the reviews that they hide, the number of splits, and the models that they measure:

1. `TrainingSplit.fit` repeats the site's first training step on the reviews that are not hidden.
2. Its `hold_out` or `hold_out_texts` pairs that training set with a test set.
3. An `evaluate_*` function fits one model, and returns its metrics on the test set.

Where a model abstains, a mean is used instead, so that it cannot win by skipping the hard cases.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recommender.engine.dataset import Dataset, ReviewColumns
from recommender.engine.protocols import Predictor, Ranker
from recommender.evaluation import metrics, text_splits
from recommender.evaluation.dataset import EvaluationData
from recommender.evaluation.holdout import Holdout, restrict_to_reviews
from recommender.evaluation.metrics import MetricValue, SplitMetrics
from reviewsite.numeric.config import ModelSpec
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray
from sentiment.engine.corpus import Corpus, RatingModel
from sentiment.engine.registry import DEFAULT_RATING_MODEL, RATING_MODELS

ITEM_MEAN_LABEL = "the item’s average"


@dataclass(frozen=True)
class TrainingSplit:
    """One training set for all three jobs, since rankers and predictors use inferred stars."""

    data: EvaluationData
    corpus: Corpus
    """The training reviews that have text."""
    default_rating_model: RatingModel
    """Fitted on `corpus`."""
    reviews: ReviewColumns
    """The training reviews, with stars that `default_rating_model` inferred."""
    dataset: Dataset

    @classmethod
    def fit(cls, data: EvaluationData, is_hidden: BoolArray) -> Self:
        """Fit the default rating model without the `is_hidden` reviews, and infer stars with it."""
        stated_reviews = data.reviews.take_rows(~is_hidden)
        documents = text_splits.filter_documents(data.load_documents(), stated_reviews)
        corpus = Corpus.from_documents(documents, data.dataset.items.scale.min_stars)
        corpus = replace(corpus, feature_weights=data.feature_weights)
        rating_model = RATING_MODELS[DEFAULT_RATING_MODEL].fit(corpus)
        inferred_stars = text_splits.align_with_reviews(
            rating_model.predict(corpus).stars, documents, stated_reviews
        )
        reviews = text_splits.fill_missing_stars(stated_reviews, inferred_stars)
        return cls(data, corpus, rating_model, reviews, restrict_to_reviews(data.dataset, reviews))

    def hold_out(self, is_test: BoolArray) -> Holdout:
        """`is_test` masks `data.reviews`, and must be a subset of the hidden reviews."""
        return Holdout(self.dataset, self.reviews, self.data.reviews.take_rows(is_test))

    def hold_out_texts(self, is_test: BoolArray) -> TextHoldout:
        """As `hold_out`, for the reviews in `is_test` that have both text and a label."""
        test_reviews = self.data.reviews.take_rows(is_test)
        documents = text_splits.filter_documents(self.data.load_documents(), test_reviews)
        documents = [document for document in documents if document.stars is not None]
        return TextHoldout(
            split=self,
            corpus=text_splits.build_test_corpus(documents, self.corpus),
            true_stars=np.array([document.stars for document in documents], float),
        )


@dataclass(frozen=True)
class TextHoldout:
    """A test set for the models that infer stars from text."""

    split: TrainingSplit
    corpus: Corpus
    """The test documents, without their stars."""
    true_stars: FloatArray

    def __len__(self) -> int:
        return len(self.corpus)

    def predict_global_mean(self) -> FloatArray:
        return np.full(len(self), MetricValue.from_mean(self.split.corpus.stars).value)


def evaluate_ranker(holdout: Holdout, spec: ModelSpec[Ranker]) -> SplitMetrics:
    """Return NDCG, recall and coverage of top-10 lists over the whole catalogue."""
    [lists] = holdout.rank_test_members(spec.fit(holdout.train_dataset))
    scores = {
        "NDCG": lists.compute_ndcg(),
        "Recall": lists.compute_recall(),
        "Coverage": lists.compute_coverage(),
    }
    return SplitMetrics(holdout.test_member_ids, scores)


def evaluate_predictor(holdout: Holdout, spec: ModelSpec[Predictor]) -> SplitMetrics:
    """Return RMSE, MAE and coverage. The item's mean replaces a missing prediction."""
    predictions = holdout.predict_ratings(spec.fit(holdout.train_dataset))
    test = holdout.test_reviews
    return _compute_errors(predictions, holdout.predict_item_means(), test.stars, test.member_ids)


def evaluate_item_mean(holdout: Holdout) -> SplitMetrics:
    """Return the metrics of `evaluate_predictor` for its fallback alone."""
    item_means = holdout.predict_item_means()
    test = holdout.test_reviews
    return _compute_errors(item_means, item_means, test.stars, test.member_ids)


def evaluate_rating_model(holdout: TextHoldout, name: str) -> SplitMetrics:
    """Return RMSE, MAE and coverage. The global mean replaces a missing prediction."""
    split = holdout.split
    is_default = name == DEFAULT_RATING_MODEL
    model = split.default_rating_model if is_default else RATING_MODELS[name].fit(split.corpus)
    predictions = model.predict(holdout.corpus).stars
    fallbacks = holdout.predict_global_mean()
    return _compute_errors(predictions, fallbacks, holdout.true_stars, holdout.corpus.member_ids)


def evaluate_global_mean(holdout: TextHoldout) -> SplitMetrics:
    """Return the metrics of `evaluate_rating_model` for its fallback alone."""
    means = holdout.predict_global_mean()
    return _compute_errors(means, means, holdout.true_stars, holdout.corpus.member_ids)


def _compute_errors(
    predictions: FloatArray, fallbacks: FloatArray, true_stars: FloatArray, member_ids: IntArray
) -> SplitMetrics:
    filled_predictions = np.where(np.isnan(predictions), fallbacks, predictions)
    scores = {
        "RMSE": metrics.compute_rmse(filled_predictions, true_stars),
        "MAE": metrics.compute_mae(filled_predictions, true_stars),
        "Coverage": metrics.compute_coverage(predictions),
    }
    return SplitMetrics(member_ids, scores)
