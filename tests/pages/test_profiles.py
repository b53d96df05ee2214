"""Member profiles, feeds and the sitemap."""

from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from reviewsite.catalogue.models import Item
from reviewsite.reviews.models import Review
from reviewsite.reviews.statistics import count_by_period
from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import get_counts_by_label


@pytest.fixture
def author(movie_catalogue):
    author = create_member("author", email="author@example.org")
    for title, stars in {"Fargo": 5, "Heat": 4, "Hidden": 1, "Unpublished": 1}.items():
        item = create_item(movie_catalogue, title, ["Crime"])
        create_review(item, stars, f"*{title}* words\x0b.", author)  # \x0b is invalid in XML
    item = create_item(movie_catalogue, "Seven")
    create_review(item, 3, "The box!", author, title="A box", is_spoiler=True)
    Review.objects.filter(item__title="Hidden").update(is_hidden=True)
    Item.objects.filter(title="Unpublished").update(is_published=False)
    return author


def fetch_feed_summaries(client, page_url):
    """Return the summary of each entry in the page's feed, by title."""
    feed = ElementTree.fromstring(client.get(page_url + "feed/").content)
    entries = feed.findall("{*}entry")
    return {entry.findtext("{*}title"): entry.findtext("{*}summary") for entry in entries}


def fetch_sitemap_urls(client, url):
    sitemap = ElementTree.fromstring(client.get(url).content)
    return [location.text for location in sitemap.iterfind(".//{*}loc")]


def test_profile_counts_and_lists_only_public_reviews(client, author):
    response = client.get(author.get_absolute_url())
    context = response.context
    assert context["totals"] == {"ratings": 3, "reviews": 3, "mean": 4}
    assert get_counts_by_label(context["category_bars"]) == {"Crime": 2}
    assert sum(bar.count for bar in context["star_bars"]) == 3
    titles = [presenter.review.item.title for presenter in context["review_presenters"]]
    assert titles == ["Seven", "Heat", "Fargo"]
    assert "example.org" not in response.text


def test_author_also_sees_their_hidden_reviews(client, author):
    client.force_login(author)
    assert "hidden by staff" in client.get(author.get_absolute_url()).text


def test_feeds_contain_public_reviews_without_spoilers(client, author):
    summaries = fetch_feed_summaries(client, author.get_absolute_url())
    assert list(summaries) == ["Seven · 3 stars", "Heat · 4 stars", "Fargo · 5 stars"]
    assert "<em>Heat</em>" in summaries["Heat · 4 stars"]
    assert "box" not in str(summaries)
    assert list(fetch_feed_summaries(client, "/movies/fargo/")) == ["Fargo · 5 stars"]
    assert fetch_feed_summaries(client, "/movies/hidden/") == {}
    assert client.get("/movies/unpublished/feed/").status_code == 404


def test_sitemap_lists_published_items_and_no_broken_url(client, author):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    page_urls = [
        url
        for section_url in fetch_sitemap_urls(client, "/sitemap.xml")
        for url in fetch_sitemap_urls(client, section_url)
    ]
    assert "http://testserver/movies/fargo/" in page_urls
    assert {client.get(url).status_code for url in page_urls} == {200}


def test_activity_is_counted_by_month_or_over_long_spans_by_year(author):
    Review.objects.update(written_at=datetime(2020, 12, 31, tzinfo=UTC))
    monthly_counts = count_by_period(Review.objects.all())
    assert len(monthly_counts) == 12
    assert next(iter(monthly_counts)) == "Jan 2020"
    assert monthly_counts["Dec 2020"] == 5
    Review.objects.filter(stars=5).update(written_at=datetime(2018, 1, 1, tzinfo=UTC))
    assert count_by_period(Review.objects.all()) == {"2018": 1, "2019": 0, "2020": 4}


def test_search_finds_a_member_by_username(client, author):
    assert author.get_absolute_url() in client.get("/search/?q=Author").text
