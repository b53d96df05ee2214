"""Every model at each of the site's three jobs, cross-validated with `pipeline`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from recommender.descriptions import JOB_TITLES
from recommender.evaluation import pipeline, splits, text_splits
from recommender.evaluation.aggregation import MetricCollector
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import MIN_TEST_MEMBERS, EvaluationData, describe_shortage
from recommender.evaluation.holdout import MAX_TEST_MEMBERS, MAX_TEST_RATINGS
from recommender.evaluation.metrics import SplitMetrics
from recommender.evaluation.pipeline import TrainingSplit
from recommender.evaluation.progress import iterate_with_progress
from recommender.evaluation.results import ExperimentResult
from recommender.model_types import PREDICTOR, RANKER, ModelType
from reviewsite.core.exceptions import InputError
from reviewsite.core.progress import create_progress_bar
from reviewsite.numeric.config import ModelSpec
from reviewsite.numeric.types import BoolArray
from reviewsite.snapshots.selections import SelectedModel
from sentiment.engine.registry import RATING_MODELS
from sentiment.inference import ANALYSIS_JOB

DEFAULT_SPLIT_COUNT = 3
SMALL_SITE_SPLIT_COUNT = 10
"""A small site's splits are quick, and its estimates need more of them."""
SMALL_SITE_MAX_REVIEWS = 10_000
MIN_RATING_COUNT = 300

_MIN_RATING_FOLD_COUNT = 10
_JOB_DESCRIPTIONS = {
    RANKER.job: (
        "Is a member’s hidden last like (or without dates, any like) in their list of ten? Recall "
        "is how often, and NDCG also rewards a high place. Coverage is the share of the places "
        "that the model fills."
    ),
    PREDICTOR.job: (
        "How far off, in stars, is it on hidden ratings? RMSE punishes large errors more than MAE. "
        "Coverage is the share that it has a basis for; the item’s average answers the rest."
    ),
    ANALYSIS_JOB: (
        "How far off, in stars, is it on hidden reviews’ words? Coverage is the share that it has "
        "a basis for; the average of all answers the rest."
    ),
}

type _LabelledMetrics = Iterator[tuple[str, SplitMetrics]]


class _TestMasks(NamedTuple):
    is_test_like: BoolArray
    is_test_rating: BoolArray


def run_experiment(data: EvaluationData, config: ExperimentConfig) -> ExperimentResult:
    """Return a table for each job that has enough data, and a note for each other job."""
    reviews = data.reviews
    is_small_site = len(reviews.member_ids) <= SMALL_SITE_MAX_REVIEWS
    default_split_count = SMALL_SITE_SPLIT_COUNT if is_small_site else DEFAULT_SPLIT_COUNT
    split_count = config.split_count or default_split_count
    last_likes = splits.find_last_likes(
        reviews.member_ids, data.is_liked, reviews.days, config.create_rng()
    )
    shortages = _describe_shortages(data, int(last_likes.is_last_like.sum()))
    notes = list(shortages.values())
    collectors = {
        job: MetricCollector(job, title, f"{_JOB_DESCRIPTIONS[job]} In {split_count} splits.")
        for job, title in JOB_TITLES.items()
        if job not in shortages
    }
    if not collectors:
        raise InputError(" ".join(["There is too little to compare models on.", *notes]))
    evaluators = {
        RANKER.job: _evaluate_rankers,
        PREDICTOR.job: _evaluate_predictors,
        ANALYSIS_JOB: _evaluate_rating_models,
    }
    for index, masks in enumerate(_draw_test_masks(data, last_likes, config, split_count)):
        split_label = f"Split {index + 1} of {split_count}"
        is_hidden = last_likes.get_hidden_mask(masks.is_test_like, reviews.member_ids)
        with create_progress_bar(f"{split_label}: inferring stars", 1, "models") as progress_bar:
            split = TrainingSplit.fit(data, is_hidden | masks.is_test_rating)
            progress_bar.update()
        for job, collector in collectors.items():
            progress_label = f"{split_label}: {collector.title.lower()}"
            for model_label, split_metrics in evaluators[job](split, masks, progress_label):
                collector.add_split(model_label, split_metrics)
    tables = [collector.build_table().sort_best_first() for collector in collectors.values()]
    return ExperimentResult(tables, notes)


def _draw_test_masks(
    data: EvaluationData, last_likes: splits.LastLikes, config: ExperimentConfig, split_count: int
) -> Iterator[_TestMasks]:
    """Yield, for each split, one fold of the last likes and a tenth of other members' ratings."""
    member_ids = data.reviews.member_ids
    rng = config.create_rng(0, 1)
    like_folds = np.full(len(member_ids), -1)
    like_count = int(last_likes.is_last_like.sum())
    like_folds[last_likes.is_last_like] = splits.assign_folds(like_count, split_count, rng)
    rating_folds = np.full(len(member_ids), -1)
    rating_folds[data.is_rated] = splits.assign_folds(
        int(data.is_rated.sum()), max(split_count, _MIN_RATING_FOLD_COUNT), rng
    )
    for fold in range(split_count):
        is_test_like = splits.subsample_mask(like_folds == fold, MAX_TEST_MEMBERS, rng)
        is_eligible = (rating_folds == fold) & ~np.isin(member_ids, member_ids[is_test_like])
        yield _TestMasks(is_test_like, splits.subsample_mask(is_eligible, MAX_TEST_RATINGS, rng))


def _describe_shortages(data: EvaluationData, last_like_count: int) -> dict[str, str]:
    """Return a sentence for each job that has too little data."""
    rated_document_count = sum(document.stars is not None for document in data.load_documents())
    shortages = {
        RANKER.job: describe_shortage(
            last_like_count, MIN_TEST_MEMBERS, "members with a like and an earlier review"
        ),
        PREDICTOR.job: describe_shortage(int(data.is_rated.sum()), MIN_RATING_COUNT, "ratings"),
        ANALYSIS_JOB: describe_shortage(
            rated_document_count,
            text_splits.MIN_RATED_DOCUMENTS,
            text_splits.RATED_DOCUMENTS_DESCRIPTION,
        ),
    }
    return {job: f"“{JOB_TITLES[job]}” {text}" for job, text in shortages.items() if text}


def _iterate_specs(
    data: EvaluationData, model_type: ModelType[Any], progress_label: str
) -> Iterator[tuple[str, ModelSpec[Any]]]:
    """Yield every model with its default config, and staff's selection if it has options."""
    models = [SelectedModel(model_type.job, name) for name in model_type.specs]
    if (selected := data.selected_models.get(model_type.job)) and selected not in models:
        models.append(selected)
    for model in iterate_with_progress(progress_label, models):
        yield model.label, model_type.get_spec(model.name, model.options)


def _evaluate_rankers(
    split: TrainingSplit, masks: _TestMasks, progress_label: str
) -> _LabelledMetrics:
    holdout = split.hold_out(masks.is_test_like)
    for label, spec in _iterate_specs(split.data, RANKER, progress_label):
        yield label, pipeline.evaluate_ranker(holdout, spec)


def _evaluate_predictors(
    split: TrainingSplit, masks: _TestMasks, progress_label: str
) -> _LabelledMetrics:
    holdout = split.hold_out(masks.is_test_rating)
    for label, spec in _iterate_specs(split.data, PREDICTOR, progress_label):
        yield label, pipeline.evaluate_predictor(holdout, spec)
    yield pipeline.ITEM_MEAN_LABEL, pipeline.evaluate_item_mean(holdout)


def _evaluate_rating_models(
    split: TrainingSplit, masks: _TestMasks, progress_label: str
) -> _LabelledMetrics:
    holdout = split.hold_out_texts(masks.is_test_rating)
    for name in iterate_with_progress(progress_label, RATING_MODELS):
        yield name, pipeline.evaluate_rating_model(holdout, name)
