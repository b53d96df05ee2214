"""Serializers for the results of sentiment analysis."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from reviewsite.api.serializers.common import PageQuerySerializer
from reviewsite.api.serializers.fields import CatalogueField, IdField
from reviewsite.reviews.models import MAX_TEXT_LENGTH, MAX_TITLE_LENGTH
from sentiment.engine.aspect_opinions import FeatureOpinion
from sentiment.engine.aspect_summary import FeatureCounts
from sentiment.engine.orientation import Polarity

MAX_FEATURE_KEY_LENGTH = 200


@extend_schema_serializer(
    description="Positions count Unicode code points, in the title or the text."
)
class OpinionSerializer(serializers.Serializer[FeatureOpinion]):
    feature = serializers.CharField(
        source="feature_text", allow_blank=True, help_text="As written; empty if none is named."
    )
    key = serializers.CharField(
        allow_blank=True, help_text="What all spellings of the feature share."
    )
    opinion = serializers.CharField(source="opinion_text")
    polarity = serializers.ChoiceField([polarity.value for polarity in Polarity])
    in_title = serializers.BooleanField(source="raw_opinion.in_title")
    start = serializers.IntegerField(source="raw_opinion.start")
    end = serializers.IntegerField(source="raw_opinion.end")
    feature_start = serializers.IntegerField(source="raw_opinion.feature_start")
    feature_end = serializers.IntegerField(source="raw_opinion.feature_end")


class BaseAnalysisSerializer(serializers.Serializer[Any]):
    rating = serializers.FloatField(
        allow_null=True, help_text="Inferred stars; null if there is no basis."
    )
    confidence = serializers.FloatField(allow_null=True, help_text="Of being within half a star.")
    opinions = OpinionSerializer(many=True)


@extend_schema_serializer(component_name="Text")
class AnalysisInputSerializer(serializers.Serializer[Any]):
    catalogue = CatalogueField(required=False, help_text="By default the item’s, or the first.")
    item = IdField(required=False, help_text="So that its title and its people are recognised.")
    title = serializers.CharField(
        max_length=MAX_TITLE_LENGTH, default="", allow_blank=True, trim_whitespace=False
    )
    text = serializers.CharField(
        max_length=MAX_TEXT_LENGTH, allow_blank=True, trim_whitespace=False
    )


@extend_schema_serializer(component_name="Chance")
class ClassProbabilitySerializer(serializers.Serializer[Any]):
    stars = serializers.FloatField()
    probability = serializers.FloatField()


@extend_schema_serializer(component_name="Reading")
class TextAnalysisSerializer(BaseAnalysisSerializer):
    is_english = serializers.BooleanField()
    pref = ClassProbabilitySerializer(
        many=True, help_text="PREF’s classes; empty if it knows none of the words."
    )


@extend_schema_serializer(component_name="Topic")
class FeatureCountsSerializer(serializers.Serializer[FeatureCounts]):
    key = serializers.CharField()
    name = serializers.CharField()
    praise = serializers.IntegerField()
    criticism = serializers.IntegerField()


@extend_schema_serializer(component_name="Summary")
class FeatureSummarySerializer(serializers.Serializer[Any]):
    praised = FeatureCountsSerializer(many=True)
    criticised = FeatureCountsSerializer(many=True)


class MentionQuerySerializer(PageQuerySerializer):
    feature = serializers.CharField(max_length=MAX_FEATURE_KEY_LENGTH, help_text="A topic’s key.")
    polarity = serializers.ChoiceField([Polarity.POSITIVE.value, Polarity.NEGATIVE.value])


@extend_schema_serializer(component_name="Quote")
class MentionSerializer(serializers.Serializer[Any]):
    review = serializers.IntegerField()
    sentences = serializers.ListField(child=serializers.CharField())
