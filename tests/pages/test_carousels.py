"""The carousels of recommendations that every page has."""

import re

import pytest

from recommender.services.training import train_catalogue
from reviewsite.catalogue.models import Item
from tests.factories import create_item, create_review, create_two_genre_ratings
from tests.pages.parsing import get_card_titles

PUBLIC_URLS = [
    "/",
    "/movies/",
    "/attractions/",
    "/movies/western-1/",
    "/search/?q=western",
    "/accounts/login/",
    "/accounts/signup/",
    "/accounts/password/reset/",
    "/no/such/page/",
]


@pytest.fixture
def items(movie_catalogue, attraction_catalogue):
    items = create_two_genre_ratings(movie_catalogue)
    for index in range(30):  # enough to fill a browse page and leave some to recommend
        for catalogue in (movie_catalogue, attraction_catalogue):
            create_review(create_item(catalogue, f"Filler {index}"), 4)
    train_catalogue(movie_catalogue)
    return items


def fetch_carousels(client, url):
    return client.get(url).context["carousels"]


@pytest.mark.parametrize("url", PUBLIC_URLS)
def test_every_public_page_has_carousels_labelled_as_not_personal(items, client, url):
    html = client.get(url).text
    assert 'class="shelf"' in html
    assert "Not personal yet" in html or "like those you looked at" in html
    assert "for you</h2>" not in html


def test_page_that_lists_a_whole_catalogue_recommends_from_another(
    movie_catalogue, attraction_catalogue, client
):
    create_review(create_item(movie_catalogue, "Fargo"), 5)
    create_review(create_item(attraction_catalogue, "Petra"), 5)
    [carousel] = fetch_carousels(client, "/movies/")
    assert get_card_titles(carousel.cards) == ["Petra"]


def test_rating_changes_the_next_page_without_retraining(items, client, member):
    assert fetch_carousels(client, "/")[0].title == "Popular films"
    client.post("/movies/musical-1/rate/", {"stars": "5"})
    carousel = fetch_carousels(client, "/")[0]
    assert carousel.title == "Films for you"
    assert set(get_card_titles(carousel.cards[:3])) == {"Musical 2", "Musical 3", "Musical 4"}
    assert "Musical 1" in carousel.cards[0].explanation_text


def test_carousel_is_not_labelled_personal_after_only_a_low_rating(items, client, member):
    create_review(items["Musical 1"], 1, member=member)
    assert fetch_carousels(client, "/")[0].title == "Popular films"


@pytest.mark.parametrize("url", ["/", "/movies/", "/movies/western-2/", "/search/?q=western"])
def test_no_item_appears_twice_on_a_page(items, client, member, url):
    create_review(items["Western 1"], 5, member=member)
    item_ids = re.findall(r'id="item-(\d+)"', client.get(url).text)
    assert len(item_ids) == len(set(item_ids)) > 0


def test_unpublished_item_appears_on_no_page(items, client):
    Item.objects.filter(title="Western 1").update(is_published=False)
    assert client.get("/movies/western-1/").status_code == 404
    for url in ("/", "/movies/", "/search/?q=western", "/api/v1/items/?q=western"):
        assert "Western 1" not in client.get(url).text


@pytest.mark.parametrize("url", ["/", "/movies/", "/attractions/", "/search/", "/healthz"])
def test_empty_site_responds(db, client, url):
    assert client.get(url).status_code == 200
