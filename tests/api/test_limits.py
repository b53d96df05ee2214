"""Rate limits and CORS."""

import pytest


def test_requests_and_writes_are_throttled_per_caller(member_api, anonymous_api, settings):
    settings.RATE_LIMIT = 5
    responses = [member_api.send_request("put", "me/interests/", categories=[]) for _ in range(2)]
    assert [response.status_code for response in responses] == [204, 429]

    for _ in range(5):
        anonymous_api.get("catalogues/")
    response = anonymous_api.client.get(
        "/api/v1/catalogues/", headers={"X-Forwarded-For": "10.0.0.1"}
    )
    assert response.json()["code"] == "throttled"
    assert int(response["Retry-After"]) > 0
    member_api.get("catalogues/")


@pytest.mark.parametrize(("path", "status_code"), [("me/to-see/", 401), ("analyse/", 405)])
def test_rejected_request_counts_against_the_rate_limit(anonymous_api, settings, path, status_code):
    settings.RATE_LIMIT = 2
    status_codes = [anonymous_api.get_error_status("get", path) for _ in range(3)]
    assert status_codes == [status_code, status_code, 429]


def test_analysis_has_a_quarter_of_the_rate_limit(anonymous_api, settings):
    settings.RATE_LIMIT = 20
    status_codes = [anonymous_api.get_error_status("post", "analyse/") for _ in range(6)]
    assert status_codes == [400] * 5 + [429]


def test_cors_allows_only_listed_origins_on_api_paths(anonymous_api, settings):
    origin = "https://app.example"

    def get_headers(path):
        return anonymous_api.client.get(path, headers={"Origin": origin}).headers

    assert "Access-Control-Allow-Origin" not in get_headers("/api/v1/catalogues/")
    settings.CORS_ALLOWED_ORIGINS = [origin]
    assert get_headers("/api/v1/catalogues/")["Access-Control-Allow-Origin"] == origin
    assert "Access-Control-Allow-Credentials" not in get_headers("/api/v1/catalogues/")
    assert "Access-Control-Allow-Origin" not in get_headers("/movies/")
