"""Rating, writing, editing and deleting. These views reach only the member's own review."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from reviewsite.accounts.auth import get_member, get_member_or_none
from reviewsite.catalogue.models import Item
from reviewsite.core.ratelimit import RateLimitScope, rate_limit
from reviewsite.pages.decorators import require_member_post
from reviewsite.pages.http import HtmxRequest
from reviewsite.pages.middleware import mark_draft_form
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.shortcuts import get_item_or_404, respond_to_card_action
from reviewsite.reviews.forms import (
    CHECKSUMS_INPUT_NAME,
    INVALID_STARS_MESSAGE,
    RatingForm,
    ReviewForm,
    ReviewPreviewForm,
)
from reviewsite.reviews.models import MAX_TEXT_LENGTH
from reviewsite.reviews.services.reviews import delete_reviews, save_review
from sentiment.inference import ReviewInput
from sentiment.previews import preview_review

_MIN_MISMATCH_STARS = 1.5
"""The preview warns when the selected and the inferred stars differ by at least this."""
_DRAFT_SESSION_KEY = "draft"
_MAX_DRAFT_VALUE_LENGTH = 2 * MAX_TEXT_LENGTH


@require_member_post
def rate_item(request: HtmxRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Set the member's stars, or clear them if `stars` is empty. Any text stays."""
    item = get_item_or_404(catalogue_slug, item_slug)
    form = RatingForm(request.POST, item.catalogue)
    if "stars" not in request.POST or not form.is_valid():
        return HttpResponseBadRequest(INVALID_STARS_MESSAGE)
    save_review(get_member(request), item, stars=form.cleaned_data["stars"])
    return respond_to_card_action(request, item)


def edit_review(request: HttpRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Create or edit the member's review.

    A POST that arrives after the session has expired is stored in the new session as a draft,
    and fills the form again after sign-in.
    """
    item = get_item_or_404(catalogue_slug, item_slug)
    member = get_member_or_none(request)
    is_post = request.method == "POST"
    if member is None:
        if is_post:
            _store_draft(request, item)
            messages.info(request, "Sign in again to post your review. It has been kept for you.")
        return redirect_to_login(request.path)
    stored_values = member.reviews.filter(item=item).values(*ReviewForm.base_fields).first()
    draft = request.session.pop(_DRAFT_SESSION_KEY, {}).get(str(item.id))
    form = ReviewForm(request.POST if is_post else draft, item.catalogue, stored_values)
    if form.is_valid() and is_post:  # a draft is validated for display, and is not saved
        save_review(member, item, **form.get_changed_values())
        return redirect(f"{item.get_absolute_url()}#yours")
    mark_draft_form(request)
    context = {"form": form, "is_edit": stored_values is not None}
    return render(request, "pages/review_form.html", context | _build_item_context(request, item))


def _store_draft(request: HttpRequest, item: Item) -> None:
    values = {
        name: request.POST.get(name, "")[:_MAX_DRAFT_VALUE_LENGTH]
        for name in (*ReviewForm.base_fields, CHECKSUMS_INPUT_NAME)
    }
    request.session[_DRAFT_SESSION_KEY] = {str(item.id): values}


@rate_limit(RateLimitScope.ANALYSIS)
@require_POST
def show_preview(request: HttpRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Render the analysis of the form's unsaved text as a fragment. Nothing is stored."""
    item = get_item_or_404(catalogue_slug, item_slug)
    member = get_member_or_none(request)
    if member is None:  # htmx would follow a redirect, and swap the sign-in page into the form
        return HttpResponseForbidden()
    stored_values = member.reviews.filter(item=item).values("id", "stars").first()
    form = ReviewPreviewForm(request.POST, item.catalogue, stored_values)
    opinions = []
    suggested_stars = None
    if form.is_valid() and (form.cleaned_data["title"] or form.cleaned_data["text"]):
        review_input = ReviewInput(
            form.cleaned_data["title"],
            form.cleaned_data["text"],
            member_id=member.id,
            item_id=item.id,
            review_id=stored_values["id"] if stored_values else None,
        )
        preview = preview_review(item.catalogue, review_input)
        opinions = preview.opinions
        if (inferred_stars := preview.stars) is not None:
            suggested_stars = min(
                item.catalogue.star_choices, key=lambda stars: abs(stars - inferred_stars)
            )
    selected_stars = form.selected_stars
    context = {
        "is_too_long": form.has_error("text", "max_length"),
        "opinions": opinions,
        "selected_stars": selected_stars,
        "suggested_stars": suggested_stars,
        "is_mismatch": bool(
            selected_stars
            and suggested_stars
            and abs(selected_stars - suggested_stars) >= _MIN_MISMATCH_STARS
        ),
    }
    return render(request, "partials/review_preview.html", context)


@login_required
def delete_review(request: HttpRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Confirm and delete the member's review, even of an item that has been unpublished."""
    member = get_member(request)
    reviewed_item = Item.objects.filter(
        reviews__member=member, catalogue__slug=catalogue_slug, slug=item_slug
    ).first()
    item = reviewed_item or get_item_or_404(catalogue_slug, item_slug)
    if request.method == "POST":
        delete_reviews(member.reviews.filter(item=item))
        messages.success(request, "Your review is deleted.")
        return redirect(item if item.is_published else member)
    return render(request, "pages/review_confirm_delete.html", _build_item_context(request, item))


def _build_item_context(request: HttpRequest, item: Item) -> dict[str, Any]:
    card_loader = CardLoader(request, item)
    return {
        "catalogue": item.catalogue,
        "item": item,
        "card": card_loader.add_card(item),
        "carousels": CarouselBuilder(card_loader).build_main(item.catalogue),
    }
