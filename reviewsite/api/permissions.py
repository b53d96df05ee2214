"""Permission classes. The default, from settings, is `IsAuthenticated`."""

from collections.abc import Sequence
from typing import Any, override

from rest_framework.permissions import (
    SAFE_METHODS,
    AllowAny,
    BasePermission,
    DjangoModelPermissions,
)
from rest_framework.request import Request
from rest_framework.views import APIView

from reviewsite.accounts.auth import get_member
from reviewsite.reviews.models import Review


class AllowAnyReadMixin(APIView):
    """Declares `AllowAny` for safe methods. `permission_classes` applies to the others."""

    @override
    def get_permissions(self) -> Sequence[Any]:
        if self.request.method in SAFE_METHODS:
            return [AllowAny()]
        return super().get_permissions()


class IsStaffWithModelPermission(DjangoModelPermissions):
    """Requires what the admin does: `is_staff`, and the add, change or delete permission."""

    @override
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.is_staff and super().has_permission(request, view)


class IsReviewAuthor(BasePermission):
    message = "Only its author can change a review."

    @override
    def has_object_permission(self, request: Request, view: APIView, obj: Review) -> bool:
        return obj.member_id == request.user.pk


class CanViewRevisions(BasePermission):
    message = "Only its author and staff see a review’s earlier words."

    @override
    def has_object_permission(self, request: Request, view: APIView, obj: Review) -> bool:
        return obj.are_revisions_visible_to(get_member(request))
