import time

import pytest
from django.contrib.auth.models import AnonymousUser

from reviewsite.core.ratelimit import RateLimitScope, consume_rate_limit
from reviewsite.reviews.models import Review
from tests.factories import create_item, create_review

pytestmark = pytest.mark.django_db
JSON = {"content_type": "application/json"}


@pytest.fixture
def review(movie_catalogue, settings):
    """Another member's review of Fargo. A window allows 4 writes, 5 analyses and 10 searches."""
    settings.RATE_LIMIT = 20
    return create_review(create_item(movie_catalogue, "Fargo"), 4, "Good.")


def test_pages_and_api_share_the_write_limit_and_429_preserves_the_text(client, member, review):
    assert client.post(f"/reviews/{review.id}/helpful/").status_code == 302
    assert client.put(f"/api/v1/reviews/{review.id}/vote/").status_code == 204
    assert client.post("/movies/fargo/rate/", {"stars": 3}).status_code == 302
    payload = {"item": review.item_id, "stars": 2}
    assert client.post("/api/v1/reviews/", payload, **JSON).json()["id"]

    response = client.post("/movies/fargo/review/", {"text": "An <hour’s> work"})
    assert response.status_code == 429
    assert 0 < int(response["Retry-After"]) <= 60
    assert "An &lt;hour’s&gt; work" in response.text
    assert Review.objects.get(member=member).stars == 2
    assert client.get("/movies/fargo/").status_code == 200


def test_window_starts_at_the_first_request_and_then_resets(rf, settings, monkeypatch):
    settings.RATE_LIMIT = 2
    request = rf.get("/")
    request.user = AnonymousUser()
    start_time = float(int(time.time()))

    def consume_after(elapsed_seconds):
        monkeypatch.setattr(time, "time", lambda: start_time + elapsed_seconds)
        return consume_rate_limit(request, RateLimitScope.API)

    assert [consume_after(seconds) for seconds in (0, 10, 20, 59.5)] == [0, 0, 40, 1]
    assert [consume_after(seconds) for seconds in (61, 62, 63)] == [0, 0, 58]


def test_client_supplied_script_name_is_ignored(client, member, review):
    """A prefix would poison the process's URL cache, and `/api` would bypass the page limits."""
    responses = [
        client.post("/movies/fargo/rate/", {"stars": 3}, SCRIPT_NAME="/api") for _ in range(5)
    ]
    assert [response.status_code for response in responses] == [302, 302, 302, 302, 429]
    assert responses[0].wsgi_request.META["SCRIPT_NAME"] == ""


def test_analysis_limit_is_separate_from_the_write_limit(client, member, review):
    data = {"text": "Fine."}
    responses = [client.post("/movies/fargo/review/preview/", data) for _ in range(5)]
    responses.append(client.post("/api/v1/analyse/", data, **JSON))
    assert [response.status_code for response in responses] == [200] * 5 + [429]
    assert client.post("/movies/fargo/review/", data).status_code == 302


@pytest.mark.parametrize("path", ["/search/", "/search/suggest/", "/api/v1/items/"])
def test_search_limit_is_per_ipv4_address_or_ipv6_network(client, review, path):
    def get_search_status(client_ip):
        return client.get(path, {"q": "fargo"}, REMOTE_ADDR=client_ip).status_code

    assert [get_search_status(f"2001:db8::{index}") for index in range(11)] == [200] * 10 + [429]
    assert get_search_status("2001:db8:1::1") == 200
    assert get_search_status("::ffff:192.0.2.1") == 200


def test_failed_logins_are_limited_per_account_across_addresses(client, member):
    member.set_password("the right one")
    member.save()
    client.logout()
    for index, password in enumerate([*"abcde", "the right one"]):
        credentials = {"login": member.username, "password": password}
        response = client.post("/accounts/login/", credentials, REMOTE_ADDR=f"192.0.2.{index}")
    assert "Too many failed" in response.text


def test_signups_are_limited_per_address(client):
    status_codes = [client.post("/accounts/signup/").status_code for _ in range(21)]
    assert status_codes == [200] * 20 + [429]
