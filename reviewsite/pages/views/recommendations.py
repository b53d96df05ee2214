"""The "For you" page, and dismissing a recommendation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from recommender.recommendations import RecommendationRequest
from recommender.services.feedback import set_dismissed
from reviewsite.accounts.auth import get_member
from reviewsite.core.http import get_referrer_path
from reviewsite.listings.recommendations import MAX_RANKED_ITEMS
from reviewsite.pages.decorators import require_member_post
from reviewsite.pages.forms import RecommendationPageForm
from reviewsite.pages.http import HtmxRequest
from reviewsite.pages.presenters.card_fragments import render_card
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.shortcuts import get_catalogue_or_404, get_item_or_404


def show_recommendations(request: HttpRequest, catalogue_slug: str) -> HttpResponse:
    catalogue = get_catalogue_or_404(catalogue_slug)
    form = RecommendationPageForm(request.GET, catalogue)
    card_loader = CardLoader(request)
    recommendations = []
    page_number = 1
    if form.is_valid():
        page_number = form.cleaned_data["page"] or 1
        recommendation_request = RecommendationRequest(
            form.PAGE_SIZE + 1,  # the extra item shows whether there is a next page
            offset=form.PAGE_SIZE * (page_number - 1),
            total_count=MAX_RANKED_ITEMS,
            only_unreviewed=form.cleaned_data["new"],
            candidates=form.get_candidates(),
        )
        recommendations = card_loader.get_recommender(catalogue).recommend(recommendation_request)
    has_next_page = len(recommendations) > form.PAGE_SIZE and page_number < form.LAST_PAGE
    context = {
        "catalogue": catalogue,
        "form": form,
        "near_item": form.cleaned_data.get("near"),
        "cards": card_loader.add_recommendations(recommendations[: form.PAGE_SIZE]),
        "is_personal": any(
            recommendation.explanation.is_personal for recommendation in recommendations
        ),
        "previous_page_number": page_number - 1 if page_number > 1 else None,
        "next_page_number": page_number + 1 if has_next_page else None,
        "carousels": [] if recommendations else CarouselBuilder(card_loader).build_defaults(),
    }
    return render(request, "pages/recommendations.html", context)


@require_member_post
def dismiss_item(request: HtmxRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Exclude the item from the member's recommendations, or restore it if `undo` is posted."""
    item = get_item_or_404(catalogue_slug, item_slug)
    is_dismissed = "undo" not in request.POST
    set_dismissed(get_member(request), item, is_dismissed)
    if request.htmx:
        card = CardLoader(request).add_card(item, "Back among your suggestions")
        if is_dismissed:
            return render(request, "partials/card_dismissed.html", {"card": card})
        return HttpResponse(render_card(card))
    if is_dismissed:
        messages.success(request, f"{item} will not be suggested. Undo that under “Your taste”.")
    return redirect(get_referrer_path(request))
