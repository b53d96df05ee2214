"""Bulk get-or-create of categories and attributes, and of their links to items."""

from collections.abc import Iterable, Sequence
from itertools import batched

from django.db.models import Model
from django.utils.text import capfirst, slugify

from reviewsite.catalogue.drafts import CategoryPath
from reviewsite.catalogue.models import (
    Attribute,
    AttributeType,
    Catalogue,
    Category,
    Item,
    ItemAttribute,
)
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.core.db import bulk

_MAX_TYPE_NAME_LENGTH = 50
_VALUE_BATCH_SIZE = 5000


def get_or_create_categories(
    catalogue: Catalogue, paths: Iterable[CategoryPath]
) -> dict[CategoryPath, int]:
    """Map each of `paths` to the id of its last category. Names match case-insensitively."""
    by_parent_and_name = {
        (category.path[: -category.steplen], category.name.casefold()): category
        for category in Category.objects.filter(catalogue=catalogue)
    }
    category_ids = {}
    for path in dict.fromkeys(paths):
        parent = None
        for name in path:
            key = (parent.path if parent else "", name.casefold())
            if key not in by_parent_and_name:
                by_parent_and_name[key] = insert_category(catalogue, name, parent)
            parent = by_parent_and_name[key]
            category_ids[path] = parent.id
    return category_ids


def insert_category(catalogue: Catalogue, name: str, parent: Category | None) -> Category:
    """Add a child of `parent`, or a root, with no validation."""
    fields = {"catalogue": catalogue, "name": name}
    category: Category = (
        Category.objects.add_child(parent, fields) if parent else Category.objects.add_root(fields)
    )
    return category


def get_or_create_attribute_type(catalogue: Catalogue, name: str) -> AttributeType:
    """Return the type whose slug is `name` slugified. `name` is typically a CSV column header."""
    attribute_type, _created = AttributeType.objects.get_or_create(
        catalogue=catalogue,
        slug=slugify(name, allow_unicode=True)[:_MAX_TYPE_NAME_LENGTH],
        defaults={"name": capfirst(name.replace("_", " "))[:_MAX_TYPE_NAME_LENGTH]},
    )
    return attribute_type


def get_or_create_attributes(
    attribute_type: AttributeType, values: Iterable[str]
) -> dict[str, int]:
    """Map each of `values` to the id of its attribute of `attribute_type`."""
    attribute_ids: dict[str, int] = {}
    for batch in batched(dict.fromkeys(values), _VALUE_BATCH_SIZE):
        stored_rows = attribute_type.attributes.filter(value__in=batch).values_list("value", "id")
        existing_ids = dict(stored_rows.all())
        new_rows = (
            {"value": value, "search_key": make_search_key(value)}
            for value in batch
            if value not in existing_ids
        )
        bulk.insert_rows(Attribute, new_rows, constants={"type_id": attribute_type.id})
        attribute_ids.update(stored_rows.all())
    return attribute_ids


def link_categories(links: Sequence[tuple[int, int]]) -> set[int]:
    """Insert the missing `(item_id, category_id)` links. Return the items that gained one."""
    return _insert_missing_links(Item.categories.through, "category_id", links)


def link_attributes(links: Sequence[tuple[int, int]]) -> set[int]:
    """Insert the missing `(item_id, attribute_id)` links. Return the items that gained one."""
    return _insert_missing_links(ItemAttribute, "attribute_id", links)


def _insert_missing_links(
    through_model: type[Model], target_column: str, links: Sequence[tuple[int, int]]
) -> set[int]:
    item_ids = {item_id for item_id, _target_id in links}
    stored_links = through_model._default_manager.filter(item_id__in=item_ids)
    existing_links = set(stored_links.values_list("item_id", target_column))
    new_rows = [
        {"item_id": item_id, target_column: target_id}
        for item_id, target_id in dict.fromkeys(links)
        if (item_id, target_id) not in existing_links
    ]
    bulk.insert_rows(through_model, new_rows)
    return {row["item_id"] for row in new_rows}
