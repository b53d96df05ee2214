"""The request type of the page views, and helpers for reading requests."""

from collections.abc import Iterable

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

_MAX_INTEGER_DIGITS = 18
"""The most digits that always fit in a signed 64-bit database column."""


class HtmxRequest(HttpRequest):
    """A request that has passed through `HtmxMiddleware`. It is used only in annotations."""

    htmx: HtmxDetails


def parse_integers(values: Iterable[str]) -> list[int]:
    """Convert the `values` that are non-negative 64-bit integers, and ignore the others."""
    return [
        int(value) for value in values if value.isdecimal() and len(value) <= _MAX_INTEGER_DIGITS
    ]
