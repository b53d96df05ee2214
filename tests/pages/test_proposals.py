"""Proposing a missing item."""

import pytest

from reviewsite.catalogue.models import Category, Item
from reviewsite.catalogue.services.proposals import MAX_PENDING_PROPOSALS
from tests.factories import create_item, create_member
from tests.pages.parsing import get_card_titles

PROPOSAL_URL = "/propose/movies/"


@pytest.fixture(autouse=True)
def _existing_item(movie_catalogue):
    create_item(movie_catalogue, "Matrix, The", ["Action > Kung fu"], director=["Lana Wachowski"])


def test_likely_duplicates_are_shown_before_a_proposal_is_saved(client, member):
    response = client.get(PROPOSAL_URL, {"q": "the matrx"})
    assert get_card_titles(response.context["cards"]) == ["Matrix, The"]
    response = client.post(PROPOSAL_URL, {"title": "Matrix", "compared": "Heat"})
    assert get_card_titles(response.context["cards"]) == ["Matrix, The"]
    assert Item.objects.count() == 1
    client.post(PROPOSAL_URL, response.context["form"].data.dict())
    assert Item.objects.count() == 2


def test_proposal_is_hidden_until_staff_publish_it(client, member, movie_catalogue):
    director_type = movie_catalogue.attribute_types.get(slug="director")
    data = {
        "title": "Hero",
        "year": 2002,
        "category": Category.objects.get(name="Kung fu").id,
        f"fact-{director_type.id}": "Zhang Yimou",
    }
    for _ in range(2):
        client.post(PROPOSAL_URL, data)
    item = member.proposals.get()
    assert "waiting" in client.get(PROPOSAL_URL).text
    assert client.get(item.get_absolute_url()).status_code == 404
    for url in ("/", "/movies/", "/search/?q=zhang"):
        assert "Hero" not in client.get(url).text

    client.force_login(create_member(is_staff=True, is_superuser=True))
    client.post("/admin/catalogue/item/", {"action": "publish", "_selected_action": item.id})
    html = client.get("/movies/hero-2002/").text
    assert "Zhang Yimou" in html
    assert "Kung fu" in html


def test_proposal_over_the_pending_limit_is_rejected_and_keeps_its_input(client, member):
    for index in range(MAX_PENDING_PROPOSALS + 1):
        response = client.post(PROPOSAL_URL, {"title": f"Film {index}", "description": "Worth it"})
    assert member.proposals.count() == MAX_PENDING_PROPOSALS
    assert "proposals waiting" in response.text
    assert "Worth it" in response.text
