"""Saving, merging and deleting attribute types and attribute values."""

from typing import TypedDict

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from reviewsite.catalogue.models import MAX_ATTRIBUTE_VALUE_LENGTH, Attribute, AttributeType, Item
from reviewsite.catalogue.services.versions import (
    increment_item_versions,
    invalidate_catalogue_counts,
    mark_for_reanalysis,
)
from reviewsite.catalogue.validators import ErrorCollector, clean_text, validate_unique_value
from reviewsite.core.db.relations import reassign_related
from reviewsite.core.exceptions import InputError


class AttributeTypeFields(TypedDict, total=False):
    """The editable fields of an attribute type."""

    slug: str
    name: str
    is_facet: bool
    is_name: bool
    for_cold_start: bool
    most_values: int
    is_ordered: bool


def normalise_type_slug(slug: str) -> str:
    """Slugify `slug` as an import does a column header, so that the column finds the type."""
    return slugify(slug, allow_unicode=True) or "tag"


@transaction.atomic
def save_attribute_type(attribute_type: AttributeType, fields: AttributeTypeFields) -> None:
    """Apply `fields` to `attribute_type`, validate it and save it. Raise `ValidationError`.

    To create a type, pass `AttributeType(catalogue=...)`.
    """
    stored_type = AttributeType.objects.get(id=attribute_type.id) if attribute_type.id else None
    for name, value in fields.items():
        setattr(attribute_type, name, value)
    if "slug" in fields:
        attribute_type.slug = normalise_type_slug(attribute_type.slug)
    # Skip an unchanged identity: an import can store a slug that would not be valid here.
    has_same_identity = stored_type is not None and stored_type.slug == attribute_type.slug
    attribute_type.full_clean(exclude={"catalogue", "slug"} if has_same_identity else None)
    attribute_type.save()

    items = Item.objects.filter(item_attributes__attribute__type=attribute_type)
    if stored_type and stored_type.is_name != attribute_type.is_name:
        mark_for_reanalysis(items, attribute_type.catalogue_id)
    else:
        increment_item_versions(items, attribute_type.catalogue_id)


@transaction.atomic
def rename_attribute(attribute: Attribute, value: str) -> None:
    """Change the value of `attribute` for all its items. Raise `ValidationError` under "value"."""
    errors = ErrorCollector()
    with errors.capture("value"):
        value = clean_text(value, MAX_ATTRIBUTE_VALUE_LENGTH, required=True)
        validate_unique_value(attribute, value)
    errors.raise_if_any()
    attribute.value = value
    attribute.save()
    items = Item.objects.filter(item_attributes__attribute=attribute)
    mark_for_reanalysis(items, attribute.type.catalogue_id)


@transaction.atomic
def merge_attributes(target: Attribute, *sources: Attribute) -> None:
    """Move the items of `sources` to `target`, and delete `sources`."""
    if any(source.type_id != target.type_id for source in sources):
        raise InputError("Only values of one type can be merged.")
    mark_for_reanalysis(Item.objects.filter(item_attributes__attribute__in=sources))
    for source in sources:
        _reassign_and_delete(source, target)


@transaction.atomic
def merge_attribute_types(target: AttributeType, *sources: AttributeType) -> None:
    """Move the values of `sources` to `target`, merging equal values, and delete `sources`."""
    if any(source.catalogue_id != target.catalogue_id for source in sources):
        raise InputError("Only types of one catalogue can be merged.")
    items = Item.objects.filter(item_attributes__attribute__type__in=sources)
    mark_for_reanalysis(items, target.catalogue_id)
    for source in sources:
        shared_attributes = target.attributes.filter(value__in=source.attributes.values("value"))
        targets_by_value = {attribute.value: attribute for attribute in shared_attributes}
        for duplicate in source.attributes.filter(value__in=shared_attributes.values("value")):
            _reassign_and_delete(duplicate, targets_by_value[duplicate.value])
        _reassign_and_delete(source, target)


@transaction.atomic
def delete_attributes(attributes: QuerySet[Attribute]) -> None:
    mark_for_reanalysis(Item.objects.filter(item_attributes__attribute__in=attributes.values("id")))
    attributes.delete()


@transaction.atomic
def delete_attribute_types(attribute_types: QuerySet[AttributeType]) -> None:
    type_ids = attribute_types.values("id")
    mark_for_reanalysis(Item.objects.filter(item_attributes__attribute__type__in=type_ids))
    # Cached facets list a type even if no item has it.
    for catalogue_id in set(attribute_types.values_list("catalogue_id", flat=True)):
        invalidate_catalogue_counts(catalogue_id)
    attribute_types.delete()


def _reassign_and_delete[M: (Attribute, AttributeType)](source: M, target: M) -> None:
    reassign_related(source, target)
    source.delete()
