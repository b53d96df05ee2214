"""Staff's edits to items. Merging and deleting affect reviews, and are in `reviews.services`."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import TypedDict

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.db.models import F, QuerySet

from reviewsite.catalogue.images import delete_picture_on_commit
from reviewsite.catalogue.models import MAX_ITEM_DESCRIPTION_LENGTH, AttributeType, Item
from reviewsite.catalogue.services.slugs import generate_unique_slug
from reviewsite.catalogue.services.taxonomy import (
    get_or_create_attributes,
    link_attributes,
    link_categories,
)
from reviewsite.catalogue.services.versions import (
    increment_item_versions,
    invalidate_item_counts,
    mark_for_reanalysis,
)
from reviewsite.catalogue.validators import (
    ErrorCollector,
    clean_attribute_values,
    validate_category_ids,
    validate_unique_slug,
)


class ItemFields(TypedDict, total=False):
    """The editable fields of an item."""

    title: str
    year: int | None
    description: str
    latitude: float | None
    longitude: float | None
    imdb_id: str
    tmdb_id: str
    is_published: bool
    slug: str
    """If empty, a stored item keeps its slug and a new item gets a generated one."""
    picture: File[bytes] | str
    """The result of `images.prepare_picture`, or "" to remove the picture."""


@transaction.atomic
def save_item(
    item: Item,
    fields: ItemFields,
    *,
    category_ids: Collection[int] | None = None,
    attribute_values: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Validate an edit, apply it to `item` and save it. To create one, pass `Item(catalogue=...)`.

    `category_ids` replaces the item's categories. `attribute_values` maps a type's slug to the
    item's values of that type, in order. Whatever is omitted stays unchanged.

    Raise a `ValidationError` keyed by the names in `fields`, "categories" and "attributes".
    """
    stored_item = Item.objects.get(id=item.id) if item.id else None
    for name, value in fields.items():
        setattr(item, name, value)
    if stored_item is None:
        changed_fields = {"title", *fields}
    else:
        item.slug = item.slug or stored_item.slug
        changed_fields = {
            name for name in fields if getattr(item, name) != getattr(stored_item, name)
        }

    errors = ErrorCollector()
    _validate_fields(item, changed_fields, errors)
    values_by_type: dict[AttributeType, list[str]] = {}
    if attribute_values:
        with errors.capture("attributes"):
            values_by_type = _clean_values_by_type(item, attribute_values)
    if category_ids is not None:
        with errors.capture("categories"):
            valid_ids = set(item.catalogue.categories.values_list("id", flat=True))
            validate_category_ids(category_ids, valid_ids)
    errors.raise_if_any()

    if stored_item is None:
        item.slug = item.slug or generate_unique_slug(item.catalogue, item.title, item.year)
        item.save()
    else:
        _update_fields(item, stored_item, changed_fields)
    if category_ids is not None:
        item.categories.set(category_ids)
    needs_reanalysis = "title" in changed_fields
    for attribute_type, values in values_by_type.items():
        needs_reanalysis |= _replace_attributes(item, attribute_type, values)
    if needs_reanalysis:
        mark_for_reanalysis(Item.objects.filter(id=item.id), item.catalogue_id)
    else:
        increment_item_versions(Item.objects.filter(id=item.id), item.catalogue_id)


@transaction.atomic
def add_items_to_categories(items: QuerySet[Item], category_ids: Collection[int]) -> None:
    """Link `items` to categories, which the caller has checked are in the same catalogue."""
    item_ids = list(items.values_list("id", flat=True))
    link_categories(list(product(item_ids, category_ids)))
    increment_item_versions(Item.objects.filter(id__in=item_ids))


@transaction.atomic
def remove_items_from_categories(items: QuerySet[Item], category_ids: Collection[int]) -> None:
    item_ids = list(items.values_list("id", flat=True))
    Item.categories.through.objects.filter(item__in=item_ids, category__in=category_ids).delete()
    increment_item_versions(Item.objects.filter(id__in=item_ids))


@transaction.atomic
def set_items_published(items: QuerySet[Item], is_published: bool) -> None:
    """Publish or unpublish `items`. Either decision closes a pending proposal."""
    invalidate_item_counts(items)
    items.update(is_published=is_published, is_proposed=False, version=F("version") + 1)


def _validate_fields(item: Item, field_names: set[str], errors: ErrorCollector) -> None:
    if not item.slug:  # it will be generated
        field_names = field_names - {"slug"}
    with errors.capture():
        item.clean_fields(exclude={field.name for field in Item._meta.fields} - field_names)
    if "slug" in field_names:
        with errors.capture("slug"):
            validate_unique_slug(item, item.slug)
    # `clean_fields` does not enforce the `max_length` of a TextField, and NaN passes a range check.
    if "description" in field_names:
        with errors.capture("description"):
            MaxLengthValidator(MAX_ITEM_DESCRIPTION_LENGTH)(item.description)
    for name in field_names & {"latitude", "longitude"}:
        coordinate = getattr(item, name)
        with errors.capture(name):
            if isinstance(coordinate, float) and math.isnan(coordinate):
                raise ValidationError("Enter a number.", code="invalid")


def _clean_values_by_type(
    item: Item, attribute_values: Mapping[str, Sequence[str]]
) -> dict[AttributeType, list[str]]:
    types_by_slug = {
        attribute_type.slug: attribute_type
        for attribute_type in item.catalogue.attribute_types.all()
    }
    if unknown_slugs := attribute_values.keys() - types_by_slug.keys():
        raise ValidationError(f"There is no attribute type {min(unknown_slugs)!a}.", code="invalid")
    return {
        attribute_type: clean_attribute_values(attribute_values[slug])
        for slug, attribute_type in types_by_slug.items()
        if slug in attribute_values
    }


def _update_fields(item: Item, stored_item: Item, changed_fields: set[str]) -> None:
    """Write only `changed_fields`: writing the counters back would lose concurrent reviews."""
    update_fields = set(changed_fields)
    if "title" in changed_fields:
        update_fields.add("search_key")
    if "is_published" in changed_fields:
        item.is_proposed = False
        update_fields.add("is_proposed")
    item.save(update_fields=update_fields)
    if "slug" in changed_fields:
        item.aliases.create(slug=stored_item.slug)
    if "picture" in changed_fields:
        delete_picture_on_commit(stored_item.picture.name)


def _replace_attributes(item: Item, attribute_type: AttributeType, values: list[str]) -> bool:
    """Make `values` the item's ordered values of `attribute_type`. Return whether they changed."""
    links = item.item_attributes.filter(attribute__type=attribute_type)
    if list(links.values_list("attribute__value", flat=True)) == values:
        return False
    links.delete()
    attribute_ids = get_or_create_attributes(attribute_type, values)
    link_attributes([(item.id, attribute_ids[value]) for value in values])
    return True
