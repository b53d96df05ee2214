"""The items that a visitor has viewed, stored in a signed cookie that ends with the session."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from reviewsite.catalogue.models import Item

_COOKIE_NAME = "seen"
_SEPARATOR = "-"
_MAX_VIEWED_ITEMS = 12


def get_viewed_item_ids(request: HttpRequest, current_item: Item | None = None) -> list[int]:
    """Return the ids in the cookie, oldest first, with `current_item` moved to the end."""
    values = request.get_signed_cookie(_COOKIE_NAME, "").split(_SEPARATOR)
    item_ids = [int(value) for value in values if value]
    if current_item is None:
        return item_ids
    other_ids = [item_id for item_id in item_ids if item_id != current_item.id]
    return [*other_ids, current_item.id][-_MAX_VIEWED_ITEMS:]


def record_item_view(request: HttpRequest, response: HttpResponse, item: Item) -> None:
    """Add `item` to a visitor's cookie. A member's recommendations use their ratings instead."""
    if request.user.is_authenticated:
        return
    response.set_signed_cookie(
        _COOKIE_NAME,
        _SEPARATOR.join(map(str, get_viewed_item_ids(request, item))),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
