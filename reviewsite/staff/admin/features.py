from django.contrib import admin

from reviewsite.staff.admin.base import StaffAdmin
from sentiment.models import Feature


@admin.register(Feature)
class FeatureAdmin(StaffAdmin):
    """Staff's rules for merging, muting and weighting the features that reviews mention."""

    list_display = ["name", "also_called", "catalogue", "is_muted", "weight"]
    list_filter = ["catalogue", "is_muted"]
    search_fields = ["name", "also_called"]
