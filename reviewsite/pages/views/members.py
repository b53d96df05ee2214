"""A member's public profile. The member also sees their own hidden reviews there."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from reviewsite.accounts.models import Member
from reviewsite.core.formatting import format_stars
from reviewsite.core.links import Link, build_bars
from reviewsite.listings.reviews import ReviewSort, list_reviews
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.presenters.reviews import REVIEW_PAGE_SIZE, build_review_presenters
from reviewsite.pages.selectors import list_top_categories
from reviewsite.pages.shortcuts import get_member_or_404, get_requested_page
from reviewsite.reviews.selectors import get_reviewed_catalogues
from reviewsite.reviews.statistics import count_by_period, get_member_histogram

_RATING_PAGE_SIZE = 36
_MIN_LIKED_STARS = 4
_TOP_CATEGORY_COUNT = 5


def show_profile(request: HttpRequest, member_id: int) -> HttpResponse:
    """Show the member's reviews with text, or their ratings if there are none."""
    member = get_member_or_404(member_id)
    card_loader = CardLoader(request)
    reviews = list_reviews(
        card_loader.member, member_id=member.id, with_text_only=True, sort=ReviewSort.NEWEST
    )
    page = get_requested_page(request, reviews, REVIEW_PAGE_SIZE)
    if not page:
        return _render_ratings(request, member, card_loader)
    tab_context = {
        "page": page,
        "review_presenters": build_review_presenters(page, card_loader),
        "rated_cards": [],
    }
    return _render_profile(request, member, card_loader, tab_context)


def show_ratings(request: HttpRequest, member_id: int) -> HttpResponse:
    return _render_ratings(request, get_member_or_404(member_id), CardLoader(request))


def _render_ratings(request: HttpRequest, member: Member, card_loader: CardLoader) -> HttpResponse:
    ratings = (
        member.reviews.public()
        .exclude(stars=None)
        .select_related("item__catalogue")
        .defer("text", "item__description")
        .newest_first()
    )
    page = get_requested_page(request, ratings, _RATING_PAGE_SIZE)
    tab_context = {
        "page": page,
        "review_presenters": [],
        "rated_cards": [(card_loader.add_card(review.item), review.stars) for review in page],
    }
    return _render_profile(request, member, card_loader, tab_context)


def _render_profile(
    request: HttpRequest, member: Member, card_loader: CardLoader, tab_context: dict[str, Any]
) -> HttpResponse:
    """Render the totals, charts and carousels around the tab in `tab_context`."""
    public_reviews = member.reviews.public()
    catalogues = list(get_reviewed_catalogues(member))
    builder = CarouselBuilder(card_loader)
    carousels = []
    if member != card_loader.member:
        liked_item_ids = public_reviews.filter(stars__gte=_MIN_LIKED_STARS).values("item")
        for catalogue in catalogues:
            liked_items = catalogue.items.filter(id__in=liked_item_ids)
            carousels += builder.build_liked_by(member, catalogue, liked_items)
    context = {
        "member": member,
        "totals": member.reviews.aggregate_public_totals(),
        "star_bars": build_bars(
            Link(format_stars(stars), count=count)
            for stars, count in get_member_histogram(member, catalogues).items()
        ),
        "period_bars": build_bars(
            Link(period, count=count) for period, count in count_by_period(public_reviews).items()
        ),
        "category_bars": build_bars(
            Link(category.name, category.get_absolute_url(), count)
            for category, count in list_top_categories(public_reviews, _TOP_CATEGORY_COUNT)
        ),
        "carousels": carousels or builder.build_defaults(),
    }
    return render(request, "pages/member_profile.html", context | tab_context)
