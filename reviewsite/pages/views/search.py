"""The search page, and the search box's autocomplete."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from reviewsite.accounts.selectors import get_active_member
from reviewsite.catalogue.constants import MAX_SEARCH_RESULTS
from reviewsite.catalogue.filters import SearchForm
from reviewsite.catalogue.search.query import search_items
from reviewsite.catalogue.selectors import list_items_for_cards
from reviewsite.core.ratelimit import RateLimitScope, rate_limit
from reviewsite.listings.reviews import ReviewList
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.presenters.reviews import REVIEW_PAGE_SIZE
from reviewsite.pages.presenters.snippets import build_snippet
from reviewsite.pages.shortcuts import get_requested_page
from reviewsite.reviews.models import Review
from reviewsite.reviews.selectors import MAX_REVIEW_SEARCH_RESULTS, search_review_ids

_ITEM_PAGE_SIZE = 24
_AUTOCOMPLETE_ITEM_COUNT = 6
_AUTOCOMPLETE_TAXONOMY_COUNT = 3


@rate_limit(RateLimitScope.SEARCH)
def show_results(request: HttpRequest) -> HttpResponse:
    """Show the matching items, or the reviews if `in=reviews` is set or only reviews match."""
    form = SearchForm(request.GET)
    query = form.get_query()
    results = search_items(query)
    review_ids = search_review_ids(query)
    has_catalogue_matches = bool(results.item_ids or results.taxonomy_matches)
    is_review_tab = bool(review_ids) and (
        request.GET.get("in") == "reviews" or not has_catalogue_matches
    )
    card_loader = CardLoader(request)
    review_rows = []
    if is_review_tab:
        reviews = Review.objects.filter(id__in=review_ids).newest_first()
        page = get_requested_page(
            request, ReviewList(reviews, card_loader.member), REVIEW_PAGE_SIZE
        )
        cards = card_loader.add_cards(review.item for review in page)
        review_rows = [
            (review, card, build_snippet(review, query))
            for review, card in zip(page, cards, strict=True)
        ]
    else:
        page = get_requested_page(request, results.item_ids, _ITEM_PAGE_SIZE)
        cards = card_loader.add_cards(list_items_for_cards(list(page)))
    builder = CarouselBuilder(card_loader)
    context = {
        "form": form,
        "query": query,
        "results": results,
        "has_catalogue_matches": has_catalogue_matches,
        "is_item_count_capped": len(results.item_ids) == MAX_SEARCH_RESULTS,
        "matching_member": get_active_member(query),
        "review_count": len(review_ids),
        "is_review_count_capped": len(review_ids) == MAX_REVIEW_SEARCH_RESULTS,
        "is_review_tab": is_review_tab,
        "review_rows": review_rows,
        "page": page,
        "cards": cards,
        "carousels": (
            builder.build_in_same_categories(cards[0].item) if cards else builder.build_defaults()
        ),
    }
    return render(request, "pages/search.html", context)


@rate_limit(RateLimitScope.SEARCH)
def show_autocomplete(request: HttpRequest) -> HttpResponse:
    query = SearchForm(request.GET).get_query()
    results = search_items(query, limit=_AUTOCOMPLETE_ITEM_COUNT)
    context = {
        "query": query,
        "cards": CardLoader(request).add_cards(list_items_for_cards(results.item_ids)),
        "taxonomy_matches": results.taxonomy_matches[:_AUTOCOMPLETE_TAXONOMY_COUNT],
    }
    return render(request, "partials/search_autocomplete.html", context)
