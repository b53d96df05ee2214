"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from reviewsite.accounts.bootstrap import has_staff_account
from reviewsite.catalogue.selectors import list_catalogues
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.presenters.reviews import build_review_presenters
from reviewsite.pages.selectors import has_published_items, list_latest_review_ids
from reviewsite.reviews.selectors import list_reviews_for_display


def show_home(request: HttpRequest) -> HttpResponse:
    """Show recommendations, then the latest reviews of items that are not among them."""
    card_loader = CardLoader(request)
    if not has_published_items():
        return render(request, "pages/empty_site.html", {"has_staff": has_staff_account()})
    builder = CarouselBuilder(card_loader)
    catalogues = list_catalogues()
    carousels = []
    for catalogue in catalogues:
        carousels += builder.build_main(catalogue)
    for catalogue in catalogues:
        carousels += builder.build_new_items(catalogue)
    review_ids = list_latest_review_ids(excluded_item_ids=card_loader.items)
    reviews = list_reviews_for_display(review_ids, card_loader.member)
    context = {
        "carousels": carousels,
        "review_presenters": build_review_presenters(reviews, card_loader),
    }
    return render(request, "pages/home.html", context)
