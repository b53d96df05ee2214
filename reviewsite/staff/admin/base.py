from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from reviewsite.staff.admin.actions import freeze_selection

_MAX_LISTED_DELETIONS = 100
_MAX_LOOKUP_VALUE_LENGTH = 18
"""A longer id could overflow a 64-bit integer."""


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The base of every model admin. Its defaults suit tables with millions of rows."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    change_form_template = "staff/change_form.html"
    extra_lookups: tuple[str, ...] = ()
    """Changelist lookups that are not in `list_filter`, but that other pages link to."""

    def get_object_actions(self, obj: Any) -> list[str]:
        """Return the names of the actions to show as buttons on the change form of `obj`."""
        return []

    def count_cascade(self, request: HttpRequest, queryset: Any) -> dict[str, int]:
        """Count the related rows that deleting `queryset` deletes, by label.

        Raise `InputError` to forbid the deletion.
        """
        return {}

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Allow only declared lookups.

        Django allows any local column, which would let staff guess values that they cannot view.
        """
        filter_names = {getattr(spec, "parameter_name", spec) for spec in self.list_filter}
        is_filter = lookup.removesuffix("__exact").removesuffix("__id") in filter_names
        is_too_long = len(value) > _MAX_LOOKUP_VALUE_LENGTH and not lookup.endswith("startswith")
        return (is_filter or lookup in self.extra_lookups) and not is_too_long

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        permitted_actions = dict(self.get_action_choices(request, []))
        action_names = self.get_object_actions(kwargs["obj"]) if kwargs.get("obj") else []
        context["object_actions"] = {
            name: permitted_actions[name] for name in action_names if name in permitted_actions
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Summarise a deletion by counts. Django would fetch and list every dependent row."""
        if not isinstance(objs, QuerySet):
            objs = self.model.objects.filter(pk__in=[obj.pk for obj in objs])
        queryset = freeze_selection(objs)
        counts = {
            str(self.opts.verbose_name_plural): queryset.count(),
            **self.count_cascade(request, queryset),
        }
        names = [str(obj) for obj in queryset[:_MAX_LISTED_DELETIONS]]
        return names, counts, set(), []  # no missing permissions, and no protected rows

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        """Delegate to `delete_queryset`, so that a subclass overrides only that."""
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))


class ActionOnlyAdmin(StaffAdmin):
    """For rows that members write. Staff can run actions on them, but cannot add or edit one."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)
