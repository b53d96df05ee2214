"""A test client for the API, and the list of its operations."""

from typing import NamedTuple

from django.test import Client

from reviewsite.accounts.api_tokens import issue_token
from reviewsite.api.urls import v1_urlpatterns

ERROR_KEYS = {"code", "message", "fields"}


class Operation(NamedTuple):
    method: str
    route: str
    """Relative to /api/v1/, such as "items/{id}/"."""
    view_class: type


OPERATIONS = [
    Operation(method, str(url.pattern).replace("<bigint:id>", "{id}"), url.callback.view_class)
    for url in v1_urlpatterns
    for method in ("get", "post", "put", "patch", "delete")
    if hasattr(url.callback.view_class, method)
]


class ApiClient:
    """Sends requests with a token of `member`, or anonymously.

    A `path` is relative to /api/v1/. `data` is the query string of a GET, and else the JSON body.
    """

    def __init__(self, member=None):
        self.member = member
        headers = {}
        if member:
            _, secret = issue_token(member, "test")
            headers["Authorization"] = f"Bearer {secret}"
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def send_request(self, method, path, **data):
        if method == "get":
            return self.client.get(f"/api/v1/{path}", data or None)
        return getattr(self.client, method)(f"/api/v1/{path}", data, "application/json")

    def get(self, path, **data):
        return self._request_json("get", path, data)

    def post(self, path, **data):
        return self._request_json("post", path, data)

    def put(self, path, **data):
        return self._request_json("put", path, data)

    def patch(self, path, **data):
        return self._request_json("patch", path, data)

    def delete(self, path, **data):
        return self._request_json("delete", path, data)

    def get_results(self, path, **data):
        return self.get(path, **data)["results"]

    def get_titles(self, path, **data):
        """Return the titles in a list of items or of recommendations."""
        return [row.get("item", row)["title"] for row in self.get_results(path, **data)]

    def get_error_status(self, method, path, **data):
        """Assert that the response has the error body, and return its status code."""
        response = self.send_request(method, path, **data)
        assert set(response.json()) == ERROR_KEYS, response.text
        return response.status_code

    def _request_json(self, method, path, data):
        response = self.send_request(method, path, **data)
        assert response.status_code < 300, response.text
        return response.json() if response.content else None
