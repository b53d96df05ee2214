"""Request and response helpers for the admin's custom views and actions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render

from reviewsite.accounts.auth import get_member
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.audit import CHANGE, log_action

_ACTION_PARAMETERS = ("action", "select_across", ACTION_CHECKBOX_NAME)
_CONFIRMATION_BUTTON_NAME = "answered"


def render_admin_page(
    request: HttpRequest, template_name: str, title: str, context: Mapping[str, Any] | None = None
) -> HttpResponse:
    """Render `template_name` with `context` added to the admin site's own."""
    site_context = admin.site.each_context(request)
    return render(request, template_name, {**site_context, "title": title, **(context or {})})


def render_confirmation(
    request: HttpRequest, form: BaseForm, *, title: str, button: str, notes: Sequence[str] = ()
) -> HttpResponse:
    """Render `form` on an intermediate page that posts back to the same view or admin action.

    An action's name and selected rows are carried over in hidden inputs.
    """
    hidden_inputs = [
        (name, value) for name in _ACTION_PARAMETERS for value in request.POST.getlist(name)
    ]
    context = {"form": form, "button": button, "notes": notes, "hidden_inputs": hidden_inputs}
    return render_admin_page(request, "staff/confirmation.html", title, context)


def get_confirmation_data(request: HttpRequest) -> QueryDict | None:
    """Return the POST data if it came from a confirmation page, and `None` for an unbound form."""
    return request.POST if _CONFIRMATION_BUTTON_NAME in request.POST else None


def get_selected_catalogue(request: HttpRequest) -> Catalogue:
    """Return the catalogue in the `catalogue` query parameter, or the first. Raise `Http404`."""
    slug = request.GET.get("catalogue")
    catalogues = Catalogue.objects.filter(slug=slug) if slug else Catalogue.objects.all()
    return get_object_or_404(catalogues[:1])


def log_and_notify(
    request: HttpRequest, instances: Iterable[Model], message: str, action_flag: int = CHANGE
) -> None:
    """Write `message` to the audit log for each of `instances`, and show it to the user."""
    instances = list(instances)
    if not instances:
        return
    log_action(get_member(request), instances, message, action_flag)
    first_instance, *other_instances = instances
    others = f" and {len(other_instances):,} more" if other_instances else ""
    messages.success(request, f"{first_instance}{others}: {message}")
