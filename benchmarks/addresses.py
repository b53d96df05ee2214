"""The latency of every page, API list and admin list on a site's own data, in one process.

    DATA_DIR=... python -m benchmarks.addresses movies [URL ...]

It requests the item with the most reviews, as the member with the most reviews. It makes that
member a superuser in a transaction that it rolls back, so stop the site first.
"""

import os
import sys
import time
from collections.abc import Iterator
from statistics import median

import django
from django.db import transaction
from django.db.models import Count
from django.test import Client

from benchmarks.tables import Row, print_table
lazy from reviewsite.accounts.models import Member
lazy from reviewsite.catalogue.models import Attribute, Item
lazy from reviewsite.staff.navigation import build_app_list

HEADER = ("URL", "Status", "First request (ms)", "Repeated request (ms)")

_REPEAT_COUNT = 3
_ITEMS_PER_DEEP_PAGE = 25  # just above the browse page size, which gives one of the last pages

_PAGE_URLS = """
/ /{slug}/ /{slug}/?page={deep_page} /{slug}/?sort=you /{slug}/?sort=best&rating=3
/{slug}/?sort=newest /{slug}/?sort=title {category_url} {attribute_url}
{item_url} {item_url}?page=1000 {item_url}?sort=highest {item_url}feed/ {item_url}review/
{item_url}cover.svg /for-you/{slug}/ /for-you/{slug}/?new=on
/search/?q=the /search/?q=the&in=reviews /search/?q={word} /search/?q={word}x /search/suggest/?q=th
/search/suggest/?q={word}
{member_url} {member_url}ratings/ {member_url}ratings/?page=100 {member_url}feed/
/reviews/{review_id}/ /taste/ /to-see/ /welcome/ /welcome/rate/ /propose/{slug}/?q={word}
/settings/ /settings/data/ /settings/data/export/ /sitemap.xml /demo/ /healthz
"""
_API_URLS = """
catalogues/ categories/?catalogue={slug} attribute-types/?catalogue={slug} attributes/?q={word}
items/ items/?catalogue={slug}&q=the items/?catalogue={slug}&page={deep_page}
items/facets/?catalogue={slug} items/{item_id}/ items/{item_id}/opinions/ items/{item_id}/similar/
reviews/ reviews/?page={deep_page} reviews/?q=the reviews/?item={item_id}&sort=helpful
reviews/{review_id}/ recommendations/?catalogue={slug} predictions/?items={item_id}
members/?name={word} members/{member_id}/ me/to-see/ me/not-interested/ me/taste/?catalogue={slug}
me/taste/suggestions/?catalogue={slug} me/starters/?catalogue={slug} session/
"""
_ADMIN_URLS = """
reviews/review/?state=hidden reviews/review/?q={word} reviews/review/?p=500
catalogue/item/?state=duplicates catalogue/item/?q={word} inside/rules/?q={word}
catalogue/item/{item_id}/change/ catalogue/item/{item_id}/delete/
"""


def generate_urls(catalogue_slug: str, member: Member) -> Iterator[str]:
    items = Item.objects.filter(catalogue__slug=catalogue_slug)
    item = items.most_reviewed()[0]
    attribute = Attribute.objects.filter(item_attributes__item=item).first()
    parameters = {
        "slug": catalogue_slug,
        "item_id": item.id,
        "item_url": item.get_absolute_url(),
        "member_id": member.id,
        "member_url": member.get_absolute_url(),
        "category_url": (item.categories.first() or item.catalogue).get_absolute_url(),
        "attribute_url": (attribute or item.catalogue).get_absolute_url(),
        "review_id": item.reviews.values_list("id", flat=True)[0],
        "word": item.search_key.split()[-1],
        "deep_page": items.count() // _ITEMS_PER_DEEP_PAGE,
    }
    for prefix, templates in (("", _PAGE_URLS), ("/api/v1/", _API_URLS), ("/admin/", _ADMIN_URLS)):
        yield from (prefix + template.format(**parameters) for template in templates.split())
    yield "/admin/"
    yield from (model["admin_url"] for app in build_app_list(member) for model in app["models"])


def measure_url(client: Client, url: str) -> Row:
    latencies = []
    for _ in range(1 + _REPEAT_COUNT):
        start_time = time.perf_counter()
        status_code = client.get(url).status_code
        latencies.append((time.perf_counter() - start_time) * 1000)
    first_latency, *repeat_latencies = latencies
    return f"`{url}`", str(status_code), f"{first_latency:.0f}", f"{median(repeat_latencies):.0f}"


def main(catalogue_slug: str, *selected_urls: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
    django.setup()
    with transaction.atomic():
        member = Member.objects.annotate(review_count=Count("reviews")).order_by("-review_count")[0]
        member.is_active = member.is_staff = member.is_superuser = True
        member.save()
        client = Client(headers={"Host": "localhost"})
        client.force_login(member)
        urls = selected_urls or generate_urls(catalogue_slug, member)
        print_table(HEADER, (measure_url(client, url) for url in urls))
        transaction.set_rollback(True)


if __name__ == "__main__":
    main(*sys.argv[1:])
