import pytest

from recommender.engine.explanation import ExplanationType
from recommender.recommendations import RecommendationRequest, Recommender
from recommender.services.training import train_catalogue
from recommender.tasks import run_training_stages
from tests.factories import create_item, create_member, create_review, create_two_genre_ratings
from tests.staff.client import select_model


def recommend_by_title(catalogue, member, count):
    recommendations = Recommender(catalogue, member).recommend(RecommendationRequest(count))
    return {recommendation.item.title: recommendation for recommendation in recommendations}


def test_default_ranker_backfills_the_selected_one(movie_catalogue, member, admin_client):
    items = create_two_genre_ratings(movie_catalogue)
    select_model(admin_client, "recommend", "far")
    create_review(items["Western 1"], 5, member=member)
    run_training_stages()
    recommendations = list(recommend_by_title(movie_catalogue, member, 6).values())
    is_from_selected = [recommendation.score > 1 for recommendation in recommendations]
    assert is_from_selected == [True] * 3 + [False] * 3
    expected_text = "Because you liked Western 1: 57% of its fans like this"
    assert recommendations[0].explanation_text == expected_text


def test_explanation_that_became_false_after_training_is_replaced(movie_catalogue):
    items = create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    create_review(items["Western new"], 1)
    recommendations = recommend_by_title(movie_catalogue, None, 10)
    assert recommendations["Musical new"].explanation_text == "Nobody has reviewed it yet"
    assert recommendations["Western new"].explanation_text == "Something different"


@pytest.mark.parametrize("model_name", ["blend", "farams", "asarm", "clare"])
def test_quoted_confidence_counts_actual_members_with_any_ranker(
    movie_catalogue, member, model_name
):
    """The items share no label or title word, so only co-ratings can explain a recommendation."""
    titles = ["Fargo", "Heat", "Alien", "Grease", "Cabaret"]
    items = {title: create_item(movie_catalogue, title) for title in titles}
    histories = [
        *[{"Fargo": 5, "Heat": 5}] * 3,
        {"Fargo": 4, "Heat": 4},  # Partial likes, which fuzzy confidence would discount.
        {"Fargo": 5, "Heat": 3},
        {"Fargo": 5, "Alien": 5},  # Not a rater of Heat, whom ASARM's confidence would ignore.
        *[{"Grease": 5, "Cabaret": 5}] * 6,
        {"Grease": 5, "Heat": 1},
    ]
    for history in histories:
        rater = create_member()
        for title, stars in history.items():
            create_review(items[title], stars, member=rater)
    movie_catalogue.model_selections.create(job="recommend", model=model_name)
    train_catalogue(movie_catalogue)
    create_review(items["Fargo"], 5, member=member)

    recommendation = recommend_by_title(movie_catalogue, member, 4)["Heat"]
    assert recommendation.explanation.type is ExplanationType.LIKED_ITEM
    assert recommendation.explanation.confidence == pytest.approx(4 / 6)
    assert recommendation.explanation_text == "Because you liked Fargo: 67% of its fans like this"
