"""Serializers for catalogues, categories, attribute types and attribute values."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from reviewsite.api.serializers.common import PageQuerySerializer
from reviewsite.api.serializers.fields import AbsoluteURLField, CatalogueField, IdField
from reviewsite.catalogue.models import (
    MAX_ATTRIBUTE_VALUE_LENGTH,
    MAX_CATEGORY_NAME_LENGTH,
    AttributeType,
    Catalogue,
)
from reviewsite.catalogue.selectors import CategoryNode

_EDITABLE_ATTRIBUTE_TYPE_FIELDS = (
    "name",
    "is_facet",
    "is_name",
    "for_cold_start",
    "most_values",
    "is_ordered",
)


class CatalogueSerializer(serializers.Serializer[Catalogue]):
    slug = serializers.CharField()
    name = serializers.CharField()
    word = serializers.CharField(source="item_noun", help_text="What one item is called.")
    star_step = serializers.FloatField()
    url = AbsoluteURLField()


class CategorySerializer(serializers.Serializer[CategoryNode]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    # DRF removes declared fields from the class, so this does not replace `Field.parent`.
    parent = serializers.IntegerField(source="parent_id", allow_null=True)  # type: ignore[assignment]
    depth = serializers.IntegerField()
    item_count = serializers.IntegerField(help_text="Of published items in it or below it.")


class CategoryChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_CATEGORY_NAME_LENGTH)
    parent = IdField(allow_null=True, required=False)  # type: ignore[assignment]


class NewCategorySerializer(CategoryChangeSerializer):
    catalogue = CatalogueField()


class CategoryDeletionQuerySerializer(serializers.Serializer[Any]):
    heir = IdField(
        source="merge_target_id",
        required=False,
        help_text="The category that gets its items and its subcategories.",
    )


class AttributeTypeSerializer(serializers.ModelSerializer[AttributeType]):
    class Meta:
        model = AttributeType
        fields = ["id", "slug", *_EDITABLE_ATTRIBUTE_TYPE_FIELDS]
        read_only_fields = ["slug"]


class NewAttributeTypeSerializer(serializers.ModelSerializer[AttributeType]):
    catalogue = CatalogueField()

    class Meta:
        model = AttributeType
        fields = ["catalogue", "slug", *_EDITABLE_ATTRIBUTE_TYPE_FIELDS]


@extend_schema_serializer(component_name="Value")
class AttributeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    type = serializers.CharField(source="type.slug", read_only=True)
    value = serializers.CharField(max_length=MAX_ATTRIBUTE_VALUE_LENGTH)


class AttributeQuerySerializer(PageQuerySerializer):
    type = IdField(required=False)
    q = serializers.CharField(
        max_length=MAX_ATTRIBUTE_VALUE_LENGTH,
        default="",
        allow_blank=True,
        help_text="A person or place.",
    )
