from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.recommendations import Recommendation
from recommender.services.training import THESIS_RANKER_NAMES
from reviewsite.api.serializers.common import MAX_PAGE_SIZE
from reviewsite.api.serializers.fields import CatalogueField, IdField, IdListField
from reviewsite.api.serializers.items import ItemCardSerializer
from reviewsite.listings.predictions import ItemPrediction
from reviewsite.listings.recommendations import MAX_RANKED_ITEMS


@extend_schema_serializer(component_name="Suggestion")
class RecommendationSerializer(serializers.Serializer[Recommendation]):
    item = ItemCardSerializer()
    score = serializers.FloatField()
    reason = serializers.CharField(source="explanation_text")
    is_personal = serializers.BooleanField(source="explanation.is_personal")


class TopNQuerySerializer(serializers.Serializer[Any]):
    n = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=10)
    exclude = IdListField(
        max_length=500, default=list, help_text="Items to leave out. The list refills."
    )


class RecommendationQuerySerializer(TopNQuerySerializer):
    catalogue = CatalogueField()
    start = serializers.IntegerField(
        min_value=0, max_value=MAX_RANKED_ITEMS, default=0, help_text="How many to skip."
    )
    liked = IdListField(
        max_length=50, required=False, help_text="Suggest for somebody who likes just these."
    )
    new_only = serializers.BooleanField(
        default=False, help_text="Only items that nobody has reviewed."
    )
    category = IdField(required=False)
    city = serializers.CharField(max_length=200, required=False)
    near = IdField(required=False, help_text="An item.")
    model = serializers.ChoiceField(
        [DEFAULT_MODEL_NAME, *THESIS_RANKER_NAMES],
        required=False,
        help_text="It answers alone, with no fallback.",
    )


class SimilarItemQuerySerializer(TopNQuerySerializer):
    by = serializers.ChoiceField(
        ["fans", "praise"],
        default="fans",
        help_text="Liked by the same people, or praised for the same things.",
    )


class PredictionQuerySerializer(serializers.Serializer[Any]):
    items = IdListField(max_length=200, allow_empty=False)


class PredictionSerializer(serializers.Serializer[ItemPrediction]):
    item = serializers.IntegerField(source="item.id")
    predicted = serializers.FloatField(
        source="predicted_stars",
        allow_null=True,
        help_text="Null until the member has rated something.",
    )
    stars = serializers.FloatField(source="member_stars", allow_null=True, help_text="Their own.")
    is_to_see = serializers.BooleanField(source="is_on_watchlist")
