"""A train/test split of a catalogue's reviews, and a model's output on its test set.

The default ranker has a holdout of its own for tuning, in `engine.rankers.blend.validation`. That
one samples for the tuning objective, and inside `fit`, so it only ever sees a training set. This
one follows the evaluation protocols of the thesis, and is never used to choose a parameter.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np

from recommender.engine.aspect_mentions import AspectMentions, ExtractionMethod
from recommender.engine.dataset import Dataset, Interactions, ReviewColumns
from recommender.engine.fuzzy import RatingScale
from recommender.engine.protocols import Predictor, Scorer
from recommender.engine.top_k import rank_items
from recommender.evaluation import splits
from recommender.evaluation.metrics import RankedLists
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.sparse import get_row_indices
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray

# These bound the test set of one split, so that evaluation takes little longer than training.
MAX_TEST_MEMBERS = 2000
MAX_TEST_RATINGS = 20_000

DEFAULT_LIST_LENGTH = 10
_TEST_RATING_FRACTION = 0.1
_SINGLE_SPLIT_SEED = 1


@dataclass(frozen=True)
class Holdout:
    """Models are fitted on `train_dataset`, which is built from `train_reviews` alone."""

    train_dataset: Dataset
    train_reviews: ReviewColumns
    test_reviews: ReviewColumns

    @classmethod
    def from_reviews(
        cls, dataset: Dataset, train_reviews: ReviewColumns, test_reviews: ReviewColumns
    ) -> Self:
        return cls(restrict_to_reviews(dataset, train_reviews), train_reviews, test_reviews)

    def __len__(self) -> int:
        return len(self.test_reviews.member_ids)

    @cached_property
    def test_member_ids(self) -> IntArray:
        """Distinct and sorted."""
        return np.unique(self.test_reviews.member_ids)

    @cached_property
    def test_member_interactions(self) -> Interactions:
        """The training reviews of the test members, with a row for each of `test_member_ids`."""
        return Interactions.from_reviews(
            self.train_reviews, self.test_member_ids, self.train_dataset.items
        )

    def predict_ratings(self, predictor: Predictor) -> FloatArray:
        """Return the predicted stars of each test review, or NaN where `predictor` abstains."""
        member_rows = np.searchsorted(self.test_member_ids, self.test_reviews.member_ids)
        return predictor.predict(
            self.test_member_interactions, member_rows, self._test_item_indices
        )

    def predict_item_means(self) -> FloatArray:
        """Return each test item's mean stars, smoothed by one pseudo-rating at the global mean."""
        stars = self.train_dataset.stars
        rating_counts = np.bincount(stars.indices, minlength=stars.shape[1])
        global_mean = stars.data.mean() if stars.nnz else np.nan
        item_means: FloatArray = (stars.sum(axis=0) + global_mean) / (rating_counts + 1)
        return item_means[self._test_item_indices]

    def rank_test_members(
        self,
        scorer: Scorer,
        list_lengths: Sequence[int] = (DEFAULT_LIST_LENGTH,),
        candidate_mask: BoolArray | None = None,
        gains: FloatArray | None = None,
    ) -> list[RankedLists]:
        """Return the lists of `test_member_ids` at each of `list_lengths`.

        Every test review is a relevant item, whose gain is its element of `gains`, or else 1.
        `candidate_mask` has shape (item_count,), and by default allows every item.

        A scorer may backfill a list that is too short, which can reorder it. So all members are
        ranked once without backfill, and again at each length only if their list is short.
        """
        if candidate_mask is None:
            candidate_mask = np.ones(len(self.train_dataset.items), bool)
        relevant_items = self._group_gains(np.ones(len(self)) if gains is None else gains)
        interactions = self.test_member_interactions
        rankings = rank_items(
            scorer, interactions, candidate_mask, max(list_lengths), backfill=False
        )
        unfilled_lists = [item_ids.tolist() for item_ids, _ in rankings]
        results = []
        for length in list_lengths:
            short_rows = np.flatnonzero([len(item_ids) < length for item_ids in unfilled_lists])
            rankings = rank_items(
                scorer, interactions.take_rows(short_rows), candidate_mask, length
            )
            item_lists = list(unfilled_lists)
            for row, (item_ids, _) in zip(short_rows, rankings, strict=True):
                item_lists[row] = item_ids.tolist()
            results.append(RankedLists.from_item_ids(item_lists, relevant_items, length))
        return results

    def _group_gains(self, gains: FloatArray) -> list[dict[int, float]]:
        """Return the gains by item id, for each of `test_member_ids`."""
        gains_by_member: dict[int, dict[int, float]] = defaultdict(dict)
        test = self.test_reviews
        for member_id, item_id, gain in zip(test.member_ids, test.item_ids, gains, strict=True):
            gains_by_member[member_id][int(item_id)] = float(gain)
        return [gains_by_member[member_id] for member_id in self.test_member_ids]

    @cached_property
    def _test_item_indices(self) -> IntArray:
        return np.searchsorted(self.train_dataset.items.ids, self.test_reviews.item_ids)


def restrict_to_reviews(dataset: Dataset, reviews: ReviewColumns) -> Dataset:
    """Return `dataset` as the site would load it if no review outside `reviews` existed."""
    items = replace(dataset.items, is_new=~np.isin(dataset.items.ids, reviews.item_ids))

    @cache
    def load_mentions(method: ExtractionMethod) -> AspectMentions:
        mentions = dataset.load_mentions(method)
        _, is_in_reviews = find_reviews(reviews, mentions.member_ids, mentions.item_ids)
        return mentions.filter_rows(is_in_reviews)

    interactions = Interactions.from_reviews(reviews, np.unique(reviews.member_ids), items)
    return replace(dataset, items=items, interactions=interactions, load_mentions=load_mentions)


def find_reviews(
    reviews: ReviewColumns, member_ids: IntArray, item_ids: IntArray
) -> tuple[IntArray, BoolArray]:
    """Return the index in `reviews` of each (member, item) pair, and whether it is there."""
    review_keys = reviews.member_ids << 32 | reviews.item_ids
    order = np.argsort(review_keys)
    sorted_indices, is_present = find_indices(review_keys[order], member_ids << 32 | item_ids)
    return (order[sorted_indices] if len(order) else sorted_indices), is_present


class HoldoutMasks(NamedTuple):
    is_hidden: BoolArray
    """The reviews to leave out of training."""
    is_test: BoolArray
    """The hidden reviews that a model must recover."""


def draw_last_likes(
    reviews: ReviewColumns, scale: RatingScale, max_member_count: int | None = None
) -> HoldoutMasks:
    """Hide the last like of up to `max_member_count` members, with a fixed seed."""
    rng = np.random.default_rng(_SINGLE_SPLIT_SEED)
    is_liked = scale.is_liked(reviews.stars)
    last_likes = splits.find_last_likes(reviews.member_ids, is_liked, reviews.days, rng)
    is_test = splits.subsample_mask(last_likes.is_last_like, max_member_count, rng)
    return HoldoutMasks(last_likes.get_hidden_mask(is_test, reviews.member_ids), is_test)


def draw_random_ratings(reviews: ReviewColumns, max_count: int | None = None) -> BoolArray:
    """Mask about a tenth of the ratings, or about `max_count` if less, with a fixed seed."""
    is_rated = ~np.isnan(reviews.stars)
    rating_count = int(is_rated.sum())
    fraction = _TEST_RATING_FRACTION
    if max_count is not None:
        fraction = min(fraction, max_count / max(rating_count, 1))
    is_test = np.zeros(len(is_rated), bool)
    is_test[is_rated] = np.random.default_rng(_SINGLE_SPLIT_SEED).random(rating_count) < fraction
    return is_test


def hold_out_last_likes(dataset: Dataset, max_member_count: int | None = None) -> Holdout:
    """Split the ratings of a training `dataset` by `draw_last_likes`."""
    ratings = _extract_ratings(dataset)
    masks = draw_last_likes(ratings, dataset.items.scale, max_member_count)
    return Holdout.from_reviews(
        dataset, ratings.take_rows(~masks.is_hidden), ratings.take_rows(masks.is_test)
    )


def hold_out_ratings(dataset: Dataset, max_count: int | None = None) -> Holdout:
    """Split the ratings of a training `dataset` by `draw_random_ratings`."""
    ratings = _extract_ratings(dataset)
    is_test = draw_random_ratings(ratings, max_count)
    return Holdout.from_reviews(dataset, ratings.take_rows(~is_test), ratings.take_rows(is_test))


def _extract_ratings(dataset: Dataset) -> ReviewColumns:
    interactions = dataset.interactions
    return ReviewColumns(
        member_ids=interactions.member_ids[get_row_indices(dataset.stars)],
        item_ids=dataset.items.ids[dataset.stars.indices],
        stars=dataset.stars.data,
        days=interactions.days,
        inferred_stars=interactions.inferred_stars,
    )
