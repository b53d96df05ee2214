from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class StaffConfig(AppConfig):
    name = "reviewsite.staff"


class StaffAdminConfig(admin_apps.AdminConfig):
    """Replaces "django.contrib.admin" in `INSTALLED_APPS`, making `admin.site` a `StaffSite`."""

    default = False
    default_site = "reviewsite.staff.sites.StaffSite"
