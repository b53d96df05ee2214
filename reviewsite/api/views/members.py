"""Members' public profiles."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from reviewsite.accounts.selectors import get_active_member
from reviewsite.api.pagination import SinglePagePagination
from reviewsite.api.serializers.common import AuthorSerializer
from reviewsite.api.serializers.members import MemberQuerySerializer, ProfileSerializer
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView
from reviewsite.reviews.selectors import get_visible_member
from reviewsite.reviews.statistics import get_member_histogram


class MemberListView(BaseListAPIView):
    permission_classes = [AllowAny]
    serializer_class = AuthorSerializer
    query_serializer_class = MemberQuerySerializer
    pagination_class = SinglePagePagination

    @extend_schema(operation_id="find_member", description="By their whole username.")
    def get(self, request: Request) -> Response:
        member = get_active_member(self.query["name"])
        return self.build_list_response([member] if member else [])


class MemberDetailView(BaseAPIView):
    permission_classes = [AllowAny]
    serializer_class = ProfileSerializer

    @extend_schema(operation_id="get_profile")
    def get(self, request: Request, id: int) -> Response:
        if (member := get_visible_member(id)) is None:
            raise Http404
        profile = {
            "member": member,
            "histogram": get_member_histogram(member),
            **member.reviews.aggregate_public_totals(),
        }
        return Response(self.get_serializer(profile).data)
