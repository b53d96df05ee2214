"""Item lists: searching, sorting, personal ranking, slicing and facet counts."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from recommender.recommendations import RecommendationRequest, Recommender
from reviewsite.catalogue.facets import Facets, ItemFilter
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.search.query import search_items
from reviewsite.catalogue.selectors import list_items_for_cards
from reviewsite.listings.recommendations import MAX_RANKED_ITEMS


class ItemSort(StrEnum):
    """The values of the `sort` query parameter of an item list."""

    MOST_REVIEWED = "reviewed"
    BEST_RATED = "best"
    PERSONAL = "you"
    NEWEST = "newest"
    TITLE = "title"


_ORDERINGS = {
    ItemSort.MOST_REVIEWED: ItemQuerySet.most_reviewed,
    ItemSort.BEST_RATED: ItemQuerySet.best_rated,
    ItemSort.NEWEST: ItemQuerySet.newest,
    ItemSort.TITLE: ItemQuerySet.alphabetical,
}


class ListedItem(NamedTuple):
    item: Item
    explanation_text: str = ""
    """Why the item is recommended, if it is listed as a recommendation."""


class ItemList:
    """The sorted `items` that match `query`, as a lazy sequence that a paginator can slice.

    With `sort=None`, the order is by relevance if there is a `query`, and else by review count.
    `ItemSort.PERSONAL` requires `recommender`.
    """

    def __init__(
        self,
        items: ItemQuerySet,
        *,
        sort: ItemSort | None = None,
        query: str = "",
        recommender: Recommender | None = None,
    ) -> None:
        if sort is ItemSort.PERSONAL and recommender is None:
            raise ValueError("sort=ItemSort.PERSONAL requires a recommender")
        self._sort = sort or ItemSort.MOST_REVIEWED
        self._recommender = recommender if sort is ItemSort.PERSONAL else None
        self._ids_by_relevance: list[int] | None = None
        self.queryset = items
        """Every matching item, unordered."""
        if query:
            matching_ids = search_items(query, items).item_ids
            self.queryset = items.filter(id__in=matching_ids)
            if sort is None:
                self._ids_by_relevance = matching_ids

    def count(self) -> int:
        if self._ids_by_relevance is not None:
            return len(self._ids_by_relevance)
        return self.queryset.count()

    def __getitem__(self, bounds: slice[int | None, int]) -> list[Item]:
        offset = bounds.start or 0
        return [entry.item for entry in self.get_entries(offset, bounds.stop - offset)]

    def get_entries(self, offset: int, limit: int) -> list[ListedItem]:
        """Return up to `limit` items from `offset`, each with any explanation."""
        if self._recommender is not None:
            return _rank_personally(self._recommender, self.queryset, offset, limit)
        if self._ids_by_relevance is not None:
            item_ids = self._ids_by_relevance[offset : offset + limit]
            return [ListedItem(item) for item in list_items_for_cards(item_ids)]
        return _load_slice(_ORDERINGS[self._sort](self.queryset), offset, limit)


class FacetCounts(NamedTuple):
    item_count: int
    facets: Facets


def count_facets(item_filter: ItemFilter, *, query: str = "") -> FacetCounts:
    """Count the items that match `item_filter` and `query`, in total and for each facet value."""
    if query:
        matching_ids = search_items(query, item_filter.get_queryset()).item_ids
        item_filter = replace(item_filter, item_ids=tuple(matching_ids))
    item_count = item_filter.get_queryset().count()
    return FacetCounts(item_count, item_filter.get_facets(item_count))


def _load_slice(ordered_items: ItemQuerySet, offset: int, limit: int) -> list[ListedItem]:
    """Select the ids first, since sorting ids is much faster than sorting whole rows."""
    item_ids = ordered_items.values_list("id", flat=True)[offset : offset + limit]
    return [ListedItem(item) for item in list_items_for_cards(list(item_ids))]


def _rank_personally(
    recommender: Recommender, items: ItemQuerySet, offset: int, limit: int
) -> list[ListedItem]:
    """Slice the recommended `items` followed by the others, such as those already rated."""
    ranked_ids = recommender.rank_item_ids(
        RecommendationRequest(MAX_RANKED_ITEMS, candidates=items)
    )
    entries = []
    recommendation_count = min(limit, len(ranked_ids) - offset)
    if recommendation_count > 0:
        request = RecommendationRequest(
            recommendation_count, offset=offset, total_count=MAX_RANKED_ITEMS, candidates=items
        )
        entries = [
            ListedItem(recommendation.item, recommendation.explanation_text)
            for recommendation in recommender.recommend(request)
        ]
    unranked_items = items.exclude(id__in=ranked_ids).most_reviewed()
    unranked_offset = max(offset - len(ranked_ids), 0)
    return entries + _load_slice(unranked_items, unranked_offset, limit - len(entries))
