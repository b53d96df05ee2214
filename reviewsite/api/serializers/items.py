from collections.abc import Iterable
from typing import Any, override

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from reviewsite.api.serializers.common import HistogramField, KeysetQuerySerializer, NamedSerializer
from reviewsite.api.serializers.fields import AbsoluteURLField, CatalogueField, IdField, IdListField
from reviewsite.api.serializers.taxonomy import AttributeSerializer
from reviewsite.catalogue.constants import MAX_QUERY_LENGTH, MAX_SEARCH_RESULTS
from reviewsite.catalogue.facets import MIN_AVERAGE_CHOICES, FacetCount
from reviewsite.catalogue.filters import MAX_ATTRIBUTE_FILTERS
from reviewsite.catalogue.models import MAX_ITEM_SLUG_LENGTH, Item
from reviewsite.listings.items import FacetCounts, ItemSort
from reviewsite.reviews.statistics import count_by_stars

_FILTER_PARAMETERS = ("category", "attributes", "decade", "rating")
_MAX_LIST_LENGTH = 1000
"""Of an item's categories, and of its values of one attribute type."""


class ItemCardSerializer(serializers.Serializer[Item]):
    id = serializers.IntegerField()
    catalogue = serializers.CharField(source="catalogue.slug")
    title = serializers.CharField()
    year = serializers.IntegerField(allow_null=True)
    url = AbsoluteURLField()
    cover = AbsoluteURLField(source="cover_url")
    average = serializers.FloatField(
        allow_null=True, help_text="Of stated stars, from three ratings."
    )
    rating_count = serializers.IntegerField()
    review_count = serializers.IntegerField()


@extend_schema_field(AttributeSerializer(many=True))
class ItemAttributesField(serializers.Field[Any, Any, Any, Item]):
    """An item's attribute values, in their stored order. It makes one query."""

    @override
    def to_representation(self, value: Item) -> Any:
        links = value.item_attributes.select_related("attribute__type")
        return AttributeSerializer([link.attribute for link in links], many=True).data


class ItemHistogramField(HistogramField):
    """The histogram of an item's stated stars. It makes one query."""

    @override
    def get_attribute(self, instance: Item) -> dict[float, int]:
        return count_by_stars(instance.reviews.not_hidden(), instance.catalogue.star_step)


class ItemSerializer(ItemCardSerializer):
    slug = serializers.CharField()
    description = serializers.CharField(allow_blank=True)
    latitude = serializers.FloatField(allow_null=True)
    longitude = serializers.FloatField(allow_null=True)
    imdb_id = serializers.CharField(allow_blank=True)
    tmdb_id = serializers.CharField(allow_blank=True)
    is_published = serializers.BooleanField()
    categories = NamedSerializer(many=True)
    attributes = ItemAttributesField(source="*")
    histogram = ItemHistogramField()


class ItemChangeSerializer(serializers.ModelSerializer[Item]):
    slug = serializers.CharField(required=False, max_length=MAX_ITEM_SLUG_LENGTH)
    categories = IdListField(max_length=_MAX_LIST_LENGTH, required=False)
    attributes = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField(), max_length=_MAX_LIST_LENGTH),
        required=False,
        help_text="Values by their type’s slug. A type that is left out stays as it is.",
    )

    class Meta:
        model = Item
        fields = [
            *("title", "year", "description", "latitude", "longitude", "imdb_id", "tmdb_id"),
            *("is_published", "slug", "categories", "attributes"),
        ]


class NewItemSerializer(ItemChangeSerializer):
    catalogue = CatalogueField()

    class Meta:
        model = Item
        fields = ["catalogue", *ItemChangeSerializer.Meta.fields]
        validators: list[Any] = []  # DRF's uniqueness validator would make `slug` required.


class ItemFilterSerializer(serializers.Serializer[Any]):
    catalogue = CatalogueField()
    q = serializers.CharField(
        max_length=MAX_QUERY_LENGTH,
        required=False,
        allow_blank=True,
        help_text=f"It finds the best {MAX_SEARCH_RESULTS} matches at most.",
    )
    category = IdField(required=False, help_text="It includes all below it.")
    attributes = IdListField(
        max_length=MAX_ATTRIBUTE_FILTERS, required=False, help_text="Ids of values, all required."
    )
    decade = serializers.IntegerField(min_value=0, max_value=9999, required=False)
    rating = serializers.ChoiceField(
        [f"{average:g}" for average in MIN_AVERAGE_CHOICES],
        required=False,
        help_text="The least average.",
    )


class ItemQuerySerializer(ItemFilterSerializer, KeysetQuerySerializer):
    catalogue = CatalogueField(required=False, help_text="Filters, and the order `you`, need it.")
    sort = serializers.ChoiceField(
        [*(sort.value for sort in ItemSort), "id"],
        required=False,
        help_text="By default the best match, or the most reviewed. Pages by `id` never shift.",
    )

    @override
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        is_filtered = not attrs.keys().isdisjoint(_FILTER_PARAMETERS)
        if "catalogue" not in attrs and (is_filtered or attrs.get("sort") == ItemSort.PERSONAL):
            raise serializers.ValidationError(
                {"catalogue": "Filters, and the order `you`, need one."}
            )
        return attrs


@extend_schema_serializer(component_name="Count")
class FacetChoiceSerializer(serializers.Serializer[Any]):
    value = serializers.CharField(help_text="What the filter takes.")
    name = serializers.CharField()
    count = serializers.IntegerField()


class FacetSerializer(serializers.Serializer[Any]):
    filter = serializers.ChoiceField(_FILTER_PARAMETERS)
    name = serializers.CharField()
    choices = FacetChoiceSerializer(many=True)


class FacetsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    facets = FacetSerializer(many=True)

    @override
    def to_representation(self, instance: FacetCounts) -> dict[str, Any]:
        facets = instance.facets
        facet_list = [
            _build_facet("category", "Category", facets.categories),
            _build_facet("decade", "Decade", facets.decades),
            _build_facet("rating", "Rating", facets.min_averages),
            *(
                _build_facet("attributes", attribute_type.name, counts)
                for attribute_type, counts in facets.attributes.items()
            ),
        ]
        return super().to_representation({"count": instance.item_count, "facets": facet_list})


def _build_facet(parameter: str, name: str, counts: Iterable[FacetCount[Any]]) -> dict[str, Any]:
    """A choice's `value` is what the query `parameter` takes: a number, or an instance's id."""
    choices = [
        {
            "value": f"{value:g}" if isinstance(value, int | float) else value.id,
            "name": str(value),
            "count": item_count,
        }
        for value, item_count in counts
    ]
    return {"filter": parameter, "name": name, "choices": choices}
