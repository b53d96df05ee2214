"""PREF with collaborative filtering (5.5): user k-NN on stated stars, inferred stars, and both."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from recommender.engine.dataset import ReviewColumns
from recommender.engine.fuzzy import RatingScale
from recommender.evaluation import splits, text_splits
from recommender.evaluation.aggregation import ABSTENTION_NOTE, MetricCollector, Pairing
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import EvaluationData, require_count
from recommender.evaluation.holdout import MAX_TEST_RATINGS, Holdout
from recommender.evaluation.metrics import SplitMetrics
from recommender.evaluation.pipeline import ITEM_MEAN_LABEL
from recommender.evaluation.progress import iterate_with_progress
from recommender.evaluation.rating_scales import FOUR_POINT, THREE_POINT, CoarseScale
from recommender.evaluation.results import Axis, ExperimentResult
from recommender.model_types import PREDICTOR
from reviewsite.catalogue.constants import MAX_STARS
from reviewsite.numeric.types import BoolArray, FloatArray
from sentiment.engine.corpus import Corpus, Document
from sentiment.engine.pref import PrefModel

DEFAULT_FOLD_COUNT = 5
THESIS_UNRATED_FRACTION = 0.23
"""Of the reviews behind Table 5.9: about 4,500 of 19,500."""

_KNN_SPECS = {
    "plain": PREDICTOR.get_spec("user-knn", "pearson=yes"),
    "damped": PREDICTOR.get_spec("user-knn", "pearson=yes full_overlap=50"),
}


class _Scenario(NamedTuple):
    key: str
    title: str
    is_stated: BoolArray
    """The reviews whose stated stars may be used for training."""


def run_experiment(data: EvaluationData, config: ExperimentConfig) -> ExperimentResult:
    """Cross-validate on the reviews that have text."""
    documents = data.load_documents()
    require_count(
        sum(document.stars is not None for document in documents),
        text_splits.MIN_RATED_DOCUMENTS,
        text_splits.RATED_DOCUMENTS_DESCRIPTION,
    )
    has_text = text_splits.align_with_reviews(np.ones(len(documents)), documents, data.reviews) > 0
    reviews = data.reviews.take_rows(has_text)
    is_rated = data.is_rated[has_text]
    fold_count = config.split_count or DEFAULT_FOLD_COUNT
    fold_indices = splits.assign_folds(len(is_rated), fold_count, config.create_rng())
    description = (
        "Errors in classes, per member, of user-knn with Pearson’s correlation, in "
        f"{fold_count} folds. Damped, it trusts members less who share under 50 items. "
        f"{ABSTENTION_NOTE}"
    )
    axis = Axis("Scale and correlation")
    steps = list(product((THREE_POINT, FOUR_POINT), range(fold_count)))
    tables = []
    for scenario in _get_scenarios(is_rated, config):
        collector = MetricCollector(
            scenario.key, scenario.title, description, axis, Pairing.MEMBER_BLOCKS_MACRO
        )
        for scale, fold_index in iterate_with_progress(scenario.title, steps, "folds"):
            stars = scale.quantise_stars(reviews.stars)
            is_hidden = is_rated & (fold_indices == fold_index)
            rng = config.create_rng(1, fold_index)
            is_test = splits.subsample_mask(is_hidden, MAX_TEST_RATINGS, rng)
            test = replace(reviews, stars=stars).take_rows(is_test)
            stated_stars = np.where(scenario.is_stated, stars, np.nan)
            train = replace(reviews, stars=stated_stars).take_rows(~is_hidden)
            for similarity, label, predictions in _predict_ratings(data, scale, train, test):
                split_metrics = SplitMetrics.from_predictions(
                    predictions / scale.spacing, test.stars / scale.spacing, test.member_ids
                )
                collector.add_split(label, split_metrics, f"{scale}, {similarity}")
        tables.append(collector.build_table())
    return ExperimentResult(tables)


def infer_stars(
    train_reviews: ReviewColumns, documents: Sequence[Document], scale: CoarseScale
) -> FloatArray:
    """Return PREF's leave-one-out stars for each of `train_reviews`.

    The dictionary counts only the documents whose stars `train_reviews` states.
    """
    document_stars = np.array([document.stars for document in documents], float)
    has_label = text_splits.align_with_reviews(document_stars, documents, train_reviews) > 0
    is_labelled = has_label & ~np.isnan(train_reviews.stars)
    labelled = text_splits.filter_documents(documents, train_reviews.take_rows(is_labelled))
    unlabelled = text_splits.filter_documents(documents, train_reviews.take_rows(~is_labelled))
    corpus = Corpus.from_documents(
        scale.quantise_documents(labelled) + text_splits.remove_stars(unlabelled), scale.min_stars
    )
    stars = PrefModel.fit(corpus).predict(corpus).stars
    return text_splits.align_with_reviews(stars, corpus.documents, train_reviews)


def _get_scenarios(is_rated: BoolArray, config: ExperimentConfig) -> Iterator[_Scenario]:
    """Yield the data as it is and, if it has fewer unrated reviews, as the thesis's was."""
    unrated_fraction = 1 - is_rated.mean()
    title = f"As given, with {unrated_fraction:.0%} of reviews unrated"
    yield _Scenario("as-given", title, is_rated)
    withheld_count = round((THESIS_UNRATED_FRACTION - unrated_fraction) * len(is_rated))
    if withheld_count > 0:
        title = f"With stars withheld until {THESIS_UNRATED_FRACTION:.0%} of reviews are unrated"
        is_withheld = splits.subsample_mask(is_rated, withheld_count, config.create_rng(0, 1))
        yield _Scenario("withheld", title, is_rated & ~is_withheld)


def _predict_ratings(
    data: EvaluationData, scale: CoarseScale, train: ReviewColumns, test: ReviewColumns
) -> Iterator[tuple[str, str, FloatArray]]:
    """Yield the similarity's name, the row label and the predicted stars of `test`."""
    inferred_stars = infer_stars(train, data.load_documents(), scale)
    items = replace(data.dataset.items, scale=RatingScale(scale.min_stars, MAX_STARS))
    dataset = replace(data.dataset, items=items)
    train_sets = {
        "stated": train,
        "inferred": replace(train, stars=np.where(np.isnan(train.stars), np.nan, inferred_stars)),
        "both": text_splits.fill_missing_stars(train, inferred_stars),
    }
    holdouts = {
        label: Holdout.from_reviews(dataset, reviews, test) for label, reviews in train_sets.items()
    }
    for similarity, spec in _KNN_SPECS.items():
        yield similarity, ITEM_MEAN_LABEL, holdouts["stated"].predict_item_means()
        for label, holdout in holdouts.items():
            yield similarity, label, holdout.predict_ratings(spec.fit(holdout.train_dataset))
