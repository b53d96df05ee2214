"""Creating and enriching items from drafts. A draft adds data, and never removes any."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.catalogue.selectors import get_merged_item_ids
from reviewsite.catalogue.services.slugs import (
    format_slug_source,
    generate_unique_slug,
    generate_unique_slugs,
)
from reviewsite.catalogue.services.taxonomy import (
    get_or_create_attribute_type,
    get_or_create_attributes,
    get_or_create_categories,
    link_attributes,
    link_categories,
)
from reviewsite.catalogue.services.versions import (
    increment_item_versions,
    invalidate_catalogue_counts,
    mark_for_reanalysis,
)
from reviewsite.core.db import bulk

_DRAFT_FIELD_DEFAULTS: dict[str, Any] = {
    "title": "",
    "year": None,
    "description": "",
    "latitude": None,
    "longitude": None,
    "imdb_id": "",
    "tmdb_id": "",
}
"""The columns that `ItemDraft.fields` may set, and their values in a new item that omits them."""

_OTHER_FIELD_DEFAULTS = {
    field.name: field.get_default()
    for field in Item._meta.fields
    if field.name in ("picture", "is_proposed", "needs_reanalysis", *Item.COUNTER_FIELDS)
}
"""A raw INSERT must supply these too, because they have no default in the database."""


class ItemSaveCounts(NamedTuple):
    created: int
    changed: int


@transaction.atomic
def upsert_items(catalogue: Catalogue, source: str, drafts: Sequence[ItemDraft]) -> ItemSaveCounts:
    """Create or update one item for each of `drafts`, matched on `source` and `source_id`.

    The source ids must be distinct. A draft is skipped if its item was merged into another.
    """
    merged_ids = get_merged_item_ids(catalogue, source)
    drafts = [draft for draft in drafts if draft.source_id not in merged_ids]
    # The exclusion repeats the condition of the partial unique index, so that the query uses it.
    items = catalogue.items.exclude(source="").filter(
        source=source, source_id__in=[draft.source_id for draft in drafts]
    )
    existing_rows = {
        row.pop("source_id"): row for row in items.values("id", "source_id", *_DRAFT_FIELD_DEFAULTS)
    }
    new_drafts = [draft for draft in drafts if draft.source_id not in existing_rows]
    _insert_items(catalogue, source, new_drafts)
    item_ids = dict(items.values_list("source_id", "id"))

    updated_rows = []
    retitled_ids = set()
    for draft in drafts:
        if (row := existing_rows.get(draft.source_id)) is None:
            continue
        if (updated_row := {**row, **draft.fields}) != row:
            updated_rows.append(
                {**updated_row, "search_key": make_search_key(updated_row["title"])}
            )
            if updated_row["title"] != row["title"]:
                retitled_ids.add(row["id"])
    bulk.update_rows(Item, updated_rows)

    drafts_by_item_id = {item_ids[draft.source_id]: draft for draft in drafts}
    ids_with_new_categories = _add_categories(catalogue, drafts_by_item_id)
    ids_with_new_attributes = _add_attributes(catalogue, drafts_by_item_id)

    existing_ids = {row["id"] for row in existing_rows.values()}
    updated_ids = {row["id"] for row in updated_rows}
    changed_ids = existing_ids & (updated_ids | ids_with_new_categories | ids_with_new_attributes)
    reanalysis_ids = changed_ids & (retitled_ids | ids_with_new_attributes)
    increment_item_versions(Item.objects.filter(id__in=changed_ids - reanalysis_ids))
    mark_for_reanalysis(Item.objects.filter(id__in=reanalysis_ids))
    if new_drafts:
        invalidate_catalogue_counts(catalogue.id)
    return ItemSaveCounts(created=len(new_drafts), changed=len(changed_ids))


@transaction.atomic
def create_item_from_draft(catalogue: Catalogue, draft: ItemDraft, **extra_fields: Any) -> Item:
    """Create a local item, which has no source, from `draft.fields` and `extra_fields`."""
    slug = generate_unique_slug(catalogue, draft.fields["title"], draft.fields.get("year"))
    item = catalogue.items.create(slug=slug, **draft.fields, **extra_fields)
    _add_categories(catalogue, {item.id: draft})
    _add_attributes(catalogue, {item.id: draft})
    if item.is_published:
        invalidate_catalogue_counts(catalogue.id)
    return item


def _insert_items(catalogue: Catalogue, source: str, drafts: Sequence[ItemDraft]) -> None:
    slug_sources = (
        draft.slug or format_slug_source(draft.fields.get("title", ""), draft.fields.get("year"))
        for draft in drafts
    )
    slugs = generate_unique_slugs(catalogue, slug_sources)
    rows = (
        {
            **_DRAFT_FIELD_DEFAULTS,
            **draft.fields,
            "source_id": draft.source_id,
            "slug": slug,
            "search_key": make_search_key(draft.fields.get("title", "")),
            "is_published": draft.is_published,
        }
        for draft, slug in zip(drafts, slugs, strict=True)
    )
    constants = {"catalogue_id": catalogue.id, "source": source, **_OTHER_FIELD_DEFAULTS}
    bulk.insert_rows(Item, rows, constants=constants)


def _add_categories(catalogue: Catalogue, drafts_by_item_id: Mapping[int, ItemDraft]) -> set[int]:
    """Link each item to its draft's categories. Return the ids of the items that gained one."""
    paths = (path for draft in drafts_by_item_id.values() for path in draft.categories)
    category_ids = get_or_create_categories(catalogue, paths)
    links = [
        (item_id, category_ids[path])
        for item_id, draft in drafts_by_item_id.items()
        for path in draft.categories
    ]
    return link_categories(links)


def _add_attributes(catalogue: Catalogue, drafts_by_item_id: Mapping[int, ItemDraft]) -> set[int]:
    """Link each item to its draft's attributes. Return the ids of the items that gained one."""
    item_values_by_type: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for item_id, draft in drafts_by_item_id.items():
        for type_name, values in draft.attributes.items():
            item_values_by_type[type_name] += ((item_id, value) for value in values)
    links: list[tuple[int, int]] = []
    for type_name, item_values in item_values_by_type.items():
        if not item_values:  # an empty column creates no type
            continue
        attribute_ids = get_or_create_attributes(
            get_or_create_attribute_type(catalogue, type_name),
            (value for _item_id, value in item_values),
        )
        links += ((item_id, attribute_ids[value]) for item_id, value in item_values)
    return link_attributes(links)
