"""Validation of the search queries and item filters that users submit."""

from collections.abc import Iterable

from django import forms
from django.http import Http404
from django.shortcuts import get_object_or_404

from reviewsite.catalogue.constants import MAX_QUERY_LENGTH
from reviewsite.catalogue.facets import ItemFilter
from reviewsite.catalogue.models import Attribute, Catalogue, Category
from reviewsite.catalogue.selectors import get_public_attribute

MAX_ATTRIBUTE_FILTERS = 6


class SearchForm(forms.Form):
    q = forms.CharField(max_length=MAX_QUERY_LENGTH, required=False)

    def get_query(self) -> str:
        """Return the cleaned `q`, or "" if it is invalid."""
        return str(self.cleaned_data["q"]) if self.is_valid() else ""


def build_item_filter(
    catalogue: Catalogue,
    *,
    category_id: int | None = None,
    attribute_ids: Iterable[int] = (),
    decade: int | None = None,
    min_average: float | None = None,
) -> ItemFilter:
    """Resolve the ids to an `ItemFilter`. `decade` may be any year in the decade.

    Raises `Http404` if an id names no category or public attribute of `catalogue`.
    """
    category = None if category_id is None else get_category_or_404(catalogue, category_id)
    return ItemFilter(
        catalogue=catalogue,
        category=category,
        attributes=tuple(
            get_attribute_or_404(catalogue, attribute_id)
            for attribute_id in sorted(set(attribute_ids))
        ),
        decade=None if decade is None else decade // 10 * 10,
        min_average=min_average,
    )


def get_category_or_404(catalogue: Catalogue, category_id: int) -> Category:
    category: Category = get_object_or_404(catalogue.categories, id=category_id)
    return category


def get_attribute_or_404(catalogue: Catalogue, attribute_id: int) -> Attribute:
    """Return the attribute, unless only unpublished items have it."""
    attribute = get_public_attribute(catalogue, attribute_id)
    if attribute is None:
        raise Http404
    return attribute
