"""Listing and searching items, and writing items and taxonomies."""

import pytest
from django.contrib.admin.models import LogEntry

from reviewsite.catalogue.models import Category, Item
from tests.factories import create_item, create_review
from tests.pages.parsing import get_card_titles


@pytest.mark.parametrize("sort", ["reviewed", "best", "you", "newest", "title"])
def test_pages_follow_the_order_of_the_browse_page_without_overlap(
    items_by_title, member_api, client, sort
):
    create_review(items_by_title["Musical 1"], 5, member=member_api.member)
    client.force_login(member_api.member)
    titles = []
    url = f"/api/v1/items/?catalogue=movies&sort={sort}&page_size=3"
    while url:
        page = member_api.client.get(url).json()
        titles += [item["title"] for item in page["results"]]
        url = page["next"]
    assert titles == get_card_titles(client.get(f"/movies/?sort={sort}").context["cards"])
    assert member_api.get_error_status("get", "items/", page_size=101) == 400


def test_page_past_the_end_is_empty(movie_catalogue, anonymous_api):
    create_item(movie_catalogue, "Fargo")
    assert anonymous_api.get("items/", page=2) == {
        "count": 1,
        "next": None,
        "previous": "http://testserver/api/v1/items/?page=1",
        "results": [],
    }


def test_next_link_of_the_id_order_continues_after_the_last_id(movie_catalogue, anonymous_api):
    _, second, third = (create_item(movie_catalogue, title) for title in "CBA")
    next_url = anonymous_api.get("items/", sort="id", page_size=2)["next"]
    assert next_url == f"http://testserver/api/v1/items/?after={second.id}&page_size=2&sort=id"
    last_page = anonymous_api.client.get(next_url).json()
    assert [item["id"] for item in last_page["results"]] == [third.id]
    assert (last_page["count"], last_page["next"]) == (3, None)


def test_search_of_attributes_members_and_facets(items_by_title, member_api):
    attributes = member_api.get_results("attributes/", q="john f")
    assert [attribute["value"] for attribute in attributes] == ["John Ford"]
    assert member_api.get_results("members/", name="Caller")[0]["id"] == member_api.member.id
    assert member_api.get("items/facets/", catalogue="movies", q="western")["count"] == 5


def test_search_with_no_matches_can_be_sorted(items_by_title, anonymous_api):
    assert anonymous_api.get_results("items/", catalogue="movies", q="zzz", sort="you") == []


def test_facet_count_equals_the_count_with_its_filter(items_by_title, anonymous_api):
    facets = anonymous_api.get("items/facets/", catalogue="movies")["facets"]
    choices = [(facet["filter"], choice) for facet in facets for choice in facet["choices"]]
    assert {parameter for parameter, _ in choices} == {"category", "rating", "attributes"}
    for parameter, choice in choices:
        page = anonymous_api.get("items/", catalogue="movies", **{parameter: choice["value"]})
        assert page["count"] == choice["count"]
    assert anonymous_api.get_error_status("get", "items/", decade=1990) == 400


def test_proposal_with_likely_duplicates_requires_confirmation(movie_catalogue, member_api):
    create_item(movie_catalogue, "Matrix, The")
    data = {"catalogue": "movies", "title": "The Matrix", "attributes": {"director": "Somebody"}}
    response = member_api.send_request("post", "me/proposals/", **data)
    assert "Matrix, The" in response.json()["message"]
    member_api.post("me/proposals/", is_no_duplicate=True, **data)
    assert member_api.get_results("me/proposals/")[0]["is_waiting"]


def test_curator_writes_items_and_taxonomies_with_audit_log(curator_api, anonymous_api):
    movies = {"catalogue": "movies"}
    crime_id = curator_api.post("categories/", name="Crime", **movies)["id"]
    noir_id = curator_api.post("categories/", name="Noir", parent=crime_id, **movies)["id"]
    assert curator_api.get_error_status("patch", f"categories/{crime_id}/", parent=noir_id) == 409

    attribute_type = curator_api.post("attribute-types/", name="Writer", slug="Writer", **movies)
    duplicate_type = {"name": "Again", "slug": "writer", **movies}
    assert curator_api.get_error_status("post", "attribute-types/", **duplicate_type) == 400

    data = {"title": "Fargo", "categories": [noir_id], "attributes": {"writer": ["Ethan", "Joel"]}}
    item_path = f"items/{curator_api.post('items/', **data, **movies)['id']}/"
    attribute_id = anonymous_api.get_results("attributes/", type=attribute_type["id"])[0]["id"]
    curator_api.patch(f"attributes/{attribute_id}/", value="Ethan Coen")
    curator_api.delete(f"categories/{noir_id}/?heir={crime_id}")
    curator_api.patch(item_path, year=1996)
    error_response = curator_api.send_request(
        "patch", item_path, categories=[999], attributes={"writer": ["x" * 300]}
    )
    assert set(error_response.json()["fields"]) == {"categories", "attributes"}

    item = anonymous_api.get(item_path)
    assert [attribute["value"] for attribute in item["attributes"]] == ["Ethan Coen", "Joel"]
    assert item["year"] == 1996
    assert item["categories"][0]["name"] == "Crime"
    assert anonymous_api.get_results("categories/", **movies)[0]["item_count"] == 1
    assert curator_api.patch(item_path, is_published=False)["title"] == "Fargo"
    assert anonymous_api.get_error_status("get", item_path) == 404
    assert LogEntry.objects.count() == 8


@pytest.mark.parametrize(
    ("path", "data", "model"),
    [("items/", {"title": "Fargo"}, Item), ("categories/", {"name": "Crime"}, Category)],
)
def test_write_is_rolled_back_if_its_audit_entry_fails(curator_api, monkeypatch, path, data, model):
    def fail_to_log(*args, **kwargs):
        raise RuntimeError("The audit log is unavailable.")

    monkeypatch.setattr(LogEntry.objects, "log_actions", fail_to_log)
    with pytest.raises(RuntimeError, match="audit log"):
        curator_api.post(path, catalogue="movies", **data)
    assert not model.objects.exists()
