"""Health checks: `/healthz` for a load balancer, and `/healthz?all` for monitoring."""

from http import HTTPStatus

from django.core.cache import caches
from django.db import Error
from django.http import HttpRequest, HttpResponse

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.cache_backends import SharedCache
from reviewsite.core.middleware import GetResponse
from reviewsite.core.queue.heartbeat import (
    HEARTBEAT_TIMEOUT_SECONDS,
    WORKER_LABELS,
    get_worker_status,
)


def serve_health_checks(get_response: GetResponse) -> GetResponse:
    """Respond to `/healthz` with "ok", or with 503 and one line per failure.

    This must be the first middleware. A probe uses plain HTTP and the machine's own address, so
    it must bypass the HTTPS redirect and the `ALLOWED_HOSTS` check.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        failures = _check_database()  # Serving pages needs nothing else.
        if "all" in request.GET:
            failures += _check_redis() or _check_workers()  # Redis holds the heartbeats.
        return HttpResponse(
            "\n".join(failures) or "ok",
            content_type="text/plain",
            status=HTTPStatus.SERVICE_UNAVAILABLE if failures else HTTPStatus.OK,
            headers={"Cache-Control": "no-store"},
        )

    return middleware


def _check_database() -> list[str]:
    try:
        Catalogue.objects.exists()
    except Error:
        return ["The database is unreachable."]
    return []


def _check_redis() -> list[str]:
    backend = caches["default"]
    if isinstance(backend, SharedCache) and backend.is_redis_unreachable():
        return ["Redis is unreachable."]
    return []


def _check_workers() -> list[str]:
    return [
        f"{status.label}: no heartbeat in the last {HEARTBEAT_TIMEOUT_SECONDS} seconds."
        for status in map(get_worker_status, WORKER_LABELS)
        if not status.is_alive
    ]
