"""The base classes of the API's views."""

from typing import Any, NoReturn, override

from django.shortcuts import get_object_or_404
from rest_framework import exceptions
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from reviewsite.api.exceptions import LengthRequiredError
from reviewsite.api.pagination import NumberedPagePagination
from reviewsite.api.serializers.common import PageQuerySerializer
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.selectors import get_visible_items


class BaseAPIView(GenericAPIView[Any]):
    """Adds validation of the query string to DRF's `GenericAPIView`.

    Requests are checked in this order: rate limit (429), method (405), permission (401, 403),
    then query string (400).
    """

    lookup_field = "id"
    query_serializer_class: type[Serializer[Any]] | None = None
    """Validates the query string of the methods that take no body: GET, HEAD and DELETE."""
    query: dict[str, Any]
    """The `validated_data` of `query_serializer_class`."""

    def get_query_serializer_class(self) -> type[Serializer[Any]] | None:
        takes_body = self.request.method in ("POST", "PUT", "PATCH")
        return None if takes_body else self.query_serializer_class

    @override
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "Transfer-Encoding" in request.headers:  # Django would read the body as empty.
            raise LengthRequiredError
        if serializer_class := self.get_query_serializer_class():
            if request.method != "GET" and request.data:
                raise exceptions.ParseError("This operation takes its parameters in the address.")
            serializer = serializer_class(data=request.query_params)
            serializer.is_valid(raise_exception=True)
            self.query = serializer.validated_data

    @override
    def check_permissions(self, request: Request) -> None:
        try:
            if request.method == "OPTIONS" or request.method not in self.allowed_methods:
                self.http_method_not_allowed(request)
            super().check_permissions(request)
        except exceptions.APIException:
            self.check_throttles(request)  # DRF would not count a request that it rejects here.
            raise

    @override
    def permission_denied(
        self, request: Request, message: str | None = None, code: str | None = None
    ) -> NoReturn:
        if not request.user.is_authenticated:
            raise exceptions.NotAuthenticated("Sign in, or send a token.")
        raise exceptions.PermissionDenied(message, code)


class BaseListAPIView(BaseAPIView, ListAPIView[Any]):
    pagination_class: type[BasePagination] = NumberedPagePagination
    query_serializer_class: type[Serializer[Any]] | None = PageQuerySerializer

    def build_list_response(self, rows: Any) -> Response:
        """Paginate and serialise `rows`, for a list that does not come from `get_queryset`."""
        serializer = self.get_serializer(self.paginate_queryset(rows), many=True)
        return self.get_paginated_response(serializer.data)


def get_published_item_or_404(item_id: int) -> Item:
    return get_object_or_404(get_visible_items(), id=item_id)
