"""Sentiment analysis of unsaved text, and the opinions in an item's reviews."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from reviewsite.api.serializers.analysis import (
    AnalysisInputSerializer,
    FeatureSummarySerializer,
    MentionQuerySerializer,
    MentionSerializer,
    TextAnalysisSerializer,
)
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView, get_published_item_or_404
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.ratelimit import RateLimitScope
from sentiment.engine.orientation import Polarity
from sentiment.inference import ReviewInput
from sentiment.opinion_resolver import OpinionResolver
from sentiment.previews import get_class_probabilities, preview_review
from sentiment.selectors import get_item_profile, get_mention_sentences


class TextAnalysisView(BaseAPIView):
    permission_classes = [AllowAny]
    serializer_class = TextAnalysisSerializer
    write_rate_limit_scope = RateLimitScope.ANALYSIS

    @extend_schema(
        operation_id="analyse_text",
        description="Nothing is stored.",
        request=AnalysisInputSerializer,
    )
    def post(self, request: Request) -> Response:
        serializer = AnalysisInputSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        data = serializer.validated_data
        item_id: int | None = data.get("item")
        if item_id is not None:
            catalogue = get_published_item_or_404(item_id).catalogue
        else:
            catalogue = data.get("catalogue") or get_object_or_404(Catalogue.objects.all()[:1])
        review = ReviewInput(data["title"], data["text"], item_id=item_id)
        preview = preview_review(catalogue, review)
        probabilities = get_class_probabilities(catalogue, preview.document)
        analysis = {
            "rating": preview.stars,
            "confidence": preview.confidence,
            "opinions": preview.opinions,
            "is_english": preview.is_english,
            "pref": [
                {"stars": stars, "probability": probability}
                for stars, probability in probabilities.items()
            ],
        }
        return Response(self.get_serializer(analysis).data)


class FeatureSummaryView(BaseAPIView):
    permission_classes = [AllowAny]
    serializer_class = FeatureSummarySerializer

    @extend_schema(operation_id="get_praise_and_criticism")
    def get(self, request: Request, id: int) -> Response:
        item = get_published_item_or_404(id)
        profile = get_item_profile(item, OpinionResolver.for_catalogue(item.catalogue))
        return Response(self.get_serializer(profile.summary).data)


class MentionListView(BaseListAPIView):
    permission_classes = [AllowAny]
    serializer_class = MentionSerializer
    query_serializer_class = MentionQuerySerializer

    @extend_schema(
        operation_id="list_sentences",
        description="The sentences behind one count of praise or criticism.",
    )
    def get(self, request: Request, id: int) -> Response:
        item = get_published_item_or_404(id)
        sentences_by_review_id = get_mention_sentences(
            item,
            OpinionResolver.for_catalogue(item.catalogue),
            self.query["feature"],
            Polarity(self.query["polarity"]),
        )
        mentions = [
            {
                "review": review_id,
                "sentences": [
                    "".join(segment.text for segment in sentence) for sentence in sentences
                ],
            }
            for review_id, sentences in sentences_by_review_id.items()
        ]
        return self.build_list_response(mentions)
