"""A backup made by a release restores with the current code, and the restored site works.

The tests share one site. Those that write change disjoint rows, so they can run in any order.
"""

import gzip
import io
import json

import pytest
from PIL import Image

from tests.compatibility.assertions import assert_contains_data
from tests.compatibility.release_data import (
    API_TOKEN,
    BACKUP_PATH,
    EXPECTED_PATH,
    PASSWORD,
    export_catalogue,
    export_member,
    parse_csv,
    read_stored_data,
)
from tests.compatibility.site_process import SiteProcess

EXPECTED = json.loads(gzip.decompress(EXPECTED_PATH.read_bytes()))
[EDITED_REVIEW] = EXPECTED["stored_data"]["api"]["reviews/?q=projector"]["results"]

STAFF_IMPORT_URL = "/admin/imports/1/"
CAROL_IMPORT_URL = "/settings/data/2/"
BOB_PREVIEW_URL = "/settings/data/3/"

# (username, URL, text that the page must contain)
PAGE_CHECKS = [
    (None, "/movies/twelve-angry-men/", "projector was"),
    (None, "/attractions/", "Rose Garden"),
    ("alice", "/settings/tokens/", "Laptop"),
    ("alice", f"/api/v1/reviews/{EDITED_REVIEW['id']}/revisions/", "A first impression"),
    ("bob", BOB_PREVIEW_URL, "Winter Orchard"),
    ("bob", BOB_PREVIEW_URL, "The ending is brilliant."),
    ("carol", CAROL_IMPORT_URL, "Reviews added: 2."),
    # Through the permissions of a group:
    ("curator", STAFF_IMPORT_URL, "Items: 1 added, 1 updated."),
    ("curator", "/admin/sentiment/feature/", "acting, cast"),
    ("curator", "/admin/inside/dictionary/?catalogue=movies&q=superb", "superb"),
    ("curator", "/admin/models/?catalogue=movies", "user-knn"),
    ("curator", "/admin/models/choose/predict/?catalogue=movies", 'value="7"'),
    ("curator", "/admin/compare/?catalogue=movies", "user-knn full_overlap=7"),
    # Through a permission of the member:
    ("curator", "/admin/reviews/report/", "It gives away the verdict."),
    ("owner", "/admin/admin/logentry/", "Asked for a comparison of the models."),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with SiteProcess(tmp_path_factory.mktemp("site")) as site:
        site.run_command("restore", BACKUP_PATH)
        yield site


@pytest.fixture(scope="module", autouse=True)
def initial_state(site):
    """What the site shows straight after the restore, before any test writes to it."""
    return {
        "stored_data": read_stored_data(site),
        "pages": {url: fetch_page(site, url, username) for username, url, _ in PAGE_CHECKS},
    }


def fetch_page(site, url, username):
    """Return a page's HTML with its whitespace collapsed, as a browser would show it."""
    return " ".join(site.get(url, username=username).text.split())


def submit_upload_form(site, url, username, button):
    site.request("POST", url, {button: ""}, username=username)
    site.run_task("transfer.import_uploads")


def test_api_and_exports_show_the_backed_up_data(initial_state):
    assert_contains_data(EXPECTED["stored_data"], initial_state["stored_data"])


def test_pages_show_the_backed_up_data(initial_state):
    pages = initial_state["pages"]
    assert [(url, text) for _, url, text in PAGE_CHECKS if text not in pages[url]] == []


def test_password_and_api_token_authenticate(site):
    credentials = {"username": "alice", "password": PASSWORD}
    by_password = site.request("POST", "/api/v1/session/", credentials)
    by_token = site.get("/api/v1/session/", headers={"Authorization": f"Bearer {API_TOKEN}"})
    assert by_password.json()["member"]["name"] == "alice"
    assert by_token.json()["member"]["name"] == "alice"


def test_picture_is_served(site):
    picture = site.get(site.get("/api/v1/items/1/").json()["cover"])
    assert Image.open(io.BytesIO(picture.content)).size == (20, 30)


def test_former_slug_redirects(site):
    response = site.request("GET", "/movies/12-angry-men-1957/")
    assert response.location == "/movies/twelve-angry-men/"


def test_upload_in_preview_can_be_confirmed(site):
    submit_upload_form(site, BOB_PREVIEW_URL, "bob", "confirm")
    files = export_member(site, "bob")
    titles = {item["item"]: item["title"] for item in files["movies/items.csv"]}
    reviews = {
        (titles[review["item"]], float(review["rating"]), review["text"], review["date"][:10])
        for review in files["movies/reviews.csv"]
    }
    assert reviews == {
        ("12 Monkeys", 4.5, "The ending is brilliant.", "2025-02-02"),
        ("Winter Orchard", 2.0, "", "2025-02-03"),
    }
    assert [titles[row["item"]] for row in files["movies/to-see.csv"]] == ["Alien"]


def test_staff_import_can_be_undone(site):
    submit_upload_form(site, STAFF_IMPORT_URL, "owner", "undo")
    expected = EXPECTED["before_imports"]["attractions"]
    assert_contains_data(expected, export_catalogue(site, "attractions"))


def test_member_import_can_be_undone(site):
    submit_upload_form(site, CAROL_IMPORT_URL, "carol", "undo")
    assert_contains_data(EXPECTED["before_imports"]["carol"], export_member(site, "carol"))


def test_worker_trains_the_selected_models(site):
    site.run_task("sentiment.read_reviews")
    site.run_task("recommender.train")
    models_page = fetch_page(site, "/admin/models/?catalogue=movies", "owner")
    assert "full_overlap=7" in models_page
    recommendations = site.get("/api/v1/recommendations/?catalogue=movies", username="alice")
    assert recommendations.json()["results"][0]["is_personal"]
    stdout = site.run_command("recommend", "--catalogue=movies", "-n30")
    items = {row["item"] for row in parse_csv(stdout.encode()) if row["user"] == "alice"}
    assert items
    assert items.isdisjoint(
        row["item"] for row in EXPECTED["stored_data"]["members"]["alice"]["movies/reviews.csv"]
    )
