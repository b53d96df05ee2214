"""The private resources of the authenticated member, under `me/`."""

from typing import override

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.selectors import get_category_ratings
from recommender.services.feedback import set_dismissed, set_interests
from reviewsite.accounts.auth import get_member
from reviewsite.api.exceptions import ConflictError
from reviewsite.api.serializers.common import CatalogueQuerySerializer
from reviewsite.api.serializers.items import ItemCardSerializer
from reviewsite.api.serializers.members import (
    InterestsSerializer,
    NewProposalSerializer,
    PreferencesSerializer,
    ProposalSerializer,
)
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView, get_published_item_or_404
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.selectors import get_member_proposals
from reviewsite.catalogue.services.proposals import LikelyDuplicatesError, submit_proposal
from reviewsite.reviews.selectors import get_watchlist
from reviewsite.reviews.services.watchlist import set_watchlisted
from sentiment.engine.aspect_summary import summarise_features
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import get_member_feature_counts


@extend_schema_view(get=extend_schema(operation_id="list_to_see"))
class WatchlistView(BaseListAPIView):
    serializer_class = ItemCardSerializer

    @override
    def get_queryset(self) -> QuerySet[Item]:
        return get_watchlist(get_member(self.request))


class WatchlistEntryView(BaseAPIView):
    """`id` is the item's."""

    @extend_schema(operation_id="add_to_see", request=None, responses={204: None})
    def put(self, request: Request, id: int) -> Response:
        set_watchlisted(get_member(request), get_published_item_or_404(id), True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(operation_id="remove_from_to_see", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        set_watchlisted(get_member(request), get_published_item_or_404(id), False)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(get=extend_schema(operation_id="list_not_interested"))
class DismissalListView(BaseListAPIView):
    serializer_class = ItemCardSerializer

    @override
    def get_queryset(self) -> QuerySet[Item]:
        items = Item.objects.published().filter(dismissals__member=get_member(self.request))
        return items.for_cards().order_by("-dismissals__id")


class DismissalView(BaseAPIView):
    """`id` is the item's."""

    @extend_schema(operation_id="say_not_interested", request=None, responses={204: None})
    def put(self, request: Request, id: int) -> Response:
        set_dismissed(get_member(request), get_published_item_or_404(id), True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(operation_id="undo_not_interested", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        set_dismissed(get_member(request), get_published_item_or_404(id), False)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InterestsView(BaseAPIView):
    serializer_class = InterestsSerializer

    @extend_schema(operation_id="get_interests")
    def get(self, request: Request) -> Response:
        interests = get_member(request).interests.order_by("id")
        category_ids = interests.values_list("category", flat=True)
        return Response(self.get_serializer({"categories": category_ids}).data)

    @extend_schema(
        operation_id="set_interests",
        description="They steer suggestions until the member likes something.",
        responses={204: None},
    )
    def put(self, request: Request) -> Response:
        serializer = self.get_serializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        set_interests(get_member(request), serializer.validated_data["categories"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class PreferencesView(BaseAPIView):
    serializer_class = PreferencesSerializer
    query_serializer_class = CatalogueQuerySerializer

    @extend_schema(operation_id="get_taste")
    def get(self, request: Request) -> Response:
        member = get_member(request)
        catalogue: Catalogue = self.query["catalogue"]
        resolver = OpinionResolver.for_catalogue(catalogue)
        summary = summarise_features(get_member_feature_counts(member, catalogue, resolver))
        preferences = {
            "praised": summary.praised,
            "criticised": summary.criticised,
            "categories": get_category_ratings(member, catalogue),
        }
        return Response(self.get_serializer(preferences).data)


@extend_schema_view(get=extend_schema(operation_id="list_proposals"))
class ProposalListView(BaseListAPIView):
    serializer_class = ProposalSerializer

    @override
    def get_queryset(self) -> QuerySet[Item]:
        return get_member_proposals(get_member(self.request))

    @extend_schema(
        operation_id="propose_item", request=NewProposalSerializer, responses={204: None}
    )
    def post(self, request: Request) -> Response:
        serializer = NewProposalSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        data = serializer.validated_data
        try:
            submit_proposal(
                get_member(request),
                data["catalogue"],
                title=data["title"],
                year=data.get("year"),
                description=data.get("description", ""),
                category_id=data.get("category"),
                attribute_values=data["attributes"],
                allow_duplicates=data["is_no_duplicate"],
            )
        except LikelyDuplicatesError as error:
            duplicates = "; ".join(f"{item} (id {item.id})" for item in error.items)
            raise ConflictError(
                f"It may be one of these: {duplicates}. If not, set is_no_duplicate."
            ) from error
        return Response(status=status.HTTP_204_NO_CONTENT)
