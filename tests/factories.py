"""Test data factories. They write through the same service functions as the site."""

from contextlib import contextmanager
from itertools import count

from django.db import transaction

from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.services.item_import import upsert_items
from reviewsite.numeric.lru import clear_local_caches
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import save_review
from reviewsite.snapshots.serialisation import deserialise_model, serialise_model

_username_numbers = count(1)


def create_member(username=None, **fields):
    return Member.objects.create_user(username or f"member{next(_username_numbers)}", **fields)


def create_item(catalogue, title, categories=(), fields=None, **attributes):
    """Create an item whose external id, as used in files and commands, is `title`.

    `categories` holds paths such as "Western > Late". Each further keyword is an attribute type,
    with a list of values.
    """
    category_paths = [tuple(path.split(" > ")) for path in categories]
    draft = ItemDraft(title, {"title": title, **(fields or {})}, category_paths, attributes)
    upsert_items(catalogue, "test", [draft])
    return catalogue.items.get(source_id=title)


def create_review(item, stars=None, text="", member=None, **fields):
    """Create or update the review of `item` by `member`, who by default is a new member."""
    member = member or create_member()
    save_review(member, item, stars=stars, text=text, **fields)
    return Review.objects.get(member=member, item=item)


def create_two_genre_ratings(catalogue):
    """Create two disjoint clusters of ratings, and return the items by title.

    The titles are "Western 1" to "Western 4" and "Western new", and the same for "Musical". Each
    genre has eight fans, who each give 5 stars to three of its four numbered items. The "new"
    items have no ratings.
    """
    items = {}
    for genre, director in (("Western", "John Ford"), ("Musical", "Stanley Donen")):
        for suffix in ("1", "2", "3", "4", "new"):
            title = f"{genre} {suffix}"
            items[title] = create_item(catalogue, title, [genre], director=[director])
        for fan_index in range(8):
            fan = create_member()
            for item_number in {1, 2, 3, 4} - {fan_index % 4 + 1}:
                create_review(items[f"{genre} {item_number}"], 5, member=fan)
    return items


@contextmanager
def rollback_database():
    """Roll back the block's writes, to isolate the examples of a property-based test."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    clear_local_caches()  # Their keys contain row ids, which the next example reuses.


def round_trip_model(model):
    """Return `model` after serialisation and deserialisation."""
    arrays = {key: array.copy() for key, array in serialise_model(model)}
    for array in arrays.values():
        array.flags.writeable = False  # Memory-mapped arrays are read-only.
    return deserialise_model(type(model), arrays)
