from typing import override

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle
lazy from rest_framework.views import APIView  # That module imports this one, through settings.

from reviewsite.core.ratelimit import RateLimitScope, consume_rate_limit


class SharedRateThrottle(BaseThrottle):
    """Applies the rate limits that the API shares with the pages.

    Every request counts in the API scope. A search counts in the SEARCH scope too, and an unsafe
    method in the view's `write_rate_limit_scope`, which defaults to WRITE.
    """

    @override
    def allow_request(self, request: Request, view: APIView) -> bool:
        scopes = [RateLimitScope.API]
        if request.method not in SAFE_METHODS:
            scopes.append(getattr(view, "write_rate_limit_scope", RateLimitScope.WRITE))
        elif request.query_params.get("q"):
            scopes.append(RateLimitScope.SEARCH)
        self._retry_after_seconds = max(consume_rate_limit(request, scope) for scope in scopes)
        return self._retry_after_seconds == 0

    @override
    def wait(self) -> float:
        return self._retry_after_seconds
