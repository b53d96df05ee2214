"""The maximal frequent itemsets of an item's labels: steps 1 and 2 of Algorithm 4.4.1."""

from itertools import combinations

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.dataset import ItemLabels
from reviewsite.numeric.sparse import get_row_slice
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

type Itemset = tuple[int, ...]


def find_maximal_frequent_itemsets(
    degrees: FloatArray, thresholds: FloatArray, member_count: int, max_size: int
) -> dict[Itemset, float]:
    """Return each maximal frequent itemset, as column indices, with its support count.

    `degrees` has shape (row_count, label_count), and may omit members whose row is all zeros.
    A member's degree in an itemset is the product of their degrees in its labels. An itemset is
    frequent if its support reaches the product of its labels' `thresholds`. These are fractions:
    the thesis (4.4.2) multiplies counts, which puts `member_count` in the product twice.
    """
    maximal: dict[Itemset, float] = {}
    prefixes: list[Itemset] = [()]
    for prefix_size in range(max_size):
        prefix_columns = np.array(prefixes, int).reshape(len(prefixes), prefix_size)
        counts = degrees[:, prefix_columns].prod(axis=2).T @ degrees
        min_counts = np.outer(thresholds[prefix_columns].prod(axis=1), thresholds) * member_count
        is_later = np.arange(len(thresholds)) > prefix_columns.max(axis=1, initial=-1)[:, None]
        rows, columns = np.nonzero(is_later & (counts >= min_counts) & (counts > 0))
        candidates = [
            (*prefixes[row], column) for row, column in zip(rows, columns.tolist(), strict=True)
        ]
        frequent_subsets = set(prefixes)
        frequent = {
            itemset: count
            for itemset, count in zip(candidates, counts[rows, columns].tolist(), strict=True)
            if frequent_subsets.issuperset(combinations(itemset, prefix_size))
        }
        subsumed = {subset for itemset in frequent for subset in combinations(itemset, prefix_size)}
        maximal = {itemset: count for itemset, count in maximal.items() if itemset not in subsumed}
        maximal |= frequent
        prefixes = list(frequent)
    return maximal


class LabelItemsetMiner:
    """Finds the label itemsets that represent a cold item, and members' degrees in them."""

    def __init__(
        self,
        like_degrees: CSRArray,
        labels: ItemLabels,
        *,
        max_size: int,
        max_itemsets: int,
        max_labels: int,
    ) -> None:
        """`like_degrees` has shape (member_count, label_count). `ClareConfig` has the limits."""
        self._member_count = like_degrees.shape[0]
        self._members_by_label = csr_array(like_degrees.T)
        self._labels = labels
        self._max_size = max_size
        self._max_itemsets = max_itemsets
        self._max_labels = max_labels
        # A label's threshold is the average support in its group, so that a few genres do not
        # displace a thousand directors.
        self._thresholds = 1 / np.bincount(labels.group_ids)[labels.group_ids]

    def find_itemsets(self, item_index: int) -> list[Itemset]:
        """Return the item's best-supported maximal frequent itemsets, as label indices."""
        label_indices = self._labels.get_label_indices(item_index)
        rarest_first = np.argsort(self._labels.item_counts[label_indices], kind="stable")
        label_indices = np.sort(label_indices[rarest_first[: self._max_labels]])
        _, degrees = self._gather_degrees(label_indices)
        support_counts = find_maximal_frequent_itemsets(
            degrees, self._thresholds[label_indices], self._member_count, self._max_size
        )
        ranked = sorted(support_counts, key=support_counts.__getitem__, reverse=True)
        return [
            tuple(label_indices[list(itemset)].tolist()) for itemset in ranked[: self._max_itemsets]
        ]

    def compute_degrees(self, itemsets: list[Itemset]) -> CSRArray:
        """Return each member's degree in each itemset. Shape (member_count, len(itemsets))."""
        member_blocks = []
        degree_blocks = []
        for itemset in itemsets:
            member_rows, degrees = self._gather_degrees(np.array(itemset))
            products = degrees.prod(axis=1)
            member_blocks.append(member_rows[products > 0])
            degree_blocks.append(products[products > 0])
        indptr = np.cumsum([0, *map(len, member_blocks)])
        members_by_itemset = csr_array(
            (np.concatenate(degree_blocks), np.concatenate(member_blocks), indptr),
            shape=(len(itemsets), self._member_count),
        )
        return csr_array(members_by_itemset.T)

    def _gather_degrees(self, label_indices: IntArray) -> tuple[IntArray, FloatArray]:
        """Return the members with a degree in any of `label_indices`, and their dense degrees."""
        matrix = self._members_by_label
        entry_slices = [get_row_slice(matrix, label_index) for label_index in label_indices]
        member_blocks = [matrix.indices[entries] for entries in entry_slices]
        member_rows = np.unique(np.concatenate([matrix.indices[:0], *member_blocks]))
        degrees = np.zeros((len(member_rows), len(label_indices)), np.float32)
        for column, entries in enumerate(entry_slices):
            degrees[member_rows.searchsorted(matrix.indices[entries]), column] = matrix.data[
                entries
            ]
        return member_rows, degrees
