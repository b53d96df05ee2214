from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest

from reviewsite.staff.admin.base import StaffAdmin


@admin.register(LogEntry)
class LogEntryAdmin(StaffAdmin):
    """The audit log. It is read-only, even for superusers."""

    list_display = ["action_time", "user", "model_name", "object_repr", "message"]
    list_display_links = None
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr", "change_message"]
    ordering = ["-id"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="Kind")
    def model_name(self, entry: LogEntry) -> str:
        return entry.content_type.name.capitalize() if entry.content_type else ""

    @admin.display(description="What")
    def message(self, entry: LogEntry) -> str:
        return entry.get_change_message() or "Deleted."  # Django logs a deletion with no message
