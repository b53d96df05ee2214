"""The error body, and the OpenAPI schema that documents it."""

import pytest
from django.test import Client

from reviewsite.api.parsers import MAX_BODY_BYTES
from tests.api.client import ERROR_KEYS, ApiClient
from tests.commands import run_command

JSON = "application/json"


@pytest.mark.parametrize(
    ("path", "body", "content_type", "expected_status"),
    [
        ("analyse/", "{", JSON, 400),
        ("analyse/", "[]", JSON, 400),
        ("analyse/", b'{"text": "\xff"}', JSON, 400),
        ("analyse/", '{"text": "\\ud800"}', JSON, 400),
        ("analyse/", "[" * 100_000, JSON, 400),
        ("analyse/", " " * (MAX_BODY_BYTES + 1), JSON, 413),
        ("analyse/", "text=a", "text/plain", 415),
        ("catalogues/", "{}", JSON, 405),
        ("analyse", "{}", JSON, 404),
        (f"items/{'9' * 30}/", "{}", JSON, 404),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_the_same_body(anonymous_api, path, body, content_type, expected_status):
    response = anonymous_api.client.post(f"/api/v1/{path}", body, content_type)
    assert response.status_code == expected_status
    assert set(response.json()) == ERROR_KEYS


def test_validation_error_lists_every_invalid_parameter(anonymous_api):
    body = anonymous_api.send_request("get", "categories/", catalogue="none", page=0).json()
    assert body["code"] == "invalid"
    assert set(body["fields"]) == {"catalogue", "page"}
    assert "catalogue: There is no such catalogue." in body["message"]


def test_unhandled_exception_has_the_same_body(db, monkeypatch):
    monkeypatch.setattr("reviewsite.api.views.items.ItemList", None)
    response = Client(raise_request_exception=False).get("/api/v1/items/")
    assert response.status_code == 500
    assert response.json()["code"] == "error"


def test_input_that_would_be_ignored_is_rejected(member_api, admin_user):
    chunked_response = member_api.client.post(
        "/api/v1/analyse/", "", JSON, headers={"Transfer-Encoding": "chunked"}
    )
    assert chunked_response.status_code == 411
    assert ApiClient(admin_user).get_error_status("delete", "categories/1/", heir=2) == 400
    assert member_api.get_error_status("get", "items/", a=[1] * 1100) == 400


def test_schema_is_valid_and_has_no_warnings(db):
    stdout, _ = run_command("spectacular", "--validate", "--fail-on-warn")
    assert "suggest" in stdout
