from typing import Any

from django.contrib import admin
from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse

from reviewsite.catalogue.models import Attribute, AttributeType, Item, ItemAttribute
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.catalogue.services.attributes import (
    delete_attribute_types,
    delete_attributes,
    merge_attribute_types,
    merge_attributes,
    rename_attribute,
    save_attribute_type,
)
from reviewsite.staff.admin.actions import confirm_and_merge, staff_action
from reviewsite.staff.admin.base import StaffAdmin
from reviewsite.staff.admin.items import ATTRIBUTE_PARAMETER
from reviewsite.staff.admin.links import format_count_link
from reviewsite.staff.forms.attributes import AttributeForm, AttributeTypeForm


def _build_count_subquery(queryset: QuerySet[Any]) -> Subquery:
    """Count a correlated `queryset`. Unlike a join, it runs only for the rows on the page."""
    count = Func("id", function="COUNT", output_field=IntegerField())
    return Subquery(queryset.order_by().annotate(count=count).values("count"))


@admin.register(AttributeType)
class AttributeTypeAdmin(StaffAdmin):
    form = AttributeTypeForm
    list_display = ["name", "catalogue", "value_count", "is_facet", "is_name", "for_cold_start"]
    list_editable = ["is_facet", "is_name", "for_cold_start"]
    list_filter = ["catalogue"]
    fields = [
        "catalogue",
        "name",
        "slug",
        "is_facet",
        "is_name",
        "for_cold_start",
        "most_values",
        "is_ordered",
    ]
    actions = ["merge"]

    def get_queryset(self, request: HttpRequest) -> Any:
        attributes = Attribute.objects.filter(type=OuterRef("id"))
        return super().get_queryset(request).annotate(value_count=_build_count_subquery(attributes))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["catalogue", "slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    @admin.display(description="Values")
    def value_count(self, attribute_type: Any) -> str:
        return format_count_link(Attribute, {"type": attribute_type.id}, attribute_type.value_count)

    @staff_action("Merge", "delete")
    def merge(self, request: HttpRequest, types: QuerySet[AttributeType]) -> HttpResponse | None:
        note = "The one that you keep gains the others’ values. This cannot be undone."
        return confirm_and_merge(
            request,
            types,
            merge_attribute_types,
            title="Merge attribute types",
            get_label=lambda attribute_type: f"{attribute_type} ({attribute_type.catalogue})",
            get_notes=lambda: [note],
        )

    def save_model(self, request: HttpRequest, obj: AttributeType, form: Any, change: bool) -> None:
        save_attribute_type(obj, {})  # the form has already applied its fields to `obj`

    def count_cascade(self, request: HttpRequest, queryset: Any) -> dict[str, int]:
        return {"values": Attribute.objects.filter(type__in=queryset).count()}

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[AttributeType]) -> None:
        delete_attribute_types(queryset)


class AttributeTypeFilter(admin.SimpleListFilter):
    title = parameter_name = "type"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        types = AttributeType.objects.select_related("catalogue").order_by("catalogue", "id")
        return [
            (str(attribute_type.id), f"{attribute_type.catalogue}: {attribute_type}")
            for attribute_type in types
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        is_valid = self.value() in dict(self.lookup_choices)
        return queryset.filter(type=self.value()) if is_valid else queryset


@admin.register(Attribute)
class AttributeAdmin(StaffAdmin):
    form = AttributeForm
    list_display = ["value", "type", "item_count"]
    list_filter = [AttributeTypeFilter]
    search_fields = ["search_key"]
    ordering = ["search_key"]
    readonly_fields = ["type"]
    actions = ["merge"]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        """An attribute is created by entering its value on an item's form."""
        return False

    def get_queryset(self, request: HttpRequest) -> Any:
        links = ItemAttribute.objects.filter(attribute=OuterRef("id"))
        return super().get_queryset(request).annotate(item_count=_build_count_subquery(links))

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, make_search_key(search_term))

    @admin.display(description="Items", ordering="item_count")
    def item_count(self, attribute: Any) -> str:
        return format_count_link(Item, {ATTRIBUTE_PARAMETER: attribute.id}, attribute.item_count)

    @staff_action("Merge", "delete")
    def merge(self, request: HttpRequest, attributes: QuerySet[Attribute]) -> HttpResponse | None:
        note = "The others’ items get the one that you keep. This cannot be undone."
        return confirm_and_merge(
            request,
            attributes,
            merge_attributes,
            title="Merge values",
            get_label=lambda attribute: (
                f"{attribute} (items: {attribute.item_attributes.count():,})"
            ),
            get_notes=lambda: [note],
        )

    def save_model(self, request: HttpRequest, obj: Attribute, form: Any, change: bool) -> None:
        rename_attribute(obj, form.cleaned_data["value"])

    def count_cascade(self, request: HttpRequest, queryset: Any) -> dict[str, int]:
        return {"uses by items": ItemAttribute.objects.filter(attribute__in=queryset).count()}

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Attribute]) -> None:
        delete_attributes(queryset)
