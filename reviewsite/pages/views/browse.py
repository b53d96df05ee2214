"""The browse page, for a whole catalogue, a category or an attribute."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from reviewsite.catalogue.filters import get_attribute_or_404, get_category_or_404
from reviewsite.listings.items import ItemList, ItemSort
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.presenters.facets import BrowseState
from reviewsite.pages.shortcuts import get_catalogue_or_404, get_requested_page

_PAGE_SIZE = 24


def browse_catalogue(request: HttpRequest, catalogue_slug: str) -> HttpResponse:
    catalogue = get_catalogue_or_404(catalogue_slug)
    return _render_browse_page(request, BrowseState.from_parameters(request.GET, catalogue))


def browse_category(request: HttpRequest, catalogue_slug: str, category_id: int) -> HttpResponse:
    catalogue = get_catalogue_or_404(catalogue_slug)
    category = get_category_or_404(catalogue, category_id)
    state = BrowseState.from_parameters(request.GET, catalogue, path_category=category)
    return _render_browse_page(request, state)


def browse_attribute(
    request: HttpRequest, catalogue_slug: str, type_slug: str, attribute_id: int
) -> HttpResponse:
    """`type_slug` is ignored, so that a link survives a renaming of the attribute type."""
    catalogue = get_catalogue_or_404(catalogue_slug)
    attribute = get_attribute_or_404(catalogue, attribute_id)
    state = BrowseState.from_parameters(request.GET, catalogue, path_attribute=attribute)
    return _render_browse_page(request, state)


def _render_browse_page(request: HttpRequest, state: BrowseState) -> HttpResponse:
    item_filter = state.item_filter
    catalogue = item_filter.catalogue
    items = item_filter.get_queryset()
    item_count = item_filter.get_item_count()
    page = get_requested_page(request, range(item_count), _PAGE_SIZE)
    card_loader = CardLoader(request)
    item_list = ItemList(items, sort=state.sort, recommender=card_loader.get_recommender(catalogue))
    cards = [
        card_loader.add_card(entry.item, entry.explanation_text)
        for entry in item_list.get_entries(_PAGE_SIZE * (page.number - 1), _PAGE_SIZE)
    ]
    facets = item_filter.get_facets(item_count)
    candidates = None if item_filter.is_unfiltered else items
    context = {
        "catalogue": catalogue,
        "heading": item_filter.category or state.path_attribute or catalogue,
        "path_attribute": state.path_attribute,
        "is_filtered": not item_filter.is_unfiltered,
        "is_personal_sort": state.sort is ItemSort.PERSONAL,
        "breadcrumbs": state.build_breadcrumbs(),
        "category_links": state.build_category_links(facets),
        "toolbar": state.build_toolbar(facets),
        "page": page,
        "cards": cards,
        "carousels": CarouselBuilder(card_loader).build_with_fallback(catalogue, candidates),
    }
    return render(request, "pages/browse.html", context)
