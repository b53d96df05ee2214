"""The private "Your taste" page: a member's category ratings, features and dismissals."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from recommender.selectors import CategoryRating, get_category_ratings
from reviewsite.accounts.auth import get_member
from reviewsite.catalogue.models import Catalogue
from reviewsite.catalogue.selectors import list_catalogues
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.shortcuts import get_requested_page
from sentiment.engine.aspect_summary import FeatureSummary, summarise_features
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import get_member_feature_counts

_DISMISSAL_PAGE_SIZE = 50


class CataloguePreferences(NamedTuple):
    catalogue: Catalogue
    category_ratings: list[CategoryRating]
    summary: FeatureSummary


@login_required
def show_preferences(request: HttpRequest) -> HttpResponse:
    member = get_member(request)
    builder = CarouselBuilder(CardLoader(request))
    sections = []
    carousels = []
    for catalogue in list_catalogues():
        resolver = OpinionResolver.for_catalogue(catalogue)
        features = get_member_feature_counts(member, catalogue, resolver)
        category_ratings = get_category_ratings(member, catalogue)
        if category_ratings or features:
            summary = summarise_features(features)
            sections.append(CataloguePreferences(catalogue, category_ratings, summary))
        praise_carousels = builder.build_from_member_praise(catalogue, features)
        carousels += praise_carousels or builder.build_main(catalogue)
    dismissals = member.dismissals.filter(item__is_published=True).select_related("item__catalogue")
    context = {
        "sections": sections,
        "page": get_requested_page(request, dismissals, _DISMISSAL_PAGE_SIZE),
        "carousels": carousels,
    }
    return render(request, "pages/preferences.html", context)
