"""Reviews, and their revisions, votes and reports."""

from typing import Any, override

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from reviewsite.accounts.auth import get_member, get_member_or_none
from reviewsite.accounts.models import Member
from reviewsite.api.exceptions import validate_form
from reviewsite.api.pagination import KeysetPagination
from reviewsite.api.permissions import AllowAnyReadMixin, CanViewRevisions, IsReviewAuthor
from reviewsite.api.serializers.reviews import (
    ID_SORTS,
    NewReviewSerializer,
    ReportSerializer,
    ReviewChangeSerializer,
    ReviewQuerySerializer,
    ReviewSerializer,
    RevisionSerializer,
)
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView, get_published_item_or_404
from reviewsite.catalogue.models import Item
from reviewsite.listings.reviews import (
    AnalysedReview,
    ReviewSort,
    attach_analyses,
    list_reviews,
)
from reviewsite.reviews.forms import ReviewForm
from reviewsite.reviews.models import Review
from reviewsite.reviews.selectors import get_visible_review, list_reviews_for_display
from reviewsite.reviews.services.feedback import report_review, set_helpful_vote
from reviewsite.reviews.services.reviews import delete_reviews, save_review


class ReviewListView(AllowAnyReadMixin, BaseListAPIView):
    serializer_class = ReviewSerializer
    query_serializer_class = ReviewQuerySerializer
    pagination_class = KeysetPagination
    paginator: KeysetPagination

    @extend_schema(operation_id="list_reviews")
    def get(self, request: Request) -> Response:
        viewer = get_member_or_none(request)
        sort: str = self.query["sort"]
        review_list = list_reviews(
            viewer,
            item=get_published_item_or_404(self.query["item"]) if "item" in self.query else None,
            member_id=self.query.get("member"),
            query=self.query.get("q"),
            with_text_only=self.query["worded"],
            stars=self.query.get("stars"),
            feature=self.query.get("feature"),
            sort=None if sort in ID_SORTS else ReviewSort(sort),
        )
        if sort in ID_SORTS:
            review_ids = self.paginator.paginate_ids(
                review_list, request, self, descending=sort == "-id"
            )
            reviews = list_reviews_for_display(review_ids, viewer)
        else:
            reviews = self.paginator.paginate_queryset(review_list, request, self)
        serializer = self.get_serializer(attach_analyses(reviews), many=True)
        return self.get_paginated_response(serializer.data)

    @extend_schema(
        operation_id="save_review",
        description=(
            "A member has one review of an item, so this also edits. What is left out stays."
        ),
        request=NewReviewSerializer,
    )
    def post(self, request: Request) -> Response:
        serializer = NewReviewSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        item = get_published_item_or_404(serializer.validated_data.pop("item"))
        review = _validate_and_save_review(get_member(request), item, serializer.validated_data)
        return Response(self.get_serializer(review).data)


class BaseReviewView(BaseAPIView):
    """A view of the review whose id is in the URL, or of a resource under it."""

    @override
    def get_object(self) -> Review:
        review = get_visible_review(self.kwargs["id"], get_member_or_none(self.request))
        if review is None:
            raise Http404
        self.check_object_permissions(self.request, review)
        return review


class ReviewDetailView(AllowAnyReadMixin, BaseReviewView):
    permission_classes = [IsAuthenticated, IsReviewAuthor]
    serializer_class = ReviewSerializer

    @extend_schema(operation_id="get_review")
    def get(self, request: Request, id: int) -> Response:
        [review] = attach_analyses([self.get_object()])
        return Response(self.get_serializer(review).data)

    @extend_schema(operation_id="change_review", request=ReviewChangeSerializer)
    def patch(self, request: Request, id: int) -> Response:
        serializer = ReviewChangeSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        item = get_published_item_or_404(self.get_object().item_id)
        review = _validate_and_save_review(get_member(request), item, serializer.validated_data)
        return Response(self.get_serializer(review).data)

    @extend_schema(operation_id="delete_review")
    def delete(self, request: Request, id: int) -> Response:
        delete_reviews(Review.objects.filter(id=self.get_object().id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class RevisionListView(BaseReviewView, BaseListAPIView):
    permission_classes = [IsAuthenticated, CanViewRevisions]
    serializer_class = RevisionSerializer

    @extend_schema(operation_id="list_earlier_words")
    def get(self, request: Request, id: int) -> Response:
        return self.build_list_response(self.get_object().revisions.all())


class VoteView(BaseReviewView):
    @extend_schema(operation_id="vote_helpful", request=None, responses={204: None})
    def put(self, request: Request, id: int) -> Response:
        set_helpful_vote(get_member(request), self.get_object(), True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(operation_id="take_back_vote", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        set_helpful_vote(get_member(request), self.get_object(), False)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ReportView(BaseReviewView):
    serializer_class = ReportSerializer

    @extend_schema(operation_id="report_review", responses={204: None})
    def put(self, request: Request, id: int) -> Response:
        serializer = self.get_serializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        data = serializer.validated_data
        report_review(get_member(request), self.get_object(), data["reason"], data.get("note", ""))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _validate_and_save_review(
    member: Member, item: Item, changes: dict[str, Any]
) -> AnalysedReview:
    """Save `changes`, if the review that they leave is valid. Other fields are not written."""
    reviews = member.reviews.filter(item=item)
    stored_values = dict(reviews.values(*ReviewForm.base_fields).first() or {})
    form = ReviewForm(stored_values | changes, item.catalogue, initial=stored_values)
    validate_form(form)
    save_review(member, item, **{name: form.cleaned_data[name] for name in changes})
    [review] = attach_analyses([get_object_or_404(reviews.for_display(member))])
    return review
