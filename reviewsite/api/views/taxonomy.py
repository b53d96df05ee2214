"""Catalogues, categories, attribute types and attribute values.

Each write commits in one transaction with its entry in the audit log.
"""

from typing import Any, override

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from reviewsite.accounts.auth import get_member
from reviewsite.api.pagination import SinglePagePagination
from reviewsite.api.permissions import AllowAnyReadMixin, IsStaffWithModelPermission
from reviewsite.api.serializers.common import CataloguePageQuerySerializer
from reviewsite.api.serializers.taxonomy import (
    AttributeQuerySerializer,
    AttributeSerializer,
    AttributeTypeSerializer,
    CatalogueSerializer,
    CategoryChangeSerializer,
    CategoryDeletionQuerySerializer,
    CategorySerializer,
    NewAttributeTypeSerializer,
    NewCategorySerializer,
)
from reviewsite.api.views.base import BaseAPIView, BaseListAPIView
from reviewsite.catalogue.models import Attribute, AttributeType, Catalogue, Category
from reviewsite.catalogue.selectors import (
    filter_attributes_by_prefix,
    get_category_node,
    get_category_tree,
    get_parent_category,
    get_public_attributes,
)
from reviewsite.catalogue.services.attributes import rename_attribute, save_attribute_type
from reviewsite.catalogue.services.categories import (
    create_category,
    delete_category,
    describe_deletion,
    update_category,
)
from reviewsite.core.audit import ADDITION, DELETION, log_action


@extend_schema_view(get=extend_schema(operation_id="list_catalogues"))
class CatalogueListView(BaseListAPIView):
    queryset = Catalogue.objects.all()
    permission_classes = [AllowAny]
    serializer_class = CatalogueSerializer
    pagination_class = SinglePagePagination
    query_serializer_class = None


class CategoryListView(AllowAnyReadMixin, BaseListAPIView):
    queryset = Category.objects.all()
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = CategorySerializer
    query_serializer_class = CataloguePageQuerySerializer

    @extend_schema(
        operation_id="list_categories",
        description="In the order of the tree, so a parent comes before its children.",
    )
    def get(self, request: Request) -> Response:
        nodes = get_category_tree(self.query["catalogue"], published_only=True)
        return self.build_list_response(nodes)

    @extend_schema(
        operation_id="add_category",
        request=NewCategorySerializer,
        responses={201: CategorySerializer},
    )
    def post(self, request: Request) -> Response:
        serializer = NewCategorySerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        data = serializer.validated_data
        with transaction.atomic():
            parent = _get_optional_category_or_404(data["catalogue"], data.get("parent"))
            category = create_category(data["catalogue"], data["name"], parent)
            log_action(get_member(request), [category], "Added, by the API.", ADDITION)
            node = get_category_node(category)
        return Response(self.get_serializer(node).data, status.HTTP_201_CREATED)


class CategoryDetailView(BaseAPIView):
    queryset = Category.objects.select_related("catalogue")
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = CategorySerializer
    query_serializer_class = CategoryDeletionQuerySerializer

    @extend_schema(operation_id="change_category", request=CategoryChangeSerializer)
    def patch(self, request: Request, id: int) -> Response:
        serializer = CategoryChangeSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        data = serializer.validated_data
        with transaction.atomic():
            category: Category = self.get_object()
            if "parent" in data:
                parent = _get_optional_category_or_404(category.catalogue, data["parent"])
            else:
                parent = get_parent_category(category)
            update_category(category, parent, data.get("name", ""))
            log_action(get_member(request), [category], "Renamed or moved, by the API.")
            node = get_category_node(category)
        return Response(self.get_serializer(node).data)

    @extend_schema(operation_id="delete_category", description="With an heir, this is a merge.")
    def delete(self, request: Request, id: int) -> Response:
        with transaction.atomic():
            category: Category = self.get_object()
            merge_target = _get_optional_category_or_404(
                category.catalogue, self.query.get("merge_target_id")
            )
            delete_category(category, merge_target)
            log_action(get_member(request), [category], describe_deletion(merge_target), DELETION)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(get=extend_schema(operation_id="list_attribute_types"))
class AttributeTypeListView(AllowAnyReadMixin, BaseListAPIView):
    queryset = AttributeType.objects.all()
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = AttributeTypeSerializer
    query_serializer_class = CataloguePageQuerySerializer

    @override
    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(catalogue=self.query["catalogue"])

    @extend_schema(
        operation_id="add_attribute_type",
        request=NewAttributeTypeSerializer,
        responses={201: AttributeTypeSerializer},
    )
    def post(self, request: Request) -> Response:
        serializer = NewAttributeTypeSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        attribute_type = AttributeType(catalogue=serializer.validated_data.pop("catalogue"))
        with transaction.atomic():
            save_attribute_type(attribute_type, serializer.validated_data)
            log_action(get_member(request), [attribute_type], "Saved, by the API.")
        return Response(self.get_serializer(attribute_type).data, status.HTTP_201_CREATED)


class AttributeTypeDetailView(BaseAPIView):
    queryset = AttributeType.objects.all()
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = AttributeTypeSerializer

    @extend_schema(operation_id="change_attribute_type")
    def patch(self, request: Request, id: int) -> Response:
        serializer = self.get_serializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        with transaction.atomic():
            attribute_type: AttributeType = self.get_object()
            save_attribute_type(attribute_type, serializer.validated_data)
            log_action(get_member(request), [attribute_type], "Saved, by the API.")
        return Response(serializer.to_representation(attribute_type))


@extend_schema_view(
    get=extend_schema(
        operation_id="list_attribute_values",
        description="A value is made by giving it to an item.",
    )
)
class AttributeListView(BaseListAPIView):
    permission_classes = [AllowAny]
    serializer_class = AttributeSerializer
    query_serializer_class = AttributeQuerySerializer

    @override
    def get_queryset(self) -> QuerySet[Attribute]:
        attributes = filter_attributes_by_prefix(get_public_attributes(), self.query["q"])
        if "type" in self.query:
            attributes = attributes.filter(type=self.query["type"])
        return attributes.order_by("id")


class AttributeDetailView(BaseAPIView):
    queryset = Attribute.objects.select_related("type")
    permission_classes = [IsStaffWithModelPermission]
    serializer_class = AttributeSerializer

    @extend_schema(operation_id="rename_attribute_value")
    def patch(self, request: Request, id: int) -> Response:
        serializer = self.get_serializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        with transaction.atomic():
            attribute: Attribute = self.get_object()
            rename_attribute(attribute, serializer.validated_data.get("value", attribute.value))
            log_action(get_member(request), [attribute], "Renamed, by the API.")
        return Response(serializer.to_representation(attribute))


def _get_optional_category_or_404(catalogue: Catalogue, category_id: int | None) -> Category | None:
    if category_id is None:
        return None
    category: Category = get_object_or_404(catalogue.categories, id=category_id)
    return category
