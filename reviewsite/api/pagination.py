"""Pagination classes. They read `view.query`, whose serializer has validated the parameters."""

from collections.abc import Sequence
from typing import Any, Protocol, override

from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import remove_query_param, replace_query_param

from reviewsite.listings.items import ItemList
from reviewsite.listings.reviews import ReviewList


class PaginatedView(Protocol):
    query: dict[str, Any]


class SinglePagePagination(BasePagination):
    """For a list that is always short: all of it, under `results`."""

    component_name_prefix = "ListOf"

    @override
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        return list(queryset)

    @override
    def get_paginated_response(self, data: Sequence[Any]) -> Response:
        return Response({"results": data})

    @override
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {"type": "object", "properties": {"results": schema}, "required": ["results"]}


class NumberedPagePagination(BasePagination):
    """Paginates by `page` and `page_size`, from a `PageQuerySerializer`.

    Unlike DRF's `PageNumberPagination`, an invalid parameter is a 400, and a page past the end
    is empty and not a 404.
    """

    component_name_prefix = "PageOf"

    @override
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        """`queryset` is a list, or has `count()` and slices. Its order must be total."""
        row_count = len(queryset) if isinstance(queryset, list) else queryset.count()
        bounds = self._select_page(row_count, request, view)
        return list(queryset[bounds])

    @override
    def get_paginated_response(self, data: Sequence[Any]) -> Response:
        return Response(
            {
                "count": self._row_count,
                "next": self._next_url,
                "previous": self._previous_url,
                "results": data,
            }
        )

    @override
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {
                "count": {"type": "integer"},
                "next": {"type": "string", "nullable": True},
                "previous": {"type": "string", "nullable": True},
                "results": schema,
            },
            "required": ["count", "next", "previous", "results"],
        }

    def _select_page(self, row_count: int, request: Request, view: PaginatedView) -> slice:
        """Set the count and the links of the requested page, and return its bounds."""
        page_number = view.query["page"]
        page_size = view.query["page_size"]
        end = page_number * page_size
        url = request.build_absolute_uri()
        self._row_count = row_count
        self._next_url = (
            replace_query_param(url, "page", page_number + 1) if end < row_count else None
        )
        self._previous_url = (
            replace_query_param(url, "page", page_number - 1) if page_number > 1 else None
        )
        return slice(end - page_size, end)


class KeysetPagination(NumberedPagePagination):
    """Adds keyset pagination by id, with `after` from a `KeysetQuerySerializer`.

    `next` continues from the last id, so no row is skipped or repeated while others are inserted
    or deleted. DRF's `CursorPagination` has an opaque cursor and no `count`.
    """

    def paginate_ids(
        self,
        rows: ItemList | ReviewList,
        request: Request,
        view: PaginatedView,
        *,
        descending: bool = False,
    ) -> list[int]:
        """Return the ids on the requested page of `rows`, in the order of their ids."""
        bounds = self._select_page(rows.count(), request, view)
        queryset = rows.queryset.order_by("-id" if descending else "id")
        if (after := view.query.get("after")) is not None:
            queryset = (
                queryset.filter(id__lt=after) if descending else queryset.filter(id__gt=after)
            )
        # One extra id shows whether there is a next page.
        ids = list(queryset.values_list("id", flat=True)[bounds.start : bounds.stop + 1])
        page_ids = ids[: view.query["page_size"]]
        self._next_url = None
        if len(ids) > len(page_ids):
            url = remove_query_param(request.build_absolute_uri(), "page")
            self._next_url = replace_query_param(url, "after", page_ids[-1])
        return page_ids
