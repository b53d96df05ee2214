"""Atom feeds of an item's reviews and of a member's reviews."""

import re
from datetime import UTC, datetime

from django.conf import settings
from django.contrib.syndication.views import Feed
from django.http import HttpRequest
from django.utils.feedgenerator import Atom1Feed

from reviewsite.accounts.models import Member, Origin
from reviewsite.catalogue.models import Item
from reviewsite.core.formatting import format_stars
from reviewsite.pages.markdown import render_markdown
from reviewsite.pages.shortcuts import get_item_or_404, get_member_or_404
from reviewsite.reviews.models import Review, ReviewQuerySet
from sentiment.engine.highlights import TextSegment

_MAX_ENTRIES = 30
_FALLBACK_DATE = datetime(1970, 1, 1, tzinfo=UTC)
"""Atom requires a date on each entry. The current time would make it look new on every fetch."""
_INVALID_XML_PATTERN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _ReviewFeed(Feed):  # type: ignore[type-arg]
    feed_type = Atom1Feed

    def title(self, subject: Item | Member) -> str:
        return _sanitise_xml(f"{subject} · {settings.SITE_NAME}")

    def link(self, subject: Item | Member) -> str:
        return subject.get_absolute_url()

    def items(self, subject: Item | Member) -> ReviewQuerySet:
        """Return the newest reviews. Only a member's feed includes ratings without text."""
        reviews = subject.reviews.public().select_related("member", "item")
        if isinstance(subject, Item):
            reviews = reviews.with_text()
        return reviews.newest_first()[:_MAX_ENTRIES]

    def item_title(self, review: Review) -> str:
        stars = format_stars(review.stars) if review.stars else ""
        title = "" if review.is_spoiler else review.title
        return _sanitise_xml(" · ".join(filter(None, (str(review.item), stars, title))))

    def item_description(self, review: Review) -> str:
        text = "This review has a spoiler." if review.is_spoiler else review.text
        return _sanitise_xml(render_markdown([TextSegment(text, "")]))

    def item_author_name(self, review: Review) -> str:
        author = review.member
        is_local = author.origin == Origin.LOCAL
        return _sanitise_xml(str(author) if is_local else f"{author} ({author.origin})")

    def item_pubdate(self, review: Review) -> datetime | None:
        return review.written_at

    def item_updateddate(self, review: Review) -> datetime:
        return review.changed_at or review.written_at or _FALLBACK_DATE


class ItemFeed(_ReviewFeed):
    def get_object(self, request: HttpRequest, catalogue_slug: str, item_slug: str) -> Item:
        return get_item_or_404(catalogue_slug, item_slug)


class MemberFeed(_ReviewFeed):
    def get_object(self, request: HttpRequest, member_id: int) -> Member:
        return get_member_or_404(member_id)


def _sanitise_xml(text: str) -> str:
    """Replace the characters that XML 1.0 forbids with spaces."""
    return _INVALID_XML_PATTERN.sub(" ", text)
