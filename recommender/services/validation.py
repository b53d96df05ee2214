"""Validation: the serving models and simple baselines, measured on one holdout for each job.

It uses the pipeline of the `compare` experiment, with fewer models and no repeats. That takes
longer than a training run, so the worker validates only after a run that staff requested, or when
the data version has changed by `REVALIDATION_PERCENT`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.utils import timezone

from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.evaluation import pipeline
from recommender.evaluation.dataset import EvaluationData
from recommender.evaluation.holdout import (
    MAX_TEST_MEMBERS,
    MAX_TEST_RATINGS,
    draw_last_likes,
    draw_random_ratings,
)
from recommender.evaluation.loaders import load_evaluation_data
from recommender.model_types import PREDICTOR, RANKER, ModelType
from recommender.models import TrainingState
from reviewsite.catalogue.models import Catalogue
from reviewsite.numeric.config import ModelSpec
from reviewsite.snapshots.selections import SelectedModel
from reviewsite.snapshots.selectors import get_last_successful_run
from sentiment.engine.registry import DEFAULT_RATING_MODEL
from sentiment.inference import ANALYSIS_JOB

MIN_TEST_CASES = 20
REVALIDATION_PERCENT = 20


@dataclass(frozen=True)
class ValidationResult:
    job: str
    test_case_count: int
    scores: Mapping[str, float]
    """NDCG@10 for rankers and RMSE for other models, by model label, in display order."""

    def to_json(self) -> dict[str, Any]:
        """Return an element of `TrainingState.validation_results`. The keys are a stored format.

        The scores are a list of pairs, because PostgreSQL does not keep the order of keys.
        """
        scores = [[label, score] for label, score in self.scores.items()]
        return {"job": self.job, "trials": self.test_case_count, "scores": scores}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            job=stored["job"], test_case_count=stored["trials"], scores=dict(stored["scores"])
        )


def validate_if_due(catalogue: Catalogue) -> None:
    state = TrainingState.get_or_default(catalogue)
    run = get_last_successful_run(catalogue)
    if run is None or state.requested_at:
        return
    version_delta = abs(run.data_version - state.validated_data_version)
    if 100 * version_delta > REVALIDATION_PERCENT * state.validated_data_version:
        results = validate_models(load_evaluation_data(catalogue))
        TrainingState.upsert(
            catalogue,
            validation_results=[result.to_json() for result in results],
            validated_at=timezone.now(),
            validated_data_version=run.data_version,
        )


def validate_models(data: EvaluationData) -> list[ValidationResult]:
    """Return a result for each job that has at least `MIN_TEST_CASES` test cases."""
    return [*_validate_rankers(data), *_validate_rating_estimates(data)]


def _validate_rankers(data: EvaluationData) -> Iterator[ValidationResult]:
    masks = draw_last_likes(data.reviews, data.dataset.items.scale, MAX_TEST_MEMBERS)
    if masks.is_test.sum() < MIN_TEST_CASES:
        return
    holdout = pipeline.TrainingSplit.fit(data, masks.is_hidden).hold_out(masks.is_test)
    scores = {
        label: pipeline.evaluate_ranker(holdout, spec).scores["NDCG"].value
        for label, spec in _get_specs(data, RANKER, ["popular", "random"]).items()
    }
    yield ValidationResult(RANKER.job, len(holdout), scores)


def _validate_rating_estimates(data: EvaluationData) -> Iterator[ValidationResult]:
    """Validate the predictors and the default model of stars from text, on the same ratings."""
    is_test = draw_random_ratings(data.reviews, MAX_TEST_RATINGS)
    if is_test.sum() < MIN_TEST_CASES:
        return
    split = pipeline.TrainingSplit.fit(data, is_hidden=is_test)
    holdout = split.hold_out(is_test)
    scores = {
        label: pipeline.evaluate_predictor(holdout, spec).scores["RMSE"].value
        for label, spec in _get_specs(data, PREDICTOR, ["majority"]).items()
    }
    scores[pipeline.ITEM_MEAN_LABEL] = pipeline.evaluate_item_mean(holdout).scores["RMSE"].value
    yield ValidationResult(PREDICTOR.job, len(holdout), scores)

    text_holdout = split.hold_out_texts(is_test)
    if len(text_holdout) >= MIN_TEST_CASES:
        model_metrics = pipeline.evaluate_rating_model(text_holdout, DEFAULT_RATING_MODEL)
        scores = {
            DEFAULT_RATING_MODEL: model_metrics.scores["RMSE"].value,
            "the average of all": pipeline.evaluate_global_mean(text_holdout).scores["RMSE"].value,
        }
        yield ValidationResult(ANALYSIS_JOB, len(text_holdout), scores)


def _get_specs(
    data: EvaluationData, model_type: ModelType[Any], baseline_names: list[str]
) -> dict[str, ModelSpec[Any]]:
    """Return the selected model, the default and the baselines, by label."""
    job = model_type.job
    models = [data.selected_models[job]] if job in data.selected_models else []
    models += [SelectedModel(job, name) for name in (DEFAULT_MODEL_NAME, *baseline_names)]
    return {model.label: model_type.get_spec(model.name, model.options) for model in models}
