"""A member's private watchlist, which the pages call "To see"."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from reviewsite.accounts.auth import get_member
from reviewsite.pages.decorators import require_member_post
from reviewsite.pages.http import HtmxRequest
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.shortcuts import get_item_or_404, get_requested_page, respond_to_card_action
from reviewsite.reviews.selectors import get_watchlist
from reviewsite.reviews.services.watchlist import set_watchlisted

_PAGE_SIZE = 36


@login_required
def show_watchlist(request: HttpRequest) -> HttpResponse:
    page = get_requested_page(request, get_watchlist(get_member(request)), _PAGE_SIZE)
    card_loader = CardLoader(request)
    context = {
        "page": page,
        "cards": card_loader.add_cards(page),
        "carousels": CarouselBuilder(card_loader).build_defaults(),
    }
    return render(request, "pages/watchlist.html", context)


@require_member_post
def update_watchlist(request: HtmxRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Add the item to the watchlist, or remove it if `listed=no` is posted."""
    item = get_item_or_404(catalogue_slug, item_slug)
    set_watchlisted(get_member(request), item, request.POST.get("listed") != "no")
    return respond_to_card_action(request, item)
