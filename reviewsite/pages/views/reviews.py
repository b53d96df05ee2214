"""A single review's page, helpful votes and reports."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reviewsite.accounts.auth import get_member
from reviewsite.core.exceptions import capture_form_errors
from reviewsite.core.http import get_referrer_path
from reviewsite.pages.decorators import require_member_post
from reviewsite.pages.forms import ReportForm
from reviewsite.pages.http import HtmxRequest
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.presenters.reviews import build_review_presenters
from reviewsite.pages.shortcuts import get_review_or_404
from reviewsite.reviews.services.feedback import report_review, set_helpful_vote


def show_review(request: HttpRequest, review_id: int) -> HttpResponse:
    review = get_review_or_404(request, review_id)
    card_loader = CardLoader(request, review.item)
    [presenter] = build_review_presenters([review])
    can_view_revisions = review.are_revisions_visible_to(card_loader.member)
    context = {
        "presenter": presenter,
        "card": card_loader.add_card(review.item),
        "revisions": review.revisions.all() if can_view_revisions else [],
        "carousels": CarouselBuilder(card_loader).build_in_same_categories(review.item),
    }
    return render(request, "pages/review_detail.html", context)


def poll_analysis(request: HttpRequest, review_id: int) -> HttpResponse:
    """Return the review's fragment once it is analysed. Until then, 204 makes htmx swap nothing."""
    review = get_review_or_404(request, review_id)
    if review.is_pending:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    card_loader = CardLoader(request) if "with_item" in request.GET else None
    [presenter] = build_review_presenters([review], card_loader)
    return render(request, "partials/review.html", {"presenter": presenter, "is_expanded": True})


@require_member_post
def vote_helpful(request: HtmxRequest, review_id: int) -> HttpResponse:
    review = get_review_or_404(request, review_id)
    set_helpful_vote(get_member(request), review, request.POST.get("helpful") != "no")
    if request.htmx:
        updated_review = get_review_or_404(request, review_id)
        return render(request, "partials/review.html#vote", {"review": updated_review})
    return redirect(f"{get_referrer_path(request, review.get_absolute_url())}#review-{review.id}")


@login_required
def submit_report(request: HttpRequest, review_id: int) -> HttpResponse:
    review = get_review_or_404(request, review_id)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with capture_form_errors(form):
            reason = form.cleaned_data["reason"]
            report_review(get_member(request), review, reason, form.cleaned_data["note"])
            messages.success(request, "Thank you. Staff will look at that review.")
            return redirect(review.item)
    return render(request, "pages/report_form.html", {"form": form, "review": review})
