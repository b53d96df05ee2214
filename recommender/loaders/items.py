"""Loading a catalogue's items, with their categories and attributes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial

import numpy as np
from django.db.models import Max, Q, QuerySet, Sum

from recommender.engine.dataset import Dataset, Interactions, ItemIndex, ItemLabels, ReviewColumns
from recommender.engine.fuzzy import RatingScale
from recommender.engine.rankers.baselines import PopularityRanker
from recommender.loaders.arrays import load_float_array
from recommender.loaders.selectors import REVIEW_COLUMN_COUNT, list_item_totals
from reviewsite.catalogue.constants import MAX_STARS, POINTS_PER_STAR
from reviewsite.catalogue.models import Catalogue, Category, Item, ItemAttribute
from reviewsite.numeric.types import IntArray
lazy from recommender.loaders.aspects import load_aspect_mentions

_ITEM_ID_WEIGHT = 2**24

type _LabelLink = tuple[int, int, int]
"""Item id, label id and group id: a row for `ItemLabels.from_links`."""


def load_item_dataset(catalogue: Catalogue, base_items: ItemIndex | None = None) -> Dataset:
    """Return the items of `catalogue` as a dataset with no interactions.

    With `base_items`, the index starts with exactly those items, deleted ones included, so that a
    trained model's item axis stays valid. Items with higher ids follow, marked as new.
    """
    version = compute_item_version(catalogue)
    ids = []
    is_new = []
    years = {}
    titles = {}
    rows = catalogue.items.order_by("id").values_list("id", "review_count", "year", "title")
    for item_id, review_count, year, title in rows:
        ids.append(item_id)
        is_new.append(review_count == 0)
        years[item_id] = year
        titles[item_id] = title
    if base_items is not None:
        max_base_id = base_items.ids.max(initial=0)
        added_ids = [item_id for item_id in ids if item_id > max_base_id]
        ids = base_items.ids.tolist() + added_ids
        is_new = base_items.is_new.tolist() + [True] * len(added_ids)
    items = ItemIndex(
        np.array(ids, np.int64), np.array(is_new, bool), _get_scale(catalogue), version
    )
    no_reviews = ReviewColumns.from_rows(np.zeros((0, REVIEW_COLUMN_COUNT)))
    return Dataset(
        items=items,
        interactions=Interactions.from_reviews(no_reviews, no_reviews.member_ids, items),
        categories=_build_labels(items, _load_category_links(catalogue)),
        attributes=_build_labels(items, _load_attribute_links(catalogue)),
        title_words=ItemLabels.from_titles(items, [titles.get(item_id, "") for item_id in ids]),
        years=np.array([years.get(item_id) for item_id in ids], float),
        load_mentions=cache(partial(load_aspect_mentions, catalogue)),
    )


def compute_item_version(catalogue: Catalogue) -> int:
    """Return a fingerprint that changes when an item is added or an unreviewed one is edited.

    It is only compared for equality. `_ITEM_ID_WEIGHT` keeps its two terms from cancelling out.
    """
    totals = catalogue.items.aggregate(
        unreviewed_version_sum=Sum("version", filter=Q(review_count=0), default=0),
        max_item_id=Max("id", default=0),
    )
    return int(totals["max_item_id"] * _ITEM_ID_WEIGHT + totals["unreviewed_version_sum"])


def build_fallback_ranker(catalogue: Catalogue) -> PopularityRanker:
    """Return a ranker that needs no training: the most reviewed items, by their total stars."""
    rows = np.array(sorted(list_item_totals(catalogue.id)), float).reshape(-1, 3)
    item_ids, review_counts, star_points = rows.T
    items = ItemIndex(item_ids.astype(np.int64), review_counts == 0, _get_scale(catalogue))
    return PopularityRanker(items, star_points / POINTS_PER_STAR / MAX_STARS)


def load_item_ids(items: QuerySet[Item]) -> IntArray:
    return load_float_array(items.order_by().values_list("id"), 1).ravel().astype(np.int64)


def _get_scale(catalogue: Catalogue) -> RatingScale:
    return RatingScale(min_stars=catalogue.star_step, max_stars=MAX_STARS)


def _build_labels(items: ItemIndex, links: Iterable[_LabelLink]) -> ItemLabels:
    return ItemLabels.from_links(items, np.array(list(links), np.int64).reshape(-1, 3))


def _load_category_links(catalogue: Catalogue) -> Iterator[_LabelLink]:
    """Link each item to its categories and their ancestors, grouped by depth."""
    lineages = Category.get_lineages(catalogue)
    memberships = Item.categories.through.objects.filter(item__catalogue=catalogue)
    for item_id, category_id in memberships.values_list("item_id", "category_id"):
        for category in lineages.get(category_id, ()):
            yield item_id, category.id, category.depth


def _load_attribute_links(catalogue: Catalogue) -> Iterator[_LabelLink]:
    """Link each item to the attributes that cold start uses (4.5.1), grouped by attribute type.

    An ordered type contributes an item's first values, and any other type those with the highest
    TF-IDF. A value occurs once per item, so those are the rarest. Values of an unordered type that
    only one item has are skipped, since they relate it to no other.
    """
    for attribute_type in catalogue.attribute_types.filter(for_cold_start=True):
        links = ItemAttribute.objects.filter(attribute__type=attribute_type).order_by("id")
        attribute_ids_by_item = defaultdict(list)
        item_counts = Counter[int]()
        for item_id, attribute_id in links.values_list("item_id", "attribute_id"):
            attribute_ids_by_item[item_id].append(attribute_id)
            item_counts[attribute_id] += 1
        for item_id, attribute_ids in attribute_ids_by_item.items():
            if not attribute_type.is_ordered:
                shared_ids = (pk for pk in attribute_ids if item_counts[pk] > 1)
                attribute_ids = sorted(shared_ids, key=item_counts.__getitem__)
            for attribute_id in attribute_ids[: attribute_type.most_values]:
                yield item_id, attribute_id, attribute_type.id
