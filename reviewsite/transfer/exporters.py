"""Exports a catalogue in the native format, and a member's data as a zip or for Letterboxd."""

import csv
import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import batched
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet

from reviewsite.accounts.models import Member
from reviewsite.catalogue.external_ids import load_item_id_map, load_member_id_map
from reviewsite.catalogue.models import Catalogue, Category, Item, ItemAttribute
from reviewsite.core.csv_escaping import escape_formula
from reviewsite.reviews.models import Review, Revision
from reviewsite.transfer.formats import letterboxd
from reviewsite.transfer.formats.native import ITEM_FIELD_COLUMNS, escape_separators
from reviewsite.transfer.formats.records import MOVIE_SCHEMA_TYPE

type CSVRows = Iterable[Iterable[object]]
"""The header, and then the data rows."""

_ITEM_BATCH_SIZE = 2000
_REVIEW_FIELD_BY_COLUMN = {
    "rating": "stars",
    "title": "title",
    "text": "text",
    "spoiler": "is_spoiler",
    "hidden": "is_hidden",
    "date": "written_at",
    "changed": "changed_at",
}


def build_export_files(catalogue: Catalogue, member: Member | None = None) -> dict[str, CSVRows]:
    """Return the lazily generated rows of each file, by file name.

    With `member`, the files hold only their reviews, their watchlist and the items of both.
    """
    items = catalogue.items.all()
    reviews = Review.objects.filter(item__catalogue=catalogue)
    external_item_ids = load_item_id_map(catalogue).external_ids
    if member is None:
        external_member_ids = load_member_id_map(catalogue).external_ids
        return {
            "items.csv": _iter_item_rows(catalogue, items, external_item_ids),
            "reviews.csv": _iter_review_rows(reviews, external_member_ids, external_item_ids),
        }
    reviews = reviews.filter(member=member)
    watchlist = member.watchlist_entries.filter(item__catalogue=catalogue)
    items = items.filter(Q(id__in=reviews.values("item")) | Q(id__in=watchlist.values("item")))
    external_member_ids = {member.id: member.source_id or member.username}
    watchlist_rows = ([external_item_ids[entry.item_id]] for entry in watchlist.order_by("id"))
    return {
        "items.csv": _iter_item_rows(catalogue, items, external_item_ids),
        "reviews.csv": _iter_review_rows(reviews, external_member_ids, external_item_ids),
        "to-see.csv": [["item"], *watchlist_rows],
    }


def write_csv(file: IO[str], rows: CSVRows) -> None:
    """Write `rows` after a byte-order mark, which tells spreadsheets that the file is UTF-8."""
    file.write("\ufeff")
    csv.writer(file).writerows(map(_format_cell, row) for row in rows)


def write_member_archive(file: IO[bytes], member: Member) -> None:
    """Write a zip with account.json, and a directory of CSV files for each catalogue."""
    account_json = json.dumps(
        _build_account_data(member), cls=DjangoJSONEncoder, indent=1, ensure_ascii=False
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("account.json", account_json)
        for catalogue in Catalogue.objects.all():
            for file_name, rows in build_export_files(catalogue, member).items():
                entry = archive.open(f"{catalogue.slug}/{file_name}", "w")
                with io.TextIOWrapper(entry, "utf-8", newline="") as csv_file:
                    write_csv(csv_file, rows)


def iter_letterboxd_rows(member: Member) -> CSVRows:
    """Yield the film reviews of `member`, in the format that Letterboxd imports."""
    yield letterboxd.IMPORT_FILE_HEADER
    reviews = member.reviews.filter(item__catalogue__schema_type=MOVIE_SCHEMA_TYPE)
    for review in reviews.select_related("item").order_by("id").iterator():
        item = review.item
        imdb_id = item.imdb_id and f"tt{item.imdb_id.removeprefix('tt'):0>7}"
        rounded_stars = review.stars and int(2 * review.stars + 0.5) / 2
        watched_date = review.written_at and review.written_at.date()
        text = "\n\n".join(filter(None, [review.title, review.text]))
        yield item.title, item.year, imdb_id, item.tmdb_id, rounded_stars, watched_date, text


def _iter_item_rows(
    catalogue: Catalogue, items: QuerySet[Item], external_item_ids: Mapping[int, str]
) -> CSVRows:
    type_slugs_by_id = dict(catalogue.attribute_types.values_list("id", "slug"))
    paths_by_category_id = {
        category_id: " > ".join(escape_separators(category.name) for category in lineage)
        for category_id, lineage in Category.get_lineages(catalogue).items()
    }
    yield "item", *ITEM_FIELD_COLUMNS, "slug", "published", "categories", *type_slugs_by_id.values()
    rows = items.order_by("id").values_list("id", *ITEM_FIELD_COLUMNS, "slug", "is_published")
    for batch in batched(rows.iterator(), _ITEM_BATCH_SIZE):
        item_ids = [item_id for item_id, *_ in batch]
        category_ids = _load_category_ids(item_ids)
        attribute_values = _load_attribute_values(item_ids)
        for item_id, *field_values in batch:
            category_cell = "|".join(
                paths_by_category_id[category_id] for category_id in category_ids[item_id]
            )
            attribute_cells = (
                "|".join(map(escape_separators, attribute_values[item_id, type_id]))
                for type_id in type_slugs_by_id
            )
            yield external_item_ids[item_id], *field_values, category_cell, *attribute_cells


def _load_category_ids(item_ids: Sequence[int]) -> defaultdict[int, list[int]]:
    """Return the category ids by item id, in the order in which they were added."""
    category_ids = defaultdict(list)
    links = Item.categories.through.objects.filter(item__in=item_ids).order_by("id")
    for item_id, category_id in links.values_list("item", "category"):
        category_ids[item_id].append(category_id)
    return category_ids


def _load_attribute_values(item_ids: Sequence[int]) -> defaultdict[tuple[int, int], list[str]]:
    """Return the attribute values by item id and attribute type id."""
    values = defaultdict(list)
    links = ItemAttribute.objects.filter(item__in=item_ids)
    for item_id, type_id, value in links.values_list("item", "attribute__type", "attribute__value"):
        values[item_id, type_id].append(value)
    return values


def _iter_review_rows(
    reviews: QuerySet[Review],
    external_member_ids: Mapping[int, str],
    external_item_ids: Mapping[int, str],
) -> CSVRows:
    yield "user", "item", *_REVIEW_FIELD_BY_COLUMN
    rows = reviews.order_by("id").values_list("member", "item", *_REVIEW_FIELD_BY_COLUMN.values())
    for member_id, item_id, *field_values in rows.iterator():
        # A member or an item that was created during the export has no id in the maps.
        if member_id in external_member_ids and item_id in external_item_ids:
            yield external_member_ids[member_id], external_item_ids[item_id], *field_values


def _build_account_data(member: Member) -> dict[str, Any]:
    """Return the content of account.json. Its keys are a published format."""
    revisions = Revision.objects.filter(review__member=member).values_list(
        "review__item__title", "stars", "title", "text", "written_at"
    )
    return {
        "username": member.username,
        "email": member.email,
        "joined": member.date_joined,
        "earlier_words": [
            {
                "review__item__title": item_title,
                "stars": stars,
                "title": title,
                "text": text,
                "written_at": written_at,
            }
            for item_title, stars, title, text, written_at in revisions
        ],
        "found_helpful": list(member.votes.values_list("review", flat=True)),
        "reports": [
            {
                "review": report.review_id,
                "reason": report.reason,
                "note": report.note,
                "made_at": report.created_at,
            }
            for report in member.reports.all()
        ],
        "interests": list(member.interests.values_list("category__name", flat=True)),
        "not_interested": list(member.dismissals.values_list("item__title", flat=True)),
        "proposals": list(member.proposals.values_list("title", flat=True)),
    }


def _format_cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, bool):
        return "yes" if value else "no"
    return escape_formula(value) if isinstance(value, str) else value
