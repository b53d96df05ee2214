"""Sessions, personal tokens and account deletion."""

from collections.abc import Sequence
from typing import Any, override

from allauth.account.forms import LoginForm, ReauthenticateForm
from django.contrib.auth import login, logout
from django.db.models import QuerySet
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import DestroyAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from reviewsite.accounts.api_tokens import issue_token
from reviewsite.accounts.auth import get_member, get_member_or_none
from reviewsite.accounts.models import Member, Token
from reviewsite.api.exceptions import validate_form
from reviewsite.api.pagination import SinglePagePagination
from reviewsite.api.serializers.auth import (
    CredentialsSerializer,
    NewTokenSerializer,
    PasswordSerializer,
    SessionSerializer,
    TokenSerializer,
)
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView
from reviewsite.reviews.services.account_deletion import delete_member


class SessionView(BaseAPIView):
    serializer_class = SessionSerializer

    @override
    def get_permissions(self) -> Sequence[Any]:
        if self.request.method in ("GET", "HEAD", "POST"):
            return [AllowAny()]
        return super().get_permissions()

    @extend_schema(operation_id="get_session")
    def get(self, request: Request) -> Response:
        return self._build_session_response(get_member_or_none(request))

    @extend_schema(
        operation_id="sign_in",
        description="For a browser. Failures count against the same limits as on the sign-in page.",
        request=CredentialsSerializer,
    )
    def post(self, request: Request) -> Response:
        serializer = CredentialsSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        # DRF checks CSRF only for a request that already has a session.
        SessionAuthentication().enforce_csrf(request)
        credentials = serializer.validated_data
        form = LoginForm(
            {"login": credentials["username"], "password": credentials["password"]},
            request=request._request,
        )
        validate_form(form, field_names={"login": "username"})
        if not form.user.is_active:
            raise PermissionDenied("This account is suspended, or is waiting for approval.")
        login(request._request, form.user)
        return self._build_session_response(form.user)

    @extend_schema(operation_id="sign_out")
    def delete(self, request: Request) -> Response:
        logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _build_session_response(self, member: Member | None) -> Response:
        session = {"member": member, "csrf_token": get_token(self.request._request)}
        return Response(self.get_serializer(session).data)


@extend_schema_view(get=extend_schema(operation_id="list_tokens"))
class TokenListView(BaseListAPIView):
    serializer_class = TokenSerializer
    pagination_class = SinglePagePagination
    query_serializer_class = None

    @override
    def get_queryset(self) -> QuerySet[Token]:
        return get_member(self.request).tokens.all()

    @extend_schema(operation_id="make_token", responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        serializer = self.get_serializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        if request.auth:
            raise PermissionDenied("A token cannot make another, or revoking it would end nothing.")
        token, secret = issue_token(get_member(request), serializer.validated_data["name"])
        new_token = NewTokenSerializer({"token": token, "secret": secret})
        return Response(new_token.data, status.HTTP_201_CREATED)


@extend_schema_view(delete=extend_schema(operation_id="revoke_token"))
class TokenDetailView(BaseAPIView, DestroyAPIView[Token]):
    serializer_class = TokenSerializer

    @override
    def get_queryset(self) -> QuerySet[Token]:
        return get_member(self.request).tokens.all()


class AccountDeletionView(BaseAPIView):
    serializer_class = PasswordSerializer

    @extend_schema(operation_id="delete_account", responses={204: None})
    def post(self, request: Request) -> Response:
        serializer = self.get_serializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        member = get_member(request)
        validate_form(ReauthenticateForm(serializer.validated_data, user=member))
        delete_member(member)
        logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)
