"""Links in changelist columns and read-only fields."""

from typing import Any

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html


def format_link(url: str, text: object) -> str:
    return format_html('<a href="{}">{}</a>', url, text)


def format_count_link(model: type[Model], query: dict[str, Any], count: int) -> str:
    """Return `count` as a link to the changelist of `model`, filtered by `query`."""
    url_name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    return format_link(reverse(url_name, query=query), f"{count:,}")
