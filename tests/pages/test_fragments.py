"""Memoised fragments, and the fixture that detects undefined template variables."""

import pytest
from django.test import Client

from recommender.services.training import train_catalogue
from reviewsite.catalogue.models import Item
from reviewsite.pages import markdown
from reviewsite.pages.fragments import render_cached_fragment, render_fragment
from reviewsite.pages.presenters import card_fragments
from reviewsite.pages.templatetags import page_tags
from tests.factories import create_item, create_member
from tests.pages.parsing import HOSTILE_TEXT, parse_html
from tests.pages.sample_site import SampleSite


def test_cached_fragment_equals_an_uncached_render_for_each_value():
    for stars in (1, 3.8, 1, 5):
        expected = render_fragment("partials/star_rating.html", stars=stars)
        assert render_cached_fragment("partials/star_rating.html", stars=stars) == expected


@pytest.mark.parametrize("is_signed_in", [True, False])
def test_every_cached_fragment_equals_an_uncached_render(
    movie_catalogue, client, member, monkeypatch, is_signed_in
):
    """This fails if a template filters or compares a slot, since it would see a placeholder."""
    template_names = set()

    def render_and_compare(template_name, slots=None, /, **values):
        html = render_cached_fragment(template_name, slots, **values)
        assert html == render_fragment(template_name, **(slots or {}), **values)
        template_names.add(template_name)
        return html

    for module in (card_fragments, markdown, page_tags):
        monkeypatch.setattr(module, "render_cached_fragment", render_and_compare)
    site = SampleSite(movie_catalogue, member, HOSTILE_TEXT)
    site.add_rows(2)
    train_catalogue(movie_catalogue)
    if not is_signed_in:
        client.logout()
    for url in site.list_urls():
        client.get(url)
    assert {"partials/card.html", "partials/highlighted_text.html#mark"} <= template_names


def test_cached_fragment_rejects_a_model_instance():
    with pytest.raises(TypeError, match="stars is a model instance"):
        render_cached_fragment("partials/star_rating.html", stars=Item(id=1))


def test_card_shows_a_new_title_at_once(movie_catalogue, client, member):
    create_item(movie_catalogue, "Fargo")
    assert "Fargo" in client.get("/movies/").text
    Item.objects.update(title="Heat")
    assert "Fargo" not in client.get("/movies/").text


def test_members_share_no_stars_or_csrf_token_through_cards(movie_catalogue, client, member):
    create_item(movie_catalogue, "Fargo")
    client.post("/movies/fargo/rate/", {"stars": 4})
    assert client.get("/movies/").text.count('class="filled"') == 4
    other_client = Client(enforce_csrf_checks=True)
    other_client.force_login(create_member())
    response = other_client.get("/movies/")
    assert 'class="filled"' not in response.text
    token_input = parse_html(response).find(".//li//input[@name='csrfmiddlewaretoken']")
    data = {"stars": 2, "csrfmiddlewaretoken": token_input.get("value")}
    assert other_client.post("/movies/fargo/rate/", data).status_code == 302


def test_undefined_variable_in_a_loop_is_detected(undefined_variables):
    render_fragment("partials/link_list.html", misspelt_links=[])
    assert undefined_variables == {"links in partials/link_list.html"}
    undefined_variables.clear()
