"""Loading reviews and dismissals, for training and for scoring."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np

from recommender.engine.dataset import Dataset, Interactions, ItemIndex, ReviewColumns
from recommender.loaders.arrays import load_float_array
from recommender.loaders.items import load_item_dataset
from recommender.loaders.selectors import (
    REVIEW_COLUMN_COUNT,
    SECONDS_PER_DAY,
    list_member_interaction_rows,
    select_interaction_rows,
    select_review_rows,
)
from reviewsite.catalogue.models import Catalogue
from reviewsite.reviews.models import Review


def load_dataset(catalogue: Catalogue, base_items: ItemIndex | None = None) -> Dataset:
    """Return the training data of `catalogue`. `base_items` is as for `load_item_dataset`."""
    dataset = load_item_dataset(catalogue, base_items)
    reviews = load_training_reviews(catalogue)
    interactions = Interactions.from_reviews(reviews, np.unique(reviews.member_ids), dataset.items)
    return replace(dataset, interactions=interactions)


def load_training_reviews(catalogue: Catalogue, include_inferred: bool = True) -> ReviewColumns:
    """Return the reviews of `catalogue` that are not hidden."""
    reviews = Review.objects.not_hidden().filter(item__catalogue=catalogue)
    rows = select_review_rows(reviews, include_inferred)
    return ReviewColumns.from_rows(load_float_array(rows, REVIEW_COLUMN_COUNT))


def load_reviews_and_dismissals(**filters: Any) -> ReviewColumns:
    """Return the rows to score members on. `filters` applies to `Review` and to `Dismissal`."""
    rows = select_interaction_rows(**filters)
    return ReviewColumns.from_rows(load_float_array(rows, REVIEW_COLUMN_COUNT))


def load_member_reviews_and_dismissals(member_id: int) -> ReviewColumns:
    """As `load_reviews_and_dismissals` for one member, by a compiled query."""
    rows = np.array(list_member_interaction_rows(member_id), float)
    return ReviewColumns.from_rows(rows.reshape(-1, REVIEW_COLUMN_COUNT))


def build_interactions(
    reviews: ReviewColumns, last_logins: Mapping[int, datetime | None], items: ItemIndex
) -> Interactions:
    """Return a row for each member id in `last_logins`, whose keys must be in ascending order."""
    last_visit_days = [
        None if last_login is None else to_epoch_days(last_login)
        for last_login in last_logins.values()
    ]
    member_ids = np.array(list(last_logins), np.int64)
    return Interactions.from_reviews(reviews, member_ids, items, np.array(last_visit_days, float))


def to_epoch_days(timestamp: datetime) -> float:
    return timestamp.timestamp() / SECONDS_PER_DAY
