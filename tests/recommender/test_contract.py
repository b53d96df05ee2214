"""The contract of every ranker and predictor in the registry."""

import numpy as np
import pytest

from recommender.engine.registry import PREDICTOR_SPECS, RANKER_SPECS
from tests.factories import round_trip_model
from tests.recommender.factories import (
    build_dataset,
    build_interactions,
    build_query,
    build_two_cluster_dataset,
    explain_item,
    predict_rating,
    recommend_items,
    recommend_top_item,
)

# review-category-knn predicts from an item's neighbouring categories, so a cluster needs two.
PREDICTOR_DATASET = build_two_cluster_dataset(subcategories=True)

every_ranker = pytest.mark.parametrize("spec", RANKER_SPECS.values(), ids=list(RANKER_SPECS))
every_predictor = pytest.mark.parametrize(
    "spec", PREDICTOR_SPECS.values(), ids=list(PREDICTOR_SPECS)
)
every_personalised_ranker = pytest.mark.parametrize(
    "name", sorted(RANKER_SPECS.keys() - {"popular", "random"})
)
every_personalised_predictor = pytest.mark.parametrize(
    "name", sorted(PREDICTOR_SPECS.keys() - {"majority", "random"})
)


@every_personalised_ranker
def test_ranker_finds_the_planted_cluster(name):
    ranker = RANKER_SPECS[name].fit(build_two_cluster_dataset())
    assert recommend_top_item(ranker, {1: 5, 2: 5, 3: 5, 6: 1}) in (4, 5)


@every_personalised_ranker
def test_removing_the_cited_rating_lowers_the_score(name):
    ranker = RANKER_SPECS[name].fit(build_two_cluster_dataset())
    ratings = {1: 5, 2: 5, 6: 1}
    scores = recommend_items(ranker, ratings)
    cited_ids = {
        item_id: cited_id
        for item_id in scores
        if (cited_id := explain_item(ranker, ratings, item_id).item_id) is not None
    }
    assert cited_ids or name == "naive-bayes"  # it cites attributes
    for item_id, cited_id in cited_ids.items():
        ablated = {rated_id: stars for rated_id, stars in ratings.items() if rated_id != cited_id}
        assert ratings[cited_id] >= 4
        assert recommend_items(ranker, ablated).get(item_id, 0) < scores[item_id]


@every_personalised_ranker
def test_dislike_does_not_promote_similar_items(name):
    ranker = RANKER_SPECS[name].fit(build_two_cluster_dataset())
    scores_before = recommend_items(ranker, {})
    # For mar, the higher of two dislikes is above the member's mean, and so is a like.
    for dislikes in [{1: 2}] if name == "mar" else [{1: 2}, {1: 1, 2: 2}]:
        scores_after = recommend_items(ranker, dislikes)
        for item_id in (3, 4, 5):
            assert scores_after.get(item_id, 0) <= scores_before.get(item_id, 0)


@every_ranker
def test_ranker_scores_are_finite(spec):
    """Top-k selection drops NaN silently, so the other tests cannot detect it."""
    ranker = spec.fit(build_two_cluster_dataset())
    ratings_by_member = [{}, {1: 1}, {5: 5}, {1: 5, 2: 3, 6: 1, 7: np.nan}]
    scores = ranker.score(build_query(build_interactions(ratings_by_member, ranker.items)))
    assert scores.shape == (len(ratings_by_member), len(ranker.items))
    assert np.isfinite(scores).all()


@every_ranker
def test_reviewed_items_are_never_recommended(spec):
    ratings = {1: 5, 2: 1, 3: np.nan}
    ranker = spec.fit(build_two_cluster_dataset())
    assert not recommend_items(ranker, ratings).keys() & ratings.keys()


@every_ranker
def test_member_without_ratings_gets_no_personal_explanation(spec):
    ranker = spec.fit(build_two_cluster_dataset())
    for item_id in recommend_items(ranker, {}):
        assert not explain_item(ranker, {}, item_id).is_personal


@every_ranker
def test_rating_of_an_unknown_item_is_ignored(spec):
    ranker = spec.fit(build_two_cluster_dataset())
    assert recommend_items(ranker, {99: 5, 1: 5}) == recommend_items(ranker, {1: 5})


@every_ranker
@pytest.mark.parametrize(
    ("ratings_by_member", "item_count"), [([], 0), ([], 3), ([{1: 5}], 1), ([{1: 1}], 2)]
)
def test_ranker_fits_a_degenerate_dataset(spec, ratings_by_member, item_count):
    ranker = round_trip_model(spec.fit(build_dataset(ratings_by_member, item_count)))
    assert recommend_items(ranker, {1: 5}).keys() <= set(range(2, item_count + 1))


@every_ranker
def test_serialisation_preserves_scores_and_explanations(spec):
    ranker = spec.fit(build_two_cluster_dataset())
    loaded = round_trip_model(ranker)
    ratings = {1: 5, 7: 4}
    scores = recommend_items(ranker, ratings)
    assert recommend_items(loaded, ratings) == scores
    for item_id in scores:
        assert explain_item(loaded, ratings, item_id) == explain_item(ranker, ratings, item_id)


@every_predictor
def test_prediction_is_on_the_scale_and_survives_serialisation(spec):
    predictor = spec.fit(PREDICTOR_DATASET)
    ratings = {1: 5, 2: 5, 7: 1}
    stars = predict_rating(predictor, ratings, 3)
    assert 1 <= stars <= 5
    assert predict_rating(round_trip_model(predictor), ratings, 3) == pytest.approx(stars)


@every_predictor
def test_predictor_fitted_without_ratings_returns_nan(spec):
    predictor = round_trip_model(spec.fit(build_dataset([], 2)))
    assert np.isnan(predict_rating(predictor, {}, 1))


@every_personalised_predictor
def test_predictor_finds_the_planted_cluster(name):
    predictor = PREDICTOR_SPECS[name].fit(PREDICTOR_DATASET)
    ratings = {1: 5, 2: 5, 6: 1, 7: 1}
    assert predict_rating(predictor, ratings, 3) > predict_rating(predictor, ratings, 8) + 0.5
