"""The admin's read-only views of the dictionary, features, rules and recommendations."""

import numpy as np
import pytest

from recommender.services.training import train_catalogue
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review, create_two_genre_ratings


def test_dictionary_shows_counts_and_a_class_balanced_orientation(attraction_catalogue, curator):
    item = create_item(attraction_catalogue, "Petra")
    for stars, text in [(5, "A long walk."), *[(5, "A great view.")] * 3, (1, "A long queue.")]:
        create_review(item, stars, text)
    analyse_pending_reviews()
    url = "/admin/inside/dictionary/?catalogue=attractions"
    [chart] = curator.get(f"{url}&q=LON").context["charts"]
    assert chart.entry.word == "long"
    assert [bar.count for bar in chart.count_bars] == [1, 0, 0, 0, 1]
    assert chart.entry.orientation == pytest.approx((1 * 1 + 5 / 4) / (1 + 1 / 4))
    extremes = curator.get(url).context["extremes"]
    assert (extremes["Warmest"][0].word, extremes["Coldest"][0].word) == ("great", "long")


def test_features_are_listed_with_praise_and_criticism_counts(movie_catalogue, curator):
    for title, text in (("Fargo", "The music is great."), ("Heat", "The music is awful.")):
        create_review(create_item(movie_catalogue, title), 3, text)
    analyse_pending_reviews()
    [(feature, rule)] = curator.get("/admin/inside/features/").context["rows"]
    assert (feature.name, feature.praise, feature.criticism, rule) == ("music", 1, 1, None)


def test_item_rules_show_support_confidence_and_correlation(movie_catalogue, curator):
    create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    response = curator.get("/admin/inside/rules/?q=western+1")
    rows = response.context["rows"]
    likes_body = [1] * 6 + [0] * 10
    likes_head = [1] * 4 + [0] * 2 + [1] * 2 + [0] * 8
    assert sorted(row.head_name for row in rows) == ["Western 2", "Western 3", "Western 4"]
    assert rows[0].support_percent == pytest.approx(100 * 4 / 16)
    assert rows[0].confidence_percent == pytest.approx(100 * 4 / 6)
    assert rows[0].correlation == pytest.approx(np.corrcoef(likes_body, likes_head)[0, 1])
    assert "<td>25.00%</td>" in response.text


def test_category_rules_have_categories_as_heads(movie_catalogue, curator):
    genres = ("Noir", "Caper", "Musical")
    items = {genre: create_item(movie_catalogue, genre, [genre]) for genre in genres}
    for liked_genres in (["Noir", "Caper"], ["Noir"], ["Musical"], ["Musical"]):
        rater = create_member()
        for genre in liked_genres:
            create_review(items[genre], 5, member=rater)
    train_catalogue(movie_catalogue)
    category_id = movie_catalogue.categories.get(name="Noir").id
    [row] = curator.get(f"/admin/inside/rules/?category={category_id}").context["rows"]
    assert (row.head_name, row.support_percent, row.confidence_percent) == ("Caper", 25, 50)


def test_staff_see_the_same_recommendations_as_the_member(movie_catalogue, curator, client, member):
    create_review(create_two_genre_ratings(movie_catalogue)["Musical 1"], 5, member=member)
    train_catalogue(movie_catalogue)
    rows = curator.get("/admin/inside/suggestions/?q=Reader").context["rows"]
    cards = client.get("/for-you/movies/").context["cards"]
    assert [(row.recommendation.item, row.recommendation.explanation_text) for row in rows] == [
        (card.item, card.explanation_text) for card in cards
    ]
    assert "Nobody has that name" in curator.get("/admin/inside/suggestions/?q=x").text
