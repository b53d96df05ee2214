"""Choosing the reviews to hold out. Every array has one element per review, in any order."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from reviewsite.numeric.types import BoolArray, FloatArray, IntArray


def assign_folds(row_count: int, fold_count: int, rng: Generator) -> IntArray:
    """Return a random fold index for each row. The folds' sizes differ by at most one."""
    return rng.permutation(row_count) % fold_count


def subsample_mask(mask: BoolArray, max_count: int | None, rng: Generator) -> BoolArray:
    """Return a mask of at most `max_count` random true elements of `mask`. None keeps all."""
    sampled_mask = np.zeros(len(mask), bool)
    sampled_mask[rng.permutation(np.flatnonzero(mask))[:max_count]] = True
    return sampled_mask


def select_one_per_member(member_ids: IntArray, is_rated: BoolArray, rng: Generator) -> BoolArray:
    """All-but-one (3.4.2, 6.5.1): mask one random rating of each member who has two or more."""
    order = rng.permutation(np.flatnonzero(is_rated))
    _, first_indices, counts = np.unique(member_ids[order], return_index=True, return_counts=True)
    return np.isin(np.arange(len(member_ids)), order[first_indices[counts > 1]])


def select_cold_items(
    item_ids: IntArray, is_liked: BoolArray, fraction: float, rng: Generator
) -> BoolArray:
    """Mask every review of a random `fraction` of the items that have a like (4.5.2)."""
    liked_item_ids = rng.permutation(np.unique(item_ids[is_liked]))
    return np.isin(item_ids, liked_item_ids[: round(fraction * len(liked_item_ids))])


class LastLikes(NamedTuple):
    is_last_like: BoolArray
    is_later: BoolArray
    """Dated reviews after the member's last like, which would leak the future into training."""

    def get_hidden_mask(self, is_test: BoolArray, member_ids: IntArray) -> BoolArray:
        """Mask the last likes in `is_test`, and the later reviews of the same members."""
        return is_test | (self.is_later & np.isin(member_ids, member_ids[is_test]))


def find_last_likes(
    member_ids: IntArray, is_liked: BoolArray, days: FloatArray, rng: Generator
) -> LastLikes:
    """Find each member's last like that is not their first review.

    Equal or missing `days` are ordered at random, so without dates the like is a random one.
    """
    ranks = np.argsort(np.lexsort((rng.random(len(member_ids)), days, member_ids)))
    _, member_rows, review_counts = np.unique(member_ids, return_inverse=True, return_counts=True)
    first_ranks = np.cumsum(review_counts) - review_counts
    is_eligible = is_liked & (ranks > first_ranks[member_rows])
    last_like_ranks = np.full(len(review_counts), -1)
    np.maximum.at(last_like_ranks, member_rows[is_eligible], ranks[is_eligible])
    cutoff_ranks = last_like_ranks[member_rows]
    is_later = (ranks > cutoff_ranks) & (cutoff_ranks >= 0) & ~np.isnan(days)
    return LastLikes(is_last_like=ranks == cutoff_ranks, is_later=is_later)


def interleave_classes(classes: IntArray, rng: Generator) -> IntArray:
    """Return random indices that take each class in turn, until one is exhausted (5.4.1).

    Every prefix is a class-balanced sample, and contains every smaller one.
    """
    order = rng.permutation(len(classes))
    indices_by_class = [order[classes[order] == label] for label in np.unique(classes)]
    min_class_size = min(map(len, indices_by_class), default=0)
    return np.array([indices[:min_class_size] for indices in indices_by_class], int).T.ravel()
