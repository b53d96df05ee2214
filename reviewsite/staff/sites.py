from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver
lazy from allauth.account.decorators import secure_admin_login

from reviewsite.accounts.auth import get_member
from reviewsite.core.exceptions import InputError
from reviewsite.core.http import get_referrer_path
from reviewsite.staff.navigation import build_app_list, build_queue_links

# Lazy, so that management commands, which load the admin, do not import its views.
lazy from reviewsite.staff.urls import urlpatterns


class StaffSite(admin.AdminSite):
    """The admin site, with a menu by task and the custom views of `staff.urls`."""

    site_header = site_title = settings.SITE_NAME
    index_title = "Staff"
    index_template = "staff/index.html"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Also show an `InputError` as a message, and run each POST in a transaction.

        The transaction commits a change and its audit log entry together.
        """

        @wraps(view)
        def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            is_post = request.method == "POST"
            try:
                return (transaction.atomic(view) if is_post else view)(request, *args, **kwargs)
            except InputError as error:
                messages.error(request, str(error))
                return redirect(get_referrer_path(request, "/admin/") if is_post else "admin:index")

        return super().admin_view(wrapper, cacheable)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        custom_patterns = [
            URLPattern(pattern.pattern, self.admin_view(pattern.callback), name=pattern.name)
            for pattern in urlpatterns
        ]
        return [*custom_patterns, *super().get_urls()]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return build_app_list(get_member(request)) if request.user.is_staff else []

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(request, {"queues": build_queue_links(get_member(request))})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Send visitors to allauth's rate-limited sign-in page, and staff to the index."""
        response: HttpResponse = secure_admin_login(lambda _: redirect("admin:index"))(request)
        return response
