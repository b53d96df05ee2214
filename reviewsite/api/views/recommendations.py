"""Recommendations, similar items and predicted ratings."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.filters import RecommendationFilterForm
from recommender.model_types import RANKER
from recommender.onboarding import get_onboarding_items
from recommender.recommendations import RecommendationRequest, Recommender
from recommender.serving import ServingModels
from reviewsite.accounts.auth import get_member, get_member_or_none
from reviewsite.api.exceptions import ConflictError, validate_form
from reviewsite.api.pagination import SinglePagePagination
from reviewsite.api.serializers.common import CatalogueQuerySerializer
from reviewsite.api.serializers.items import ItemCardSerializer
from reviewsite.api.serializers.recommendations import (
    PredictionQuerySerializer,
    PredictionSerializer,
    RecommendationQuerySerializer,
    RecommendationSerializer,
    SimilarItemQuerySerializer,
)
from reviewsite.api.views.base import BaseListAPIView, get_published_item_or_404
from reviewsite.catalogue.models import Catalogue
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.listings.predictions import list_predictions
from reviewsite.listings.recommendations import MAX_RANKED_ITEMS, get_item_praise, get_member_praise

_PRAISE_RECOMMENDATION_COUNT = 20


class RecommendationListView(BaseListAPIView):
    permission_classes = [AllowAny]
    serializer_class = RecommendationSerializer
    query_serializer_class = RecommendationQuerySerializer
    pagination_class = SinglePagePagination

    @extend_schema(
        operation_id="suggest", description="For the member, or for anybody who sends `liked`."
    )
    def get(self, request: Request) -> Response:
        catalogue: Catalogue = self.query["catalogue"]
        recommendation_request = RecommendationRequest(
            count=self.query["n"],
            offset=self.query["start"],
            total_count=MAX_RANKED_ITEMS,
            only_unreviewed=self.query["new_only"],
            candidates=self._get_candidates(catalogue),
            exclude=self.query["exclude"],
        )
        model = None
        if "model" in self.query:
            model_name: str = self.query["model"]
            model = ServingModels(catalogue).get_model(RANKER, model_name)
            if model is None:
                raise ConflictError(f"{model_name} has yet to be trained. Try again in a while.")
        recommender = self._build_recommender(catalogue)
        return self.build_list_response(recommender.recommend(recommendation_request, model))

    def _get_candidates(self, catalogue: Catalogue) -> ItemQuerySet | None:
        """Return None if there is no filter, without the queries that the form makes."""
        if self.query.keys().isdisjoint({"category", "city", "near"}):
            return None
        form = RecommendationFilterForm.from_values(
            catalogue,
            category_id=self.query.get("category"),
            city=self.query.get("city"),
            near=get_published_item_or_404(self.query["near"]) if "near" in self.query else None,
        )
        validate_form(form)
        return form.get_candidates()

    def _build_recommender(self, catalogue: Catalogue) -> Recommender:
        if "liked" not in self.query:
            return Recommender(catalogue, get_member_or_none(self.request))
        liked_item_ids = list(dict.fromkeys(self.query["liked"]))
        return Recommender(catalogue, None, liked_item_ids, treat_as_liked=True)


class SimilarItemListView(BaseListAPIView):
    permission_classes = [AllowAny]
    serializer_class = RecommendationSerializer
    query_serializer_class = SimilarItemQuerySerializer
    pagination_class = SinglePagePagination

    @extend_schema(operation_id="list_similar_items")
    def get(self, request: Request, id: int) -> Response:
        item = get_published_item_or_404(id)
        recommender = Recommender(item.catalogue, get_member_or_none(request))
        recommendation_request = RecommendationRequest(
            count=self.query["n"], exclude=[item.id, *self.query["exclude"]]
        )
        if self.query["by"] == "fans":
            recommendations = recommender.recommend_also_liked(item, recommendation_request)
        else:
            recommendations = recommender.recommend_by_item_aspects(
                get_item_praise(item), recommendation_request
            )
        return self.build_list_response(recommendations)


class PraiseRecommendationListView(BaseListAPIView):
    serializer_class = RecommendationSerializer
    query_serializer_class = CatalogueQuerySerializer
    pagination_class = SinglePagePagination

    @extend_schema(
        operation_id="suggest_by_praise",
        description="Items that others praise for what the member often praises.",
    )
    def get(self, request: Request) -> Response:
        member = get_member(request)
        catalogue: Catalogue = self.query["catalogue"]
        recommendations = Recommender(catalogue, member).recommend_by_member_aspects(
            get_member_praise(member, catalogue),
            RecommendationRequest(count=_PRAISE_RECOMMENDATION_COUNT),
        )
        return self.build_list_response(recommendations)


class OnboardingItemListView(BaseListAPIView):
    serializer_class = ItemCardSerializer
    query_serializer_class = CatalogueQuerySerializer
    pagination_class = SinglePagePagination

    @extend_schema(
        operation_id="list_starters",
        description="Varied, well-known items for a new member to rate.",
    )
    def get(self, request: Request) -> Response:
        items = get_onboarding_items(get_member(request), self.query["catalogue"])
        return self.build_list_response(items)


class PredictionListView(BaseListAPIView):
    serializer_class = PredictionSerializer
    query_serializer_class = PredictionQuerySerializer
    pagination_class = SinglePagePagination

    @extend_schema(
        operation_id="predict_stars",
        description="In the order asked. An id of no published item is left out.",
    )
    def get(self, request: Request) -> Response:
        return self.build_list_response(list_predictions(get_member(request), self.query["items"]))
