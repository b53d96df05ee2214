"""Error pages, the empty site and the theme switch."""

import pytest
from django.test import Client

from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import parse_html

pytestmark = pytest.mark.django_db


def test_empty_site_shows_setup_steps_only_to_its_owner(client):
    assert "Make the first account" in client.get("/").text
    owner = create_member(is_staff=True)
    assert "import_data" not in client.get("/").text
    client.force_login(owner)
    assert "import_data" in client.get("/").text


def test_csrf_failure_uses_the_site_layout():
    response = Client(enforce_csrf_checks=True).post("/settings/theme/")
    assert response.status_code == 403
    assert parse_html(response).find(".//a[@class='brand']") is not None


def test_csrf_failure_keeps_the_unsent_text_cacheable(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    create_review(create_item(movie_catalogue, "Heat"), 5)
    client = Client(enforce_csrf_checks=True)
    client.force_login(create_member())
    review_url = f"{item.get_absolute_url()}review/"
    assert "no-store" in client.post(review_url).headers["Cache-Control"]
    response = client.post(review_url, {"text": "A superb film."})
    assert parse_html(response).find(".//textarea").text == "A superb film."
    assert "Cache-Control" not in response.headers


def test_server_error_page_makes_no_query(django_assert_num_queries, monkeypatch):
    monkeypatch.setattr("reviewsite.pages.views.home.CardLoader", None)
    with django_assert_num_queries(0):
        response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert parse_html(response).find(".//h1") is not None
    assert "NoneType" not in response.text


def test_theme_persists_until_an_unknown_value_resets_it(client):
    themes = []
    for submitted_theme in ("dark", '"><b>'):
        client.post("/settings/theme/", {"theme": submitted_theme})
        themes.append(parse_html(client.get("/")).get("data-theme"))
    assert themes == ["dark", None]
