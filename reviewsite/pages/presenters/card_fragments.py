"""Maps a `Card` to the slots and cache keys of its templates. See `pages.fragments`."""

from collections.abc import Hashable

from django.utils.safestring import SafeString

from reviewsite.accounts.models import Member
from reviewsite.pages.fragments import render_cached_fragment
from reviewsite.pages.presenters.cards import Card

_TITLE_LINE_COUNT = 2.1
"""About how many lines a title should fill on a cover."""
_MAX_SHORT_LINE_LENGTH = 7
_MAX_MEDIUM_LINE_LENGTH = 11


def render_card(
    card: Card, rater: Member | None = None, rater_stars: float | None = None
) -> SafeString:
    """Render `card` as a list item. On the profile of `rater`, it also shows `rater_stars`."""
    slots, values = _build_actions_context(card)
    slots["cover"] = render_cover(card)
    slots["explanation_text"] = card.explanation_text
    slots["rater_name"] = str(rater) if rater else ""
    return render_cached_fragment("partials/card.html", slots, rater_stars=rater_stars, **values)


def render_card_actions(card: Card) -> SafeString:
    """Render only the form in a member's `card`, which htmx replaces after each action."""
    slots, values = _build_actions_context(card)
    return render_cached_fragment("partials/card.html#actions", slots, **values)


def _build_actions_context(card: Card) -> tuple[dict[str, str], dict[str, Hashable]]:
    """Return the (slots, values) for the totals and buttons below the cover."""
    item = card.item
    average = item.average
    is_member = card.loader.member is not None
    slots = {
        "item_id": str(item.id),
        "item_url": card.url,
        "title": item.title,
        "average": f"{average:.1f}" if average else "",
        "rating_count": f"{item.rating_count:,}",
    }
    values: dict[str, Hashable] = {
        "is_member": is_member,
        "review_count": None if average else item.review_count,
    }
    if is_member:
        member_stars = card.member_stars
        predicted_stars = None if member_stars else card.predicted_stars
        slots["predicted_stars"] = f"{predicted_stars:.1f}" if predicted_stars else ""
        slots["csrf_token"] = card.loader.csrf_token
        values["member_stars"] = member_stars
        values["is_on_watchlist"] = card.is_on_watchlist
    return slots, values


def render_cover(card: Card) -> SafeString:
    """Render the contents of a cover element: the picture or generated image, and the title."""
    item = card.item
    has_picture = bool(item.picture)
    slots = {
        "title": item.title,
        "caption": card.caption,
        "picture_url": item.cover_url if has_picture else "",
        "svg": "" if has_picture else card.cover_svg,
    }
    line_length = max([len(item.title) / _TITLE_LINE_COUNT, *map(len, item.title.split())])
    return render_cached_fragment(
        "partials/cover.html",
        slots,
        is_short_title=line_length <= _MAX_SHORT_LINE_LENGTH,
        is_long_title=line_length > _MAX_MEDIUM_LINE_LENGTH,
    )
