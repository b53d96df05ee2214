from typing import Any, override

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from reviewsite.api.serializers.analysis import MAX_FEATURE_KEY_LENGTH, BaseAnalysisSerializer
from reviewsite.api.serializers.common import (
    AuthorSerializer,
    KeysetQuerySerializer,
    NamedSerializer,
)
from reviewsite.api.serializers.fields import AbsoluteURLField, IdField
from reviewsite.catalogue.constants import MAX_QUERY_LENGTH
from reviewsite.listings.reviews import AnalysedReview, ReviewSort
from reviewsite.reviews.models import MAX_TEXT_LENGTH, MAX_TITLE_LENGTH, Report, Revision

ID_SORTS = ("-id", "id")


class AnalysisSerializer(BaseAnalysisSerializer):
    """The stored analysis of a review, nested in `ReviewSerializer`."""

    @override
    def get_attribute(self, instance: AnalysedReview) -> dict[str, Any] | None:
        if instance.analysis is None:
            return None
        return {
            "rating": instance.analysis.stars,
            "confidence": instance.analysis.confidence,
            "opinions": instance.opinions,
        }


class ReviewSerializer(serializers.Serializer[AnalysedReview]):
    id = serializers.IntegerField(source="review.id")
    stars = serializers.FloatField(source="review.stars", allow_null=True)
    title = serializers.CharField(source="review.title", allow_blank=True)
    text = serializers.CharField(source="review.text", allow_blank=True)
    is_spoiler = serializers.BooleanField(source="review.is_spoiler")
    url = AbsoluteURLField(source="review.get_absolute_url")
    item = NamedSerializer(source="review.item")
    member = AuthorSerializer(source="review.member")
    written_at = serializers.DateTimeField(source="review.written_at", allow_null=True)
    is_edited = serializers.BooleanField(source="review.is_edited")
    is_hidden = serializers.BooleanField(
        source="review.is_hidden", help_text="By staff. Only its author then sees it."
    )
    helpful_count = serializers.IntegerField(source="review.helpful_count")
    is_voted = serializers.BooleanField(source="review.is_voted")
    analysis = AnalysisSerializer(
        allow_null=True, help_text="Null until it has been read, or if it has no words."
    )


@extend_schema_serializer(component_name="Words")
class ReviewChangeSerializer(serializers.Serializer[Any]):
    """Checks types only. `ReviewForm` then applies the rules that the pages share."""

    stars = serializers.FloatField(allow_null=True, required=False)
    title = serializers.CharField(allow_blank=True, required=False, max_length=MAX_TITLE_LENGTH)
    text = serializers.CharField(
        allow_blank=True, required=False, help_text=f"Markdown, to {MAX_TEXT_LENGTH:,} characters."
    )
    is_spoiler = serializers.BooleanField(required=False)


@extend_schema_serializer(component_name="NewReview")
class NewReviewSerializer(ReviewChangeSerializer):
    item = IdField()


class ReviewQuerySerializer(KeysetQuerySerializer):
    item = IdField(required=False)
    member = IdField(required=False)
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH, required=False)
    worded = serializers.BooleanField(
        default=False, help_text="Leave out ratings that have no words."
    )
    stars = serializers.FloatField(
        min_value=0.5, max_value=5, required=False, help_text="It needs `item`."
    )
    feature = serializers.CharField(
        max_length=MAX_FEATURE_KEY_LENGTH,
        required=False,
        help_text="A topic’s key. It needs `item`.",
    )
    sort = serializers.ChoiceField(
        [*ID_SORTS, *(sort.value for sort in ReviewSort)],
        default="-id",
        help_text="Pages by `id` never shift. The named orders need `item`, or but for `you`, "
        "`member`.",
    )

    @override
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # No index serves a named order over all reviews.
        is_unindexed_sort = attrs["sort"] not in ID_SORTS and "member" not in attrs
        requires_item = (
            "stars" in attrs
            or "feature" in attrs
            or attrs["sort"] == ReviewSort.PERSONAL
            or is_unindexed_sort
        )
        if requires_item and "item" not in attrs:
            raise serializers.ValidationError({"item": "That filter or order needs one."})
        return attrs


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    class Meta:
        model = Revision
        fields = ["stars", "title", "text", "written_at"]


@extend_schema_serializer(component_name="Complaint")
class ReportSerializer(serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ["reason", "note"]
