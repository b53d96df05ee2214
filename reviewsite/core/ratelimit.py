"""Fixed-window rate limits per member or IP address. Pages and the API share the counters."""

import math
import time
from collections.abc import Callable
from enum import Enum
from ipaddress import IPv4Address, IPv6Network, ip_address
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

WINDOW_SECONDS = 60
"""The length of a window, which starts at a client's first request in a scope."""

_IPV6_SUBSCRIBER_PREFIX_LENGTH = 64


class RateLimitScope(Enum):
    """A class of requests with its own counter. Its limit is `value * settings.RATE_LIMIT`."""

    API = 1
    SEARCH = 1 / 2
    ANALYSIS = 1 / 4
    WRITE = 1 / 5


def consume_rate_limit(request: HttpRequest, scope: RateLimitScope) -> int:
    """Count `request` in `scope`. Return 0 if it is allowed, else the Retry-After in seconds."""
    counter_key = f"rate:{scope.name}:{_get_client_key(request)}"
    window_end_key = f"{counter_key}:window-end"
    request_count = _increment_counter(counter_key)
    if request_count == 1:  # Django's cache API cannot report a key's remaining lifetime.
        cache.set(window_end_key, time.time() + WINDOW_SECONDS, WINDOW_SECONDS)
    if request_count <= max(int(settings.RATE_LIMIT * scope.value), 1):
        return 0
    window_end = cache.get(window_end_key)
    if window_end is None:  # A concurrent request has only just opened the window.
        return WINDOW_SECONDS
    return max(math.ceil(float(window_end) - time.time()), 1)


def rate_limit[View: Callable[..., Any]](scope: RateLimitScope) -> Callable[[View], View]:
    """Decorate a page view, so that `RateLimitMiddleware` counts its requests in `scope`."""

    def decorator(view: View) -> View:
        vars(view)["rate_limit_scope"] = scope
        return view

    return decorator


def _increment_counter(key: str) -> int:
    """Atomically add 1 to `key`, creating it for `WINDOW_SECONDS` if needed. Return its value."""
    while True:
        try:
            return cache.incr(key)
        except ValueError:  # The key is missing. If a concurrent request adds it first, retry.
            if cache.add(key, 1, WINDOW_SECONDS):
                return 1


def _get_client_key(request: HttpRequest) -> str:
    """Return the member's id or, for an anonymous request, its IPv4 address or IPv6 network."""
    if request.user.is_authenticated:
        return str(request.user.pk)
    client_ip = ip_address(get_adapter().get_client_ip(request))
    if isinstance(client_ip, IPv4Address):
        return str(client_ip)
    if client_ip.ipv4_mapped:
        return str(client_ip.ipv4_mapped)
    return str(IPv6Network((int(client_ip), _IPV6_SUBSCRIBER_PREFIX_LENGTH), strict=False))
