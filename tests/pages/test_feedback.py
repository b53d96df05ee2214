"""Helpful votes, reports and the watchlist."""

import pytest
from django.test import Client

from reviewsite.reviews.models import Report, Review
from reviewsite.reviews.services.reviews import set_reviews_hidden
from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import get_card_titles, get_text, parse_html


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


@pytest.fixture
def review_url(item):
    """The URL of another member's review."""
    return create_review(item, 4, "Cold and funny.").get_absolute_url()


def test_vote_is_idempotent_and_reversible(client, member, review_url):
    helpful_counts = []
    for value in ("yes", "yes", "no", "no"):
        client.post(review_url + "helpful/", {"helpful": value})
        helpful_counts.append(Review.objects.get().helpful_count)
    assert helpful_counts == [1, 1, 0, 0]
    response = client.post(review_url + "helpful/", headers={"HX-Request": "true"})
    button = parse_html(response).find(".//button")
    assert button.get("aria-pressed") == "true"
    assert get_text(button) == "Helpful · 1"


def test_author_cannot_vote_for_or_report_their_review(client, member, item):
    url = create_review(item, 4, "Cold and funny.", member).get_absolute_url()
    assert "helpful/" not in client.get(url).text
    assert client.post(url + "helpful/").status_code == 403
    assert "is your own" in client.post(url + "report/", {"reason": "spam"}).text
    assert Review.objects.get().helpful_count == 0
    assert not Report.objects.exists()


@pytest.mark.parametrize("action", ["helpful/", "report/"])
def test_hidden_review_accepts_no_feedback(client, member, review_url, action):
    set_reviews_hidden(Review.objects.all(), True)
    assert client.post(review_url + action).status_code == 404


def test_report_requires_a_reason_and_replaces_an_earlier_one(client, member, review_url):
    assert client.post(review_url + "report/", {"note": "Hm"}).context["form"].errors
    for reason in ("spam", "spoiler"):
        client.post(review_url + "report/", {"reason": reason, "note": "Gives the end away"})
    assert Report.objects.get().reason == "spoiler"
    client.force_login(create_member(is_staff=True, is_superuser=True))
    assert "Gives the end away" in client.get("/admin/reviews/report/").text


def test_watchlist_is_private_and_a_rating_removes_the_item(client, member, item):
    create_item(item.catalogue, "Heat")
    for slug in ("fargo", "heat", "heat"):
        client.post(f"/movies/{slug}/to-see/")
    assert get_card_titles(client.get("/to-see/").context["cards"]) == ["Heat", "Fargo"]
    other_client = Client()
    assert other_client.get("/to-see/").url.startswith("/accounts/login/")
    other_client.force_login(create_member())
    assert other_client.get("/to-see/").context["cards"] == []
    client.post("/movies/fargo/rate/", {"stars": 4})
    client.post("/movies/heat/to-see/", {"listed": "no"})
    assert "Nothing yet" in client.get("/to-see/").text


@pytest.mark.parametrize("action", ["rate/", "to-see/", "dismiss/"])
def test_card_actions_reject_get(client, member, item, action):
    assert client.get(item.get_absolute_url() + action).status_code == 405
