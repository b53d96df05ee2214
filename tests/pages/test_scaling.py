"""Detects quadratic query plans, which SQLite can choose without statistics, by counting steps."""

import pytest
from django.db import connection

from recommender.services.training import train_catalogue
from reviewsite.accounts.models import Origin
from reviewsite.accounts.services import get_or_create_source_members
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.services.item_import import upsert_items
from reviewsite.numeric.lru import clear_local_caches
from reviewsite.reviews.services.reviews import save_reviews
from reviewsite.reviews.updates import ReviewUpdate
from reviewsite.staff.navigation import build_app_list
from tests.pages.sample_site import SampleSite

FILTERED_URLS = [
    "/movies/?with=1&decade=1990&rating=3",
    "/search/?q=odd+1990",
    "/search/?q=oddd+odd",
    "/admin/catalogue/item/?state=duplicates",
    "/admin/catalogue/item/?state=uncategorised",
    "/admin/catalogue/item/?q=odd",
    "/admin/catalogue/item/?catalogue__id__exact=1",
    "/admin/catalogue/attribute/?type=1",
    "/admin/catalogue/attribute/?q=odd",
    "/admin/catalogue/attribute/?o=3",
    "/admin/reviews/review/?q=odd",
    "/admin/reviews/review/?state=written",
]
INSTRUCTIONS_PER_STEP = 100
BASELINE_STEP_COUNT = 20
"""Added to each count, so that the ratio of two tiny counts is near 1."""
MAX_GROWTH_RATIO = 13
"""For ten times the rows."""


def add_items_with_reviews(site, indices):
    """Add an item and a member for each of `indices`, and three reviews."""
    drafts = [
        ItemDraft(
            str(index),
            {"title": f"Odd {index}", "year": 1990},
            [("Odd", f"Odd {index // 5}")],
            {"director": ["Odd", f"Odd {index}"], "city": [f"Odd {index}"]},
        )
        for index in indices
    ]
    upsert_items(site.catalogue, "bulk", drafts)
    member_ids = get_or_create_source_members("movies:bulk", map(str, indices), Origin.IMPORTED)
    items = site.catalogue.items.filter(source="bulk", source_id__in=member_ids)
    updates = [
        ReviewUpdate(member_id, item_id, stars=4.0, title="", text="Odd music.")
        for item in items
        for member_id, item_id in [
            (member_ids[item.source_id], item.id),
            (member_ids[item.source_id], site.item.id),
            (site.author.id, item.id),
        ]
    ]
    save_reviews(updates)


def count_sqlite_steps(client, url):
    steps = []
    clear_local_caches()
    connection.connection.set_progress_handler(lambda: steps.append(1), INSTRUCTIONS_PER_STEP)
    client.get(url)
    connection.connection.set_progress_handler(None, 0)
    return len(steps) + BASELINE_STEP_COUNT


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans from statistics")
def test_database_work_per_page_grows_at_most_linearly(movie_catalogue, admin_client, admin_user):
    site = SampleSite(movie_catalogue, admin_user, "Odd")
    admin_urls = [page["admin_url"] for app in build_app_list(admin_user) for page in app["models"]]
    urls = [*site.list_urls(), *admin_urls, *FILTERED_URLS]
    add_items_with_reviews(site, range(100))
    train_catalogue(movie_catalogue)
    steps_before = {url: count_sqlite_steps(admin_client, url) for url in urls}
    add_items_with_reviews(site, range(100, 1000))
    ratios = {url: count_sqlite_steps(admin_client, url) / steps_before[url] for url in urls}
    assert {url: ratio for url, ratio in ratios.items() if ratio > MAX_GROWTH_RATIO} == {}
