"""Serializers that several resources use."""

from collections.abc import Mapping
from typing import Any, override

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from reviewsite.api.serializers.fields import MAX_ID, AbsoluteURLField, CatalogueField

MAX_PAGE_SIZE = 100


class PageQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=20)


class KeysetQuerySerializer(PageQuerySerializer):
    after = serializers.IntegerField(
        min_value=0,
        max_value=MAX_ID,
        required=False,
        help_text="For an order by id: the last id already seen. `next` sets it.",
    )


class CatalogueQuerySerializer(serializers.Serializer[Any]):
    catalogue = CatalogueField()


class CataloguePageQuerySerializer(PageQuerySerializer):
    catalogue = CatalogueField()


class NamedSerializer(serializers.Serializer[Any]):
    """A reference to any model instance: its id and its `str()`."""

    id = serializers.IntegerField()
    name = serializers.CharField(source="*")


class AuthorSerializer(NamedSerializer):
    origin = serializers.CharField(help_text="local, imported or simulated")
    url = AbsoluteURLField()


@extend_schema_serializer(component_name="Bar")
class HistogramBarSerializer(serializers.Serializer[Any]):
    stars = serializers.FloatField()
    count = serializers.IntegerField()


@extend_schema_field(HistogramBarSerializer(many=True))
class HistogramField(serializers.Field[Any, Any, Any, Any]):
    """Represents a mapping from stars to their count as a list of bars."""

    @override
    def to_representation(self, value: Mapping[float, int]) -> list[dict[str, float]]:
        return [{"stars": float(stars), "count": count} for stars, count in value.items()]
