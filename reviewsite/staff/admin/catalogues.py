from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from reviewsite.catalogue.models import Catalogue, Category, Item
from reviewsite.catalogue.services.catalogues import save_catalogue
from reviewsite.core.exceptions import InputError
from reviewsite.staff.admin.base import StaffAdmin


@admin.register(Catalogue)
class CatalogueAdmin(StaffAdmin):
    list_display = ["name", "slug", "star_step"]
    fields = ["name", "slug", "item_words", "star_step", "schema_type"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Items' URLs depend on the slug, and their ratings on the step."""
        return ["slug", "star_step"] if obj and obj.items.exists() else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def save_model(self, request: HttpRequest, obj: Catalogue, form: Any, change: bool) -> None:
        save_catalogue(obj, form.changed_data)

    def count_cascade(self, request: HttpRequest, queryset: Any) -> dict[str, int]:
        if Item.objects.filter(catalogue__in=queryset).exists():
            raise InputError("A catalogue can be deleted only once it has no items.")
        return {"categories": Category.objects.filter(catalogue__in=queryset).count()}
