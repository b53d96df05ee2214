"""A browser may not cache a member's stars, and may cache a form that holds a draft."""

import pytest

from tests.factories import create_item, create_review


@pytest.fixture(autouse=True)
def _items(movie_catalogue):
    for title in ("Fargo", "Heat"):
        create_review(create_item(movie_catalogue, title), 5)


@pytest.mark.parametrize(
    "url",
    ["/", "/movies/", "/movies/fargo/", "/welcome/rate/", "/propose/movies/", "/no/such/page/"],
)
def test_page_with_rating_controls_is_never_cached(client, member, url):
    assert "no-store" in client.get(url)["Cache-Control"]


@pytest.mark.parametrize("url", ["/movies/fargo/review/", "/propose/movies/?q=Hero"])
def test_page_with_a_draft_form_is_cacheable_despite_its_cards(client, member, url):
    response = client.get(url)
    assert 'role="toolbar"' in response.text
    assert "Cache-Control" not in response


@pytest.mark.parametrize("url", ["/settings/delete/", "/search/suggest/?q=fargo"])
def test_page_without_rating_controls_is_cacheable(client, member, url):
    assert "Cache-Control" not in client.get(url)


@pytest.mark.parametrize("url", ["/", "/movies/", "/movies/fargo/"])
def test_visitor_page_is_cacheable(client, url):
    assert "Cache-Control" not in client.get(url)
