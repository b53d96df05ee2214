"""View shortcuts. The selectors decide what is visible; these raise 404 for the rest."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from reviewsite.accounts.auth import get_member_or_none
from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.selectors import get_catalogue_or_none, get_published_item
from reviewsite.core.http import get_referrer_path
from reviewsite.pages.http import HtmxRequest
from reviewsite.pages.presenters.card_fragments import render_card_actions
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.reviews.models import Review
from reviewsite.reviews.selectors import get_visible_member, get_visible_review


def get_catalogue_or_404(catalogue_slug: str) -> Catalogue:
    return _require_object(get_catalogue_or_none(catalogue_slug))


def get_item_or_404(catalogue_slug: str, item_slug: str) -> Item:
    """Also match a former slug, so that a form opened before a merge can still be submitted."""
    return _require_object(get_published_item(catalogue_slug, item_slug))


def get_member_or_404(member_id: int) -> Member:
    return _require_object(get_visible_member(member_id))


def get_review_or_404(request: HttpRequest, review_id: int) -> Review:
    return _require_object(get_visible_review(review_id, get_member_or_none(request)))


def _require_object[T](instance: T | None) -> T:
    if instance is None:
        raise Http404
    return instance


def get_requested_page(request: HttpRequest, object_list: Any, page_size: int) -> Page[Any]:
    """Return the page that the `page` parameter names, or the nearest valid one."""
    return Paginator(object_list, page_size).get_page(request.GET.get("page"))


def respond_to_card_action(request: HtmxRequest, item: Item) -> HttpResponse:
    """Re-render the card's form if htmx targets it, and else redirect to the referring page."""
    if request.htmx.target == f"actions-{item.id}":
        item.refresh_from_db(fields=Item.COUNTER_FIELDS)
        return HttpResponse(render_card_actions(CardLoader(request).add_card(item)))
    return redirect(f"{get_referrer_path(request, item.get_absolute_url())}#item-{item.id}")
