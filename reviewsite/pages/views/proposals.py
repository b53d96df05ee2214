"""Proposing an item that a catalogue lacks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reviewsite.accounts.auth import get_member
from reviewsite.catalogue.filters import SearchForm
from reviewsite.catalogue.forms import ProposalForm
from reviewsite.catalogue.search.query import find_likely_duplicates
from reviewsite.catalogue.selectors import get_member_proposals
from reviewsite.catalogue.services.proposals import LikelyDuplicatesError
from reviewsite.core.exceptions import InputError
from reviewsite.pages.middleware import mark_draft_form
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.shortcuts import get_catalogue_or_404

_MAX_LISTED_PROPOSALS = 50


@login_required
def propose_item(request: HttpRequest, catalogue_slug: str) -> HttpResponse:
    """Ask for a title, then for the details. Likely duplicates are shown before any submission."""
    catalogue = get_catalogue_or_404(catalogue_slug)
    member = get_member(request)
    title = SearchForm(request.GET).get_query()
    data = request.POST.copy() if request.method == "POST" else None
    form = ProposalForm(data, catalogue, title)
    duplicates = None
    if data and form.is_valid():
        title = form.cleaned_data["title"]
        data["compared"] = title  # a re-rendered form appears with this title's duplicates
        try:
            form.submit(member)
        except LikelyDuplicatesError as error:
            duplicates = error.items
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Thank you. “{title}” appears once staff approve it.")
            return redirect("propose-item", catalogue_slug)
    if duplicates is None:
        duplicates = find_likely_duplicates(catalogue, title) if title else []
    has_details_form = bool(title or data)
    if has_details_form:
        mark_draft_form(request)
    card_loader = CardLoader(request)
    proposals = get_member_proposals(member).filter(catalogue=catalogue).for_cards()
    context = {
        "catalogue": catalogue,
        "form": form if has_details_form else None,
        "cards": card_loader.add_cards(duplicates),
        "proposals": proposals[:_MAX_LISTED_PROPOSALS],
        "carousels": CarouselBuilder(card_loader).build_main(catalogue),
    }
    return render(request, "pages/proposal_form.html", context)
