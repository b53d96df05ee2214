"""The two onboarding steps of a new member. Each can be skipped, and repeated later."""

from itertools import chain

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from recommender.onboarding import get_onboarding_items
from recommender.services.feedback import set_interests
from reviewsite.accounts.auth import get_member
from reviewsite.catalogue.facets import ItemFilter
from reviewsite.catalogue.models import Catalogue, Category, Item
from reviewsite.catalogue.selectors import list_catalogues
from reviewsite.pages.http import parse_integers
from reviewsite.pages.middleware import mark_rating_controls
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.reviews.forms import RatingForm
from reviewsite.reviews.services.reviews import save_review

_MAX_CATEGORY_CHOICES = 16


@login_required
def select_interests(request: HttpRequest) -> HttpResponse:
    member = get_member(request)
    categories_by_catalogue = _get_category_choices()
    if request.method == "POST":
        submitted_ids = request.POST.getlist("category")
        categories = chain.from_iterable(categories_by_catalogue.values())
        set_interests(
            member, [category for category in categories if str(category.id) in submitted_ids]
        )
    if request.method == "POST" or not categories_by_catalogue:
        return redirect("onboarding-ratings")
    context = {
        "categories_by_catalogue": categories_by_catalogue,
        "selected_ids": set(member.interests.values_list("category_id", flat=True)),
    }
    return render(request, "pages/onboarding_interests.html", context)


def _get_category_choices() -> dict[Catalogue, list[Category]]:
    """Return the largest root categories of each catalogue that has any."""
    choices = {}
    for catalogue in list_catalogues():
        counts = ItemFilter(catalogue).get_child_category_counts()[:_MAX_CATEGORY_CHOICES]
        if counts:
            choices[catalogue] = [count.value for count in counts]
    return choices


@login_required
def rate_items(request: HttpRequest) -> HttpResponse:
    """Offer well-known items from the catalogues of the member's interests, or else from all."""
    member = get_member(request)
    if request.method == "POST":
        item_ids = parse_integers(request.POST)  # each radio group is named by its item's id
        for item in Item.objects.published().filter(id__in=item_ids).for_cards():
            form = RatingForm({"stars": request.POST.get(str(item.id))}, item.catalogue)
            if form.is_valid() and form.selected_stars:
                save_review(member, item, stars=form.selected_stars)
        return redirect("home")
    catalogue_ids = set(member.interests.values_list("category__catalogue", flat=True))
    card_loader = CardLoader(request)
    cards_by_catalogue = {
        catalogue: card_loader.add_cards(get_onboarding_items(member, catalogue))
        for catalogue in list_catalogues()
        if catalogue.id in catalogue_ids or not catalogue_ids
    }
    if not any(cards_by_catalogue.values()):
        return redirect("home")
    mark_rating_controls(request)
    context = {"cards_by_catalogue": cards_by_catalogue}
    return render(request, "pages/onboarding_ratings.html", context)
