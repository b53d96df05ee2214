"""Cache headers that keep the Back button from showing a member's outdated ratings."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

_HAS_RATING_CONTROLS = "pages.has_rating_controls"
_HAS_DRAFT_FORM = "pages.has_draft_form"


def mark_rating_controls(request: HttpRequest) -> None:
    """Record that the response shows the member's current stars, so it must not be cached."""
    request.META[_HAS_RATING_CONTROLS] = True


def mark_draft_form(request: HttpRequest) -> None:
    """Record that the response has a form for long text. This overrides `mark_rating_controls`.

    A browser restores unsent text only on a page that it was allowed to cache.
    """
    request.META[_HAS_DRAFT_FORM] = True


class NeverCacheRatingsMiddleware:
    """Adds never-cache headers according to the marks above.

    A view decorator would not do: any page that extends `base.html`, including error pages and
    allauth's, can render carousels of cards with rating controls.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if _HAS_RATING_CONTROLS in request.META and _HAS_DRAFT_FORM not in request.META:
            add_never_cache_headers(response)
        return response
