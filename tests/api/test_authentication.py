"""Tokens, sessions and account deletion."""

from django.test import Client

from reviewsite.accounts.models import Member, Token
from reviewsite.accounts.services import activate_members, suspend_members
from tests.api.client import ApiClient
from tests.factories import create_item, create_member

PASSWORD = "a long and odd phrase"
JSON = "application/json"


def get_status_with_token(secret):
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    return client.get("/api/v1/me/to-see/").status_code


def test_token_is_shown_once_stored_hashed_and_revocable(client, member):
    secret = client.post("/settings/tokens/", {"name": "Script"}).context["secret"]
    assert secret not in client.get("/settings/tokens/").text
    assert secret not in str(Token.objects.values().get())
    assert get_status_with_token(secret) == 200
    assert get_status_with_token(secret[:-1]) == 401

    client.post("/settings/tokens/", {"revoke": Token.objects.get().id})
    assert get_status_with_token(secret) == 401


def test_session_can_create_list_and_revoke_tokens(client, member):
    response = client.post("/api/v1/me/tokens/", {"name": "Script"}, JSON)
    assert response.status_code == 201
    token = response.json()["token"]
    assert client.get("/api/v1/me/tokens/").json() == {"results": [token]}
    assert get_status_with_token(response.json()["secret"]) == 200

    assert client.delete(f"/api/v1/me/tokens/{token['id']}/").status_code == 204
    assert get_status_with_token(response.json()["secret"]) == 401


def test_token_cannot_create_another_token(member_api):
    assert member_api.get_error_status("post", "me/tokens/", name="Another") == 403


def test_suspension_revokes_tokens_permanently(member_api):
    suspend_members(Member.objects.all())
    activate_members(Member.objects.all())
    assert member_api.get_error_status("get", "me/to-see/") == 401


def test_password_change_revokes_tokens(member_api):
    member_api.member.set_password(PASSWORD)
    member_api.member.save()
    assert member_api.get_error_status("get", "me/to-see/") == 401


def test_session_requires_csrf_token_for_login_and_writes(movie_catalogue):
    create_member("reader", password=PASSWORD)
    browser = Client(enforce_csrf_checks=True)
    credentials = {"username": "Reader", "password": PASSWORD}
    watchlist_url = f"/api/v1/me/to-see/{create_item(movie_catalogue, 'Fargo').id}/"

    headers = {"X-CSRFToken": browser.get("/api/v1/session/").json()["csrf_token"]}
    assert browser.post("/api/v1/session/", credentials, JSON).status_code == 403
    session = browser.post("/api/v1/session/", credentials, JSON, headers=headers).json()

    headers = {"X-CSRFToken": session["csrf_token"]}
    assert browser.put(watchlist_url).status_code == 403
    assert browser.put(watchlist_url, headers=headers).status_code == 204
    browser.delete("/api/v1/session/", headers=headers)
    assert browser.get("/api/v1/session/").json()["member"] is None


def test_login_rejects_inactive_member_and_limits_failed_attempts(client, db):
    create_member("reader", password=PASSWORD, is_active=False)

    def log_in(password):
        return client.post("/api/v1/session/", {"username": "reader", "password": password}, JSON)

    assert log_in(PASSWORD).status_code == 403
    responses = [log_in("guess") for _ in range(8)]
    assert "Too many" in responses[-1].json()["message"]


def test_account_deletion_requires_the_password(db):
    api = ApiClient(create_member(password=PASSWORD))
    assert api.get_error_status("post", "me/delete/", password="guess") == 400
    api.post("me/delete/", password=PASSWORD)
    assert not Member.objects.exists()
