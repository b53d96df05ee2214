"""The model admins. Django's autodiscovery imports this package, which registers them."""

import allauth.account.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin

from reviewsite.staff.admin import (
    attributes,
    catalogues,
    features,
    items,
    log_entries,
    members,
    reports,
    reviews,
)

__all__ = [
    "attributes",
    "catalogues",
    "features",
    "items",
    "log_entries",
    "members",
    "reports",
    "reviews",
]

# Only a member can change their own email address. The import above makes allauth register its
# admin before this line, whatever the order of `INSTALLED_APPS`.
admin.site.unregister(EmailAddress)
