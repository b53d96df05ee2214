"""Metrics of rating predictions and of ranked lists (2.2.5). With no test case, a metric is NaN."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.types import FloatArray, IntArray

RANK_SCORE_HALF_LIFE = 10
"""The rank that half of a list's readers reach."""


class MetricValue(NamedTuple):
    value: float
    per_case: FloatArray
    """Each test case's contribution, for the significance test. NaN where the model abstained."""

    @classmethod
    def from_mean(cls, per_case: FloatArray, group_ids: IntArray | None = None) -> Self:
        """Average `per_case`, ignoring NaN. With `group_ids`, average the groups' means."""
        if group_ids is None:
            values = per_case[~np.isnan(per_case)]
        else:
            values = compute_group_means(per_case, group_ids)
        return cls(float(safe_divide(values.sum(), len(values), np.nan)), per_case)

    @classmethod
    def from_ratio(cls, numerators: FloatArray, denominators: FloatArray) -> Self:
        """Return the micro-average `sum(numerators) / sum(denominators)`."""
        value = float(safe_divide(numerators.sum(), denominators.sum(), np.nan))
        return cls(value, safe_divide(numerators, denominators, np.nan))


class SplitMetrics(NamedTuple):
    """One model's metrics on one split."""

    group_ids: IntArray
    """The member, or else the item, that each test case belongs to."""
    scores: Mapping[str, MetricValue]
    """By metric name, in display order."""

    @classmethod
    def from_predictions(
        cls,
        predictions: FloatArray,
        targets: FloatArray,
        member_ids: IntArray,
        average_by_member: bool = True,
    ) -> Self:
        """Return the thesis's metrics: MAE and MSE where the model predicts, and its coverage."""
        group_ids = member_ids if average_by_member else None
        scores = {
            "MAE": compute_mae(predictions, targets, group_ids),
            "MSE": compute_mse(predictions, targets, group_ids),
            "Coverage": compute_coverage(predictions),
        }
        return cls(member_ids, scores)


def compute_group_means(values: FloatArray, group_ids: IntArray) -> FloatArray:
    """Return each group's mean, in id order. NaN is ignored, and an all-NaN group is omitted."""
    is_number = ~np.isnan(values)
    _, group_indices = np.unique(group_ids[is_number], return_inverse=True)
    return safe_divide(np.bincount(group_indices, values[is_number]), np.bincount(group_indices))


def compute_mae(
    predictions: FloatArray, targets: FloatArray, member_ids: IntArray | None = None
) -> MetricValue:
    """NaN `predictions` are ignored. With `member_ids`, each member has the same weight."""
    return MetricValue.from_mean(np.abs(predictions - targets), member_ids)


def compute_mse(
    predictions: FloatArray, targets: FloatArray, member_ids: IntArray | None = None
) -> MetricValue:
    """NaN `predictions` are ignored. With `member_ids`, each member has the same weight."""
    return MetricValue.from_mean((predictions - targets) ** 2, member_ids)


def compute_rmse(predictions: FloatArray, targets: FloatArray) -> MetricValue:
    """The result's `per_case` holds squared errors."""
    mse = compute_mse(predictions, targets)
    return MetricValue(mse.value**0.5, mse.per_case)


def compute_coverage(predictions: FloatArray) -> MetricValue:
    """Return the fraction of `predictions` that are not NaN."""
    return MetricValue.from_mean(1.0 - np.isnan(predictions))


@dataclass(frozen=True)
class RankedLists:
    """The top-k lists of some members, as gains. A gain above zero is a hit."""

    gains: FloatArray
    """The gain at each rank, with shape (member_count, k)."""
    ideal_gains: FloatArray
    """`gains` of the best possible lists."""
    list_lengths: FloatArray
    """The number of items recommended to each member, which may be less than k."""
    relevant_counts: FloatArray
    """The number of each member's relevant items."""

    @classmethod
    def from_item_ids(
        cls,
        item_lists: Sequence[Sequence[int]],
        relevant_items: Sequence[Mapping[int, float]],
        k: int,
    ) -> Self:
        """`relevant_items` has, for each list, the gain of each relevant item by its id."""
        gains = np.zeros((len(item_lists), k))
        ideal_gains = np.zeros_like(gains)
        for row, (item_ids, item_gains) in enumerate(zip(item_lists, relevant_items, strict=True)):
            gains[row, : len(item_ids)] = [item_gains.get(item_id, 0) for item_id in item_ids[:k]]
            ideal_gains[row, : len(item_gains)] = sorted(item_gains.values(), reverse=True)[:k]
        return cls(
            gains=gains,
            ideal_gains=ideal_gains,
            list_lengths=np.array([min(len(item_ids), k) for item_ids in item_lists], float),
            relevant_counts=np.array(list(map(len, relevant_items)), float),
        )

    @property
    def k(self) -> int:
        return int(self.gains.shape[1])

    def compute_precision(self) -> MetricValue:
        """(2.7): hits divided by recommendations made, over all members."""
        return MetricValue.from_ratio(self._count_hits(), self.list_lengths)

    def compute_recall(self) -> MetricValue:
        """(2.8): hits divided by relevant items, over all members."""
        return MetricValue.from_ratio(self._count_hits(), self.relevant_counts)

    def compute_f1(self) -> MetricValue:
        """(2.9): the harmonic mean of precision and recall."""
        return MetricValue.from_ratio(
            2 * self._count_hits(), self.list_lengths + self.relevant_counts
        )

    def compute_rank_score(self) -> MetricValue:
        """(2.12) and (2.13): half-life utility, as a percentage of the best possible."""
        discounts = 0.5 ** (np.arange(self.k) / (RANK_SCORE_HALF_LIFE - 1))
        return MetricValue.from_ratio(100 * self.gains @ discounts, self.ideal_gains @ discounts)

    def compute_ndcg(self) -> MetricValue:
        """Return NDCG@k, averaged over members."""
        discounts = 1 / np.log2(np.arange(self.k) + 2)
        ndcgs = safe_divide(self.gains @ discounts, self.ideal_gains @ discounts, np.nan)
        return MetricValue.from_mean(ndcgs)

    def compute_coverage(self) -> MetricValue:
        """Return the mean fraction of the k ranks that are filled."""
        return MetricValue.from_mean(self.list_lengths / self.k)

    def _count_hits(self) -> FloatArray:
        return np.asarray((self.gains > 0).sum(axis=1), float)
