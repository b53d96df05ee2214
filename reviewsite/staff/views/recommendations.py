"""Pages for inspecting the recommender: its association rules, and a member's recommendations."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse

from recommender.engine.rules.measures import RuleSet
from recommender.recommendations import Recommendation, RecommendationRequest, Recommender
from recommender.serving import ServingModels
from reviewsite.accounts.models import Member
from reviewsite.catalogue.filters import SearchForm
from reviewsite.catalogue.models import Catalogue, Category, Item
from reviewsite.catalogue.search.query import search_items
from reviewsite.staff.shortcuts import get_selected_catalogue, render_admin_page
from reviewsite.staff.views.training import VIEW_MODELS_PERMISSION

_MAX_ROWS = 30
_MAX_SEARCH_MATCHES = 8


class RuleRow(NamedTuple):
    head_name: str
    support_percent: float
    confidence_percent: float
    correlation: float


class RecommendationRow(NamedTuple):
    recommendation: Recommendation
    predicted_stars: float | None


@permission_required(VIEW_MODELS_PERMISSION, raise_exception=True)
def show_rules(request: HttpRequest) -> HttpResponse:
    """List the rules whose body is the `category` parameter, or else the best match for `q`."""
    catalogue = get_selected_catalogue(request)
    query = SearchForm(request.GET).get_query()
    model = ServingModels(catalogue).similar_items
    category_names = Category.get_full_names(catalogue)
    category_id = next(
        (pk for pk in category_names if str(pk) == request.GET.get("category")), None
    )
    search_results = search_items(query, catalogue.items.all(), limit=_MAX_SEARCH_MATCHES)
    matches = Item.objects.list_by_ids(search_results.item_ids)
    body_name = None
    rows = []
    if model and category_id:
        body_name = category_names[category_id]
        rules = model.category_rules.take_rules(model.category_rules.bodies == category_id)
        rows = _build_rule_rows(rules, category_names)
    elif model and matches:
        body_name = str(matches[0])
        rules = model.get_item_rules(matches[0].id)
        head_items = Item.objects.list_by_ids(rules.heads.tolist())
        rows = _build_rule_rows(rules, {item.id: str(item) for item in head_items})
    context = {
        "catalogue": catalogue,
        "query": query,
        "category_names": category_names,
        "selected_category_id": category_id,
        "is_trained": model is not None,
        "body_name": body_name,
        "rows": rows,
        "other_matches": matches[1:],
    }
    return render_admin_page(request, "staff/training/rules.html", "Rules", context)


@permission_required(VIEW_MODELS_PERMISSION, raise_exception=True)
def show_member_recommendations(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    query = SearchForm(request.GET).get_query()
    members = Member.objects.all().for_catalogue(catalogue.slug).with_name(query)
    member = members.order_by("id").first()
    context = {
        "catalogue": catalogue,
        "query": query,
        "member": member,
        "rows": _build_recommendation_rows(catalogue, member) if member else [],
    }
    return render_admin_page(
        request, "staff/training/recommendations.html", "A member’s suggestions", context
    )


def _build_rule_rows(rules: RuleSet, head_names: Mapping[int, str]) -> list[RuleRow]:
    """Return the most correlated rules, without those whose head is not in `head_names`."""
    return [
        RuleRow(
            head_name=head_names[head_id],
            support_percent=100 * rules.support[index],
            confidence_percent=100 * rules.confidence[index],
            correlation=rules.correlation[index],
        )
        for index in np.argsort(-rules.correlation)[:_MAX_ROWS]
        if (head_id := int(rules.heads[index])) in head_names
    ]


def _build_recommendation_rows(catalogue: Catalogue, member: Member) -> list[RecommendationRow]:
    recommender = Recommender(catalogue, member)
    recommendations = recommender.recommend(RecommendationRequest(_MAX_ROWS))
    item_ids = [recommendation.item.id for recommendation in recommendations]
    predicted_stars = recommender.predict_ratings(item_ids)
    return [
        RecommendationRow(recommendation, predicted_stars.get(recommendation.item.id))
        for recommendation in recommendations
    ]
