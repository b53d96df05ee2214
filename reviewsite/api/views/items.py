"""Listing, reading and writing items."""

from typing import Any, cast, override

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.generics import RetrieveAPIView
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.recommendations import Recommender
from reviewsite.accounts.auth import get_member, get_member_or_none
from reviewsite.accounts.models import Member
from reviewsite.api.pagination import KeysetPagination
from reviewsite.api.permissions import AllowAnyReadMixin, IsStaffWithModelPermission
from reviewsite.api.serializers.items import (
    FacetsSerializer,
    ItemCardSerializer,
    ItemChangeSerializer,
    ItemFilterSerializer,
    ItemQuerySerializer,
    ItemSerializer,
    NewItemSerializer,
)
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView
from reviewsite.catalogue.facets import ItemFilter
from reviewsite.catalogue.filters import build_item_filter
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.selectors import get_visible_items, list_items_for_cards
from reviewsite.catalogue.services.items import ItemFields, save_item
from reviewsite.core.audit import ADDITION, CHANGE, log_action
from reviewsite.listings.items import ItemList, ItemSort, count_facets


class ItemListView(AllowAnyReadMixin, BaseListAPIView):
    queryset = Item.objects.all()
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = ItemCardSerializer
    query_serializer_class = ItemQuerySerializer
    pagination_class = KeysetPagination
    paginator: KeysetPagination

    @extend_schema(operation_id="list_items")
    def get(self, request: Request) -> Response:
        sort: str | None = self.query.get("sort")
        if sort != "id":
            return self.build_list_response(self._build_item_list(ItemSort(sort) if sort else None))
        item_ids = self.paginator.paginate_ids(self._build_item_list(sort=None), request, self)
        serializer = self.get_serializer(list_items_for_cards(item_ids), many=True)
        return self.get_paginated_response(serializer.data)

    @extend_schema(
        operation_id="add_item", request=NewItemSerializer, responses={201: ItemSerializer}
    )
    def post(self, request: Request) -> Response:
        serializer = NewItemSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        item = Item(catalogue=serializer.validated_data.pop("catalogue"))
        with transaction.atomic():
            _save_and_log_item(get_member(request), item, serializer.validated_data, ADDITION)
        item_serializer = ItemSerializer(item, context=self.get_serializer_context())
        return Response(item_serializer.data, status.HTTP_201_CREATED)

    def _build_item_list(self, sort: ItemSort | None) -> ItemList:
        if "catalogue" in self.query:
            items = _parse_item_filter(self.query).get_queryset()
        else:
            items = Item.objects.published()
        recommender = None
        if sort is ItemSort.PERSONAL:
            recommender = Recommender(self.query["catalogue"], get_member_or_none(self.request))
        return ItemList(items, sort=sort, query=self.query.get("q", ""), recommender=recommender)


@extend_schema_view(get=extend_schema(operation_id="get_item"))
class ItemDetailView(AllowAnyReadMixin, BaseAPIView, RetrieveAPIView[Item]):
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = ItemSerializer

    @override
    def get_queryset(self) -> QuerySet[Item]:
        if self.request.method in SAFE_METHODS:
            return get_visible_items(get_member_or_none(self.request))
        return Item.objects.select_related("catalogue")

    @extend_schema(
        operation_id="change_item",
        description="To take an item down, unpublish it.",
        request=ItemChangeSerializer,
    )
    def patch(self, request: Request, id: int) -> Response:
        serializer = ItemChangeSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        with transaction.atomic():
            item: Item = self.get_object()
            _save_and_log_item(get_member(request), item, serializer.validated_data, CHANGE)
        return Response(self.get_serializer(item).data)


class FacetView(BaseAPIView):
    permission_classes = [AllowAny]
    serializer_class = FacetsSerializer
    query_serializer_class = ItemFilterSerializer

    @extend_schema(operation_id="count_facets", description="What each further filter would leave.")
    def get(self, request: Request) -> Response:
        counts = count_facets(_parse_item_filter(self.query), query=self.query.get("q", ""))
        return Response(self.get_serializer(counts).data)


def _parse_item_filter(query: dict[str, Any]) -> ItemFilter:
    """`query` is the validated data of an `ItemFilterSerializer`, and has a catalogue."""
    return build_item_filter(
        query["catalogue"],
        category_id=query.get("category"),
        attribute_ids=query.get("attributes", ()),
        decade=query.get("decade"),
        min_average=float(query["rating"]) if query.get("rating") else None,
    )


def _save_and_log_item(actor: Member, item: Item, data: dict[str, Any], action_flag: int) -> None:
    """`data` is the validated data of an `ItemChangeSerializer`. Call this in a transaction."""
    fields = dict(data)
    category_ids = fields.pop("categories", None)
    attribute_values = fields.pop("attributes", None)
    save_item(
        item, cast(ItemFields, fields), category_ids=category_ids, attribute_values=attribute_values
    )
    log_action(actor, [item], "Saved, by the API.", action_flag)
