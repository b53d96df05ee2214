"""The context that `base.html` needs on every page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from reviewsite.catalogue.selectors import list_catalogues
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.selectors import has_simulated_members

THEME_COOKIE_NAME = "theme"
THEMES = ("light", "dark")


def get_layout_context(request: HttpRequest) -> dict[str, Any]:
    """Return the layout's variables. Those that need a query are evaluated only if rendered."""
    theme = request.COOKIES.get(THEME_COOKIE_NAME)
    return {
        "site_name": settings.SITE_NAME,
        "can_sign_up": settings.SIGNUP != "closed",
        "needs_approval": settings.SIGNUP == "approval",
        "theme": theme if theme in THEMES else "",
        "catalogues": SimpleLazyObject(list_catalogues),
        "has_simulated_members": has_simulated_members,
        # Defaults, which a view's context overrides.
        "catalogue": None,
        "query": "",
        "carousels": lambda: CarouselBuilder(CardLoader(request)).build_defaults(),
    }
