"""The input of every experiment, and checks that there is enough of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import Generator

from recommender.engine.dataset import Dataset, ReviewColumns
from recommender.evaluation import splits
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.holdout import MAX_TEST_MEMBERS, Holdout
from reviewsite.core.exceptions import InputError
from reviewsite.numeric.types import BoolArray
from reviewsite.snapshots.selections import SelectedModel
from sentiment.engine.corpus import Document

MIN_TEST_MEMBERS = 30
_SAMPLING_STREAM = 1000
"""A random stream that no split uses."""


@dataclass(frozen=True)
class EvaluationData:
    """A catalogue's raw data, with nothing learnt from ratings: no inferred stars or dictionary."""

    dataset: Dataset
    """The items. Its `load_mentions` covers every review, so a model only gets a `Holdout`'s."""
    reviews: ReviewColumns
    """With stated stars only."""
    load_documents: Callable[[], Sequence[Document]] = tuple
    """Returns the reviews that have text. It is slow, and some experiments never call it."""
    attribute_slugs: Mapping[int, str] = field(default_factory=dict)
    """The attribute types that cold start uses, by id."""
    feature_weights: Mapping[str, float] = field(default_factory=dict)
    selected_models: Mapping[str, SelectedModel] = field(default_factory=dict)
    """Staff's selections, by job."""

    @cached_property
    def is_rated(self) -> BoolArray:
        return ~np.isnan(self.reviews.stars)

    @cached_property
    def is_liked(self) -> BoolArray:
        return self.dataset.items.scale.is_liked(self.reviews.stars)

    def sample_members(
        self, config: ExperimentConfig, default_review_count: int
    ) -> tuple[Self, list[str]]:
        """Keep random members, with all their reviews, up to `config.max_review_count` reviews.

        Also return the notes for the report: one if any member was dropped, and otherwise none.
        """
        max_review_count = config.max_review_count or default_review_count
        member_ids, review_counts = np.unique(self.reviews.member_ids, return_counts=True)
        if review_counts.sum() <= max_review_count:
            return self, []
        order = config.create_rng(_SAMPLING_STREAM).permutation(len(member_ids))
        sampled = order[np.cumsum(review_counts[order]) <= max_review_count]
        note = (
            f"This is a sample: {len(sampled):,} of the {len(member_ids):,} members, with "
            f"{review_counts[sampled].sum():,} of the {review_counts.sum():,} reviews. "
            "--ratings changes its size."
        )
        reviews = self.reviews.take_rows(np.isin(self.reviews.member_ids, member_ids[sampled]))
        return replace(self, reviews=reviews), [note]

    def hold_out(self, is_hidden: BoolArray, is_test: BoolArray) -> Holdout:
        """Train on the reviews outside `is_hidden`, and test on its subset `is_test`."""
        train_reviews = self.reviews.take_rows(~is_hidden)
        return Holdout.from_reviews(self.dataset, train_reviews, self.reviews.take_rows(is_test))

    def hold_out_one_per_member(self, rng: Generator) -> Holdout:
        """Apply the all-but-one protocol to at most `MAX_TEST_MEMBERS` members."""
        is_test = splits.select_one_per_member(self.reviews.member_ids, self.is_rated, rng)
        require_count(int(is_test.sum()), MIN_TEST_MEMBERS, "members with two ratings or more")
        is_test = splits.subsample_mask(is_test, MAX_TEST_MEMBERS, rng)
        return self.hold_out(is_hidden=is_test, is_test=is_test)


def require_count(count: int, min_count: int, description: str) -> None:
    """Raise `InputError` if `count` is below `min_count`. `description` is what is counted."""
    if shortage := describe_shortage(count, min_count, description):
        raise InputError(f"This experiment {shortage}")


def describe_shortage(count: int, min_count: int, description: str) -> str | None:
    """Return the predicate of a sentence about too little data, or None if there is enough."""
    if count >= min_count:
        return None
    return f"needs at least {min_count:,} {description}; the data has {count:,}."
