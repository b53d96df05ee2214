"""Properties of every page and feed: valid markup, escaping and bounded query counts."""

import re
from collections import Counter
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from recommender.services.training import train_catalogue
from reviewsite.catalogue.models import Catalogue
from reviewsite.numeric.lru import clear_local_caches
from reviewsite.pages.presenters.carousels import CAROUSEL_LENGTH
from reviewsite.pages.urls import urlpatterns
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import HOSTILE_TEXT, assert_no_injected_markup, parse_html
from tests.pages.sample_site import MISSING_PAGE_URL, SampleSite

NON_PAGE_URL_NAMES = {
    "dismiss-item",
    "export-archive",
    "export-letterboxd",
    "picture",
    "preview-review",
    "rate-item",
    "set-theme",
    "update-watchlist",
    "vote-helpful",
}
MAX_QUERIES_PER_PAGE = 37
MAX_EXPLANATION_QUERIES = 3
"""Explanations load the titles, attributes and categories that they cite, each only if needed."""


def test_sample_site_covers_every_page_url(movie_catalogue, member):
    urls = set(SampleSite(movie_catalogue, member, "Odd").list_urls()) - {MISSING_PAGE_URL}
    covered_views = {resolve(urlsplit(url).path).func for url in urls}
    uncovered = {pattern.name for pattern in urlpatterns if pattern.callback not in covered_views}
    assert uncovered == NON_PAGE_URL_NAMES


@pytest.mark.parametrize("is_signed_in", [True, False])
def test_every_page_is_well_formed_and_escapes_hostile_text(movie_catalogue, client, is_signed_in):
    reader = create_member(HOSTILE_TEXT + "reader")
    Catalogue.objects.update(name=HOSTILE_TEXT[:50], item_words=HOSTILE_TEXT)
    site = SampleSite(movie_catalogue, reader, HOSTILE_TEXT)
    site.add_rows(2)
    train_catalogue(movie_catalogue)
    if is_signed_in:
        client.force_login(reader)
    for url in site.list_urls():
        response = client.get(url, follow=True)
        assert response.status_code == (404 if url == MISSING_PAGE_URL else 200), url
        if "html" in response["Content-Type"]:
            assert_no_injected_markup(parse_html(response), url)
            assert "&lt;xss" in response.text, url
        elif "xml" in response["Content-Type"]:
            root = ElementTree.fromstring(response.content)
            assert_no_injected_markup(root, url)
            for summary in root.findall(".//{*}summary"):
                assert_no_injected_markup(ElementTree.fromstring(f"<div>{summary.text}</div>"), url)


def test_review_preview_and_form_errors_escape_hostile_text(movie_catalogue, client, member):
    url = create_item(movie_catalogue, "Fargo").get_absolute_url() + "review/"
    data = {"title": HOSTILE_TEXT, "text": f"The {HOSTILE_TEXT} is great. The a<xss>b is dull."}
    assert_no_injected_markup(parse_html(client.post(url + "preview/", data)), url)
    invalid_response = client.post(url, data | {"stars": HOSTILE_TEXT})
    assert_no_injected_markup(parse_html(invalid_response), url)
    assert "&lt;xss" in invalid_response.text


@pytest.mark.parametrize(
    ("action", "data"),
    [("rate/", {"stars": 4}), ("to-see/", {}), ("dismiss/", {}), ("dismiss/", {"undo": ""})],
)
def test_card_fragments_escape_hostile_text(movie_catalogue, client, member, action, data):
    item = create_item(movie_catalogue, HOSTILE_TEXT)
    headers = {"HX-Request": "true", "HX-Target": f"actions-{item.id}"}
    response = client.post(item.get_absolute_url() + action, data, headers=headers)
    assert_no_injected_markup(parse_html(response), action)
    assert "&lt;xss" in response.text


def capture_queries(client, url):
    """Return the SQL of a GET with loaded models and empty local caches."""
    client.get(url)
    clear_local_caches()
    with CaptureQueriesContext(connection) as context:
        client.get(url)
    return [query["sql"] for query in context]


def test_query_counts_are_bounded_when_rows_grow_tenfold(
    movie_catalogue, attraction_catalogue, client, member
):
    """Carousels are full from the start, so a query for each card shows only as repeated SQL."""
    site = SampleSite(movie_catalogue, member, "Odd")
    fans = [site.author, create_member(), create_member()]
    for index in range(40):
        rated_item = site.add_item(f"Other {index}")
        site.add_item(f"New {index}")
        for fan in fans:
            create_review(rated_item, 5, "The music is great.", fan)
        create_review(create_item(attraction_catalogue, f"Place {index}"), 4, member=site.author)
    for fan in fans:
        create_review(site.item, 5, member=fan)
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)

    def count_queries_by_url():
        query_counts = {}
        for url in site.list_urls():
            queries = capture_queries(client, url)
            repeat_counts = Counter(re.sub(r"\d", "", sql) for sql in queries)
            assert max(repeat_counts.values(), default=0) < CAROUSEL_LENGTH, url
            assert len(queries) <= MAX_QUERIES_PER_PAGE, url
            query_counts[url] = len(queries)
        return query_counts

    site.add_rows(2)
    counts_before = count_queries_by_url()
    site.add_rows(18)
    for url, query_count in count_queries_by_url().items():
        assert query_count <= counts_before[url] + MAX_EXPLANATION_QUERIES, url
