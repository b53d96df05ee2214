from dataclasses import replace

import numpy as np
import pytest

from recommender.evaluation import pipeline
from recommender.evaluation.holdout import (
    draw_random_ratings,
    hold_out_last_likes,
    hold_out_ratings,
)
from recommender.model_types import PREDICTOR, RANKER
from recommender.services.validation import ValidationResult, validate_models
from tests.recommender.factories import build_dataset


@pytest.fixture
def dataset():
    """Thirty members dislike item 1 and like item 2. Five others rate only item 3."""
    return build_dataset([{1: 2, 2: 5}] * 30 + [{3: 5}] * 5, 3)


def test_held_out_likes_are_removed_from_training(dataset):
    holdout = hold_out_last_likes(dataset, max_member_count=10)
    assert holdout.train_dataset.stars.nnz == dataset.stars.nnz - len(holdout) == 55
    assert set(holdout.test_reviews.item_ids) == {2}
    assert pipeline.evaluate_ranker(holdout, RANKER.get_spec("popular")).scores["NDCG"].value == 1


def test_held_out_ratings_are_removed_from_training(dataset):
    holdout = hold_out_ratings(dataset)
    assert holdout.train_dataset.stars.nnz == dataset.stars.nnz - len(holdout) < dataset.stars.nnz
    scores = pipeline.evaluate_predictor(holdout, PREDICTOR.get_spec("majority")).scores
    dislike_fraction = (holdout.test_reviews.stars == 2).mean()
    assert scores["RMSE"].value == pytest.approx(3 * dislike_fraction**0.5)


def test_item_mean_replaces_missing_predictions(dataset):
    holdout = hold_out_ratings(dataset)
    abstaining_spec = PREDICTOR.get_spec("category-mean")  # The dataset has no categories.
    scores = pipeline.evaluate_predictor(holdout, abstaining_spec).scores
    assert scores["Coverage"].value == 0
    assert scores["RMSE"].value == pipeline.evaluate_item_mean(holdout).scores["RMSE"].value > 0


@pytest.mark.django_db
def test_validation_measures_every_job_against_its_baselines(evaluation_data):
    results = {result.job: result for result in validate_models(evaluation_data)}
    assert list(results["recommend"].scores) == ["blend", "popular", "random"]
    assert list(results["predict"].scores) == ["blend", "majority", "the item’s average"]
    assert list(results["analyse"].scores) == ["blend", "the average of all"]

    reviews = evaluation_data.reviews
    is_test = draw_random_ratings(reviews)
    errors = reviews.stars[is_test] - np.nanmean(reviews.stars[~is_test])
    assert results["predict"].test_case_count == results["analyse"].test_case_count == len(errors)
    text_scores = results["analyse"].scores
    assert text_scores["the average of all"] == pytest.approx(np.mean(errors**2) ** 0.5)
    assert text_scores["blend"] < text_scores["the average of all"]


@pytest.mark.django_db
def test_validation_skips_a_job_with_too_few_test_cases(evaluation_data):
    results = validate_models(replace(evaluation_data, load_documents=tuple))
    assert [result.job for result in results] == ["recommend", "predict"]


def test_stored_form_of_a_validation_result():
    stored = {"job": "predict", "trials": 25, "scores": [["blend", 0.8], ["majority", 1.2]]}
    result = ValidationResult("predict", 25, {"blend": 0.8, "majority": 1.2})
    assert result.to_json() == stored
    assert ValidationResult.from_json(stored) == result
