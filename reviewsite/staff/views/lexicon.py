"""Read-only views of sentiment analysis: the opinion dictionary and the extracted features."""

from collections.abc import Mapping
from typing import NamedTuple

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse

from reviewsite.catalogue.filters import SearchForm
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.formatting import format_stars
from reviewsite.core.links import Bar, Link, build_bars
from reviewsite.staff.shortcuts import get_selected_catalogue, render_admin_page
from sentiment.dictionary_selectors import (
    DictionaryEntry,
    get_most_frequent_entries,
    search_entries,
)
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import MAX_PROFILE_REVIEWS, get_catalogue_feature_counts

_MAX_EXTREME_ENTRIES = 15
_MAX_LISTED_FEATURES = 200


class EntryCharts(NamedTuple):
    entry: DictionaryEntry
    count_bars: list[Bar]
    rate_bars: list[Bar]


@permission_required("sentiment.view_wordcount", raise_exception=True)
def show_dictionary(request: HttpRequest) -> HttpResponse:
    """Chart the words that match the query or, without one, list the most polarised words."""
    catalogue = get_selected_catalogue(request)
    query = SearchForm(request.GET).get_query()
    charts = [
        EntryCharts(entry, _build_star_bars(entry.counts), _build_star_bars(entry.rates))
        for entry in (search_entries(catalogue, query) if query else ())
    ]
    context = {
        "catalogue": catalogue,
        "query": query,
        "charts": charts,
        "extremes": {} if query else _get_extreme_entries(catalogue),
    }
    return render_admin_page(request, "staff/dictionary.html", "Opinion dictionary", context)


@permission_required("sentiment.view_feature", raise_exception=True)
def list_features(request: HttpRequest) -> HttpResponse:
    """List the most mentioned features, each with its feature rule if it has one."""
    catalogue = get_selected_catalogue(request)
    resolver = OpinionResolver.for_catalogue(catalogue)
    features = sorted(
        get_catalogue_feature_counts(catalogue, resolver),
        key=lambda feature: (-(feature.praise + feature.criticism), feature.name),
    )
    rows = [
        (feature, resolver.feature_rules.get(feature.key))
        for feature in features[:_MAX_LISTED_FEATURES]
    ]
    context = {"catalogue": catalogue, "rows": rows, "review_limit": MAX_PROFILE_REVIEWS}
    return render_admin_page(request, "staff/features.html", "Features", context)


def _get_extreme_entries(catalogue: Catalogue) -> dict[str, list[DictionaryEntry]]:
    """Return the frequent words with the highest and the lowest orientation, by table heading."""
    entries = sorted(get_most_frequent_entries(catalogue), key=lambda entry: -entry.orientation)
    row_count = min(_MAX_EXTREME_ENTRIES, len(entries) // 2)
    if not row_count:
        return {}
    return {"Warmest": entries[:row_count], "Coldest": entries[::-1][:row_count]}


def _build_star_bars(values_by_stars: Mapping[float, int]) -> list[Bar]:
    return build_bars(
        Link(format_stars(stars), count=value) for stars, value in values_by_stars.items()
    )
