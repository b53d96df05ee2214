"""An item's page: its review list, histogram, structured data and cover."""

import json

import pytest

from reviewsite.catalogue.models import Item
from reviewsite.pages.covers.renderer import render_cover_svg
from reviewsite.reviews.services.feedback import set_helpful_vote
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import get_counts_by_label, parse_html

TEXT_BY_STARS = {
    5: "The music is great.",
    3.8: "The plot is fine.",
    1: "The music is dull.",
    None: "Snow.",
}


@pytest.fixture
def item(movie_catalogue):
    item = create_item(
        movie_catalogue, "Fargo", fields={"imdb_id": "116282"}, director=["Joel Coen"]
    )
    reviews = {stars: create_review(item, stars, text) for stars, text in TEXT_BY_STARS.items()}
    set_helpful_vote(create_member(), reviews[3.8], True)
    create_review(item, 4)
    analyse_pending_reviews()
    return item


@pytest.mark.parametrize(
    ("query_string", "expected_stars"),
    [
        ("", [3.8, None, 1, 5]),
        ("sort=x&stars=9&feature=x", [3.8, None, 1, 5]),
        ("sort=newest", [None, 1, 3.8, 5]),
        ("sort=highest", [5, 3.8, 1, None]),
        ("sort=lowest&feature=music", [1, 5]),
        ("stars=4", [3.8]),
        ("stars=4&feature=music", []),
    ],
)
def test_reviews_are_sorted_and_filtered(item, client, query_string, expected_stars):
    presenters = client.get(f"/movies/fargo/?{query_string}").context["review_presenters"]
    assert [presenter.review.stars for presenter in presenters] == expected_stars


def test_histogram_counts_each_stated_rating_at_its_nearest_step(item, client):
    def get_nonzero_counts():
        bars = client.get("/movies/fargo/").context["list_state"].build_histogram()
        assert len(bars) == 10
        return get_counts_by_label(bar for bar in bars if bar.count)

    assert get_nonzero_counts() == {"1 star": 1, "4 stars": 2, "5 stars": 1}
    create_review(item, 0.5)
    assert get_nonzero_counts()["0.5 stars"] == 1


def test_movie_has_json_ld_open_graph_and_an_imdb_link(item, client):
    root = parse_html(client.get("/movies/fargo/"))
    json_ld = json.loads(root.find(".//script[@type='application/ld+json']").text)
    assert json_ld["@type"] == "Movie"
    assert json_ld["director"][0]["name"] == "Joel Coen"
    assert json_ld["aggregateRating"]["ratingValue"] == (5 + 3.8 + 1 + 4) / 4
    open_graph = {meta.get("property"): meta.get("content") for meta in root.iter("meta")}
    assert open_graph["og:title"] == "Fargo"
    assert open_graph["og:url"] == "http://testserver/movies/fargo/"
    assert root.find(".//a[@href='https://www.imdb.com/title/tt0116282/']") is not None


def test_attraction_links_to_a_map_by_coordinates_or_else_by_city(attraction_catalogue, client):
    coordinates = {"latitude": 51.5, "longitude": 0}
    create_item(attraction_catalogue, "Greenwich", fields=coordinates, city=["London"])
    html = client.get("/attractions/greenwich/").text
    assert "openstreetmap.org/?mlat=51.5&amp;mlon=0" in html
    assert '"TouristAttraction"' in html
    assert "aggregateRating" not in html
    Item.objects.update(latitude=None)
    assert "search?query=Greenwich%2C+London" in client.get("/attractions/greenwich/").text


def test_generated_cover_is_deterministic_and_differs_by_title(movie_catalogue, client):
    def fetch_covers():
        render_cover_svg.cache_clear()
        return [card.cover_svg for card in client.get("/movies/").context["cards"]]

    for title in ("Fargo", "Heat"):
        create_item(movie_catalogue, title, ["Crime"])
    fargo_cover, heat_cover = fetch_covers()
    assert fetch_covers() == [fargo_cover, heat_cover]
    assert fargo_cover != heat_cover
