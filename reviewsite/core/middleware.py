"""Upload size limits and rate limits for HTML pages. The API enforces its own."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from reviewsite.core.ratelimit import RateLimitScope, consume_rate_limit

type GetResponse = Callable[[HttpRequest], HttpResponse]

MAX_MEMBER_UPLOAD_MB = 30
MAX_STAFF_UPLOAD_MB = 500

_BYTES_PER_MB = 10**6
_MAX_CONTENT_LENGTH_DIGITS = 18


def limit_upload_size(get_response: GetResponse) -> GetResponse:
    """Respond with 413 if Content-Length exceeds the limit, before any of the body is stored."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size_mb = _get_content_length(request) / _BYTES_PER_MB
        # Testing the lower limit first spares ordinary requests the query for `request.user`.
        if size_mb > MAX_MEMBER_UPLOAD_MB and not _is_api_request(request):
            is_staff_upload = request.path.startswith("/admin/") and request.user.is_staff
            max_upload_mb = MAX_STAFF_UPLOAD_MB if is_staff_upload else MAX_MEMBER_UPLOAD_MB
            if size_mb > max_upload_mb:
                context = {"max_upload_mb": max_upload_mb}
                return render(request, "413.html", context, status=HTTPStatus.CONTENT_TOO_LARGE)
        return get_response(request)

    return middleware


class RateLimitMiddleware(MiddlewareMixin):
    """Enforce a view's `@rate_limit` scope. A POST to an undecorated view counts as a write."""

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        if _is_api_request(request):  # DRF's throttle counts it, after token authentication.
            return None
        default_scope = RateLimitScope.WRITE if request.method == "POST" else None
        scope = getattr(view, "rate_limit_scope", default_scope)
        if scope is None or not (retry_after_seconds := consume_rate_limit(request, scope)):
            return None
        response = render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = retry_after_seconds
        return response


def _get_content_length(request: HttpRequest) -> int:
    header = request.headers.get("Content-Length", "")
    # Truncation keeps an absurd header within the digits that `int` accepts.
    return int(header[:_MAX_CONTENT_LENGTH_DIGITS]) if header.isdecimal() else 0


def _is_api_request(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
