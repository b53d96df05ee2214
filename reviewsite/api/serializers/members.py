"""Serializers for members' public profiles, and for the private resources under `me/`."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from recommender.selectors import CategoryRating
from reviewsite.api.serializers.analysis import FeatureSummarySerializer
from reviewsite.api.serializers.common import AuthorSerializer, HistogramField, NamedSerializer
from reviewsite.api.serializers.fields import CatalogueField, IdField, IdListField
from reviewsite.catalogue.models import MAX_ITEM_TITLE_LENGTH, Category


class MemberQuerySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=150)


class ProfileSerializer(serializers.Serializer[Any]):
    member = AuthorSerializer()
    ratings = serializers.IntegerField()
    reviews = serializers.IntegerField()
    mean = serializers.FloatField(allow_null=True)
    histogram = HistogramField()


@extend_schema_serializer(component_name="Picks")
class InterestsSerializer(serializers.Serializer[Any]):
    categories = IdListField(max_length=100)

    def validate_categories(self, category_ids: list[int]) -> list[Category]:
        categories = list(Category.objects.filter(id__in=category_ids))
        if len(categories) < len(set(category_ids)):
            raise serializers.ValidationError("One of these is not a category.")
        return categories


@extend_schema_serializer(component_name="Leaning")
class CategoryRatingSerializer(serializers.Serializer[CategoryRating]):
    category = NamedSerializer()
    stars = serializers.FloatField()
    count_rated = serializers.IntegerField(source="rating_count")


@extend_schema_serializer(component_name="Taste")
class PreferencesSerializer(FeatureSummarySerializer):
    categories = CategoryRatingSerializer(many=True)


class ProposalSerializer(NamedSerializer):
    is_waiting = serializers.BooleanField(source="is_proposed")
    is_published = serializers.BooleanField()


class NewProposalSerializer(serializers.Serializer[Any]):
    catalogue = CatalogueField()
    title = serializers.CharField(max_length=MAX_ITEM_TITLE_LENGTH)
    year = serializers.IntegerField(required=False)
    category = IdField(required=False)
    description = serializers.CharField(required=False, allow_blank=True)
    attributes = serializers.DictField(
        child=serializers.CharField(),
        default=dict,
        help_text="One value for any type that is a filter, by its slug.",
    )
    is_no_duplicate = serializers.BooleanField(
        default=False, help_text="Send it though there are items with a similar title."
    )
