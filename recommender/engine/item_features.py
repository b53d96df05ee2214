"""Content feature vectors for items, from their labels, year and title. They need no ratings."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack

from recommender.engine.dataset import Dataset, ItemLabels
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.sparse import (
    build_csr,
    gather_row_entries,
    get_row_indices,
    normalise_rows,
    replace_data,
)
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


@dataclass(frozen=True, kw_only=True)
class ItemFeatureConfig(ModelConfig):
    year_bin_counts: tuple[int, ...] = hyperparameter((4, 14), ge=1, min_length=1)
    """The year is encoded once for each of these numbers of quantile bins: coarse, then fine."""
    statistic_bin_count: int = hyperparameter(3, ge=1)
    """The number of quantile bins for each metadata statistic."""
    quantile_sample_size: int = hyperparameter(2000, ge=1)
    """The maximum number of items whose years and statistics are stored to define quantiles."""
    balanced_year_weight: float = hyperparameter(0.7, ge=0)
    """The weight of the year in `ItemFeatures.balanced`, relative to the categories."""
    crossed_attribute_weight: float = hyperparameter(1.1, ge=0)
    """The weight of the attributes in `ItemFeatures.crossed`, relative to the categories."""
    balanced_shrinkage: float = hyperparameter(0.1, gt=0)
    """Added to the squared norm of each row of `ItemFeatures.balanced` before normalising."""
    label_shrinkage: float = hyperparameter(1.0, gt=0)
    """The same for `ItemFeatures.label_tf_idf`."""
    title_shrinkage: float = hyperparameter(10.0, gt=0)
    """The same for `ItemFeatures.title_tf_idf`."""


class EncodedLabels(NamedTuple):
    vectors: CSRArray
    """IDF-weighted labels, each group with a norm of about 1. Shape (item_count, label_count)."""
    statistics: FloatArray
    """Per group, an item's number of labels; then per group, how many other items share them.

    Both indicate how well known the item is. Shape (item_count, 2 * group_count).
    """


@dataclass(frozen=True)
class LabelVocabulary:
    """The labels seen in training, so that later items are encoded in the same columns."""

    ids: IntArray
    group_indices: IntArray
    document_frequencies: FloatArray
    item_count: int

    @classmethod
    def fit(cls, labels: ItemLabels, by_group: bool) -> Self:
        """With `by_group=False`, all labels form one group."""
        _, group_indices = np.unique(labels.group_ids * by_group, return_inverse=True)
        return cls(
            ids=labels.ids,
            group_indices=group_indices,
            document_frequencies=labels.item_counts.astype(float),
            item_count=labels.matrix.shape[0],
        )

    def encode(self, labels: ItemLabels) -> EncodedLabels:
        """Encode every item of `labels`. Labels that are not in the vocabulary are ignored."""
        columns, is_in_vocabulary = find_indices(self.ids, labels.ids[labels.matrix.indices])
        columns = columns[is_in_vocabulary]
        rows = get_row_indices(labels.matrix)[is_in_vocabulary]
        row_count = labels.matrix.shape[0]
        group_count = self.group_indices.max(initial=0) + 1
        cells = rows * group_count + self.group_indices[columns]

        def sum_by_item_and_group(values: FloatArray) -> FloatArray:
            sums = np.bincount(cells, values, row_count * group_count).astype(float)
            return sums.reshape(row_count, group_count)

        frequencies = self.document_frequencies[columns]
        idf = np.log((self.item_count + 1) / frequencies)
        values = np.sqrt(idf / (sum_by_item_and_group(idf).ravel()[cells] + 1))
        label_counts = sum_by_item_and_group(np.ones(len(cells)))
        sharing_counts = sum_by_item_and_group(frequencies - 1)
        return EncodedLabels(
            vectors=build_csr(values, rows, columns, (row_count, len(self.ids))),
            statistics=np.hstack([label_counts, sharing_counts]),
        )


@dataclass(frozen=True)
class ItemFeatureEncoder:
    """The fitted state that `ItemFeatures` needs: vocabularies, and samples that set quantiles."""

    config: ItemFeatureConfig
    categories: LabelVocabulary
    attributes: LabelVocabulary
    year_sample: FloatArray
    """Sorted."""
    statistic_samples: FloatArray
    """A sample of the attributes' `EncodedLabels.statistics`, with each column sorted."""

    @classmethod
    def fit(cls, dataset: Dataset, config: ItemFeatureConfig) -> Self:
        attributes = LabelVocabulary.fit(dataset.attributes, by_group=True)
        statistics = np.sort(attributes.encode(dataset.attributes).statistics, axis=0)
        years = np.sort(dataset.years[~np.isnan(dataset.years)])
        stride = len(dataset.items) // config.quantile_sample_size + 1
        return cls(
            config=config,
            categories=LabelVocabulary.fit(dataset.categories, by_group=False),
            attributes=attributes,
            year_sample=years[::stride],
            statistic_samples=statistics[::stride],
        )


class _FeatureBlocks(NamedTuple):
    categories: CSRArray
    attributes: CSRArray
    years: CSRArray
    statistics: CSRArray


@dataclass(frozen=True)
class ItemFeatures:
    """Lazily computed encodings of the items of `dataset`.

    Each has shape (item_count, feature_count). The dot product of two rows is their similarity.
    """

    encoder: ItemFeatureEncoder
    dataset: Dataset

    @cached_property
    def balanced(self) -> CSRArray:
        """Categories, attributes and year, each with about the same weight."""
        config = self.encoder.config
        blocks = self._blocks
        years = config.balanced_year_weight * blocks.years
        features = _stack_columns([blocks.categories, blocks.attributes, years])
        return normalise_rows(features, config.balanced_shrinkage)

    @cached_property
    def label_tf_idf(self) -> CSRArray:
        """Categories and attributes by TF-IDF, so that the rarest labels dominate."""
        features = _stack_columns(
            [_weight_by_idf(self.dataset.categories), _weight_by_idf(self.dataset.attributes)]
        )
        return normalise_rows(features, self.encoder.config.label_shrinkage)

    @cached_property
    def title_tf_idf(self) -> CSRArray:
        features = _weight_by_idf(self.dataset.title_words)
        return normalise_rows(features, self.encoder.config.title_shrinkage)

    @cached_property
    def crossed(self) -> CSRArray:
        """Labels, year and metadata statistics, with pairwise feature crosses.

        A cross can represent a conjunction, such as "a recent comedy" or "a well-known comedy".
        """
        blocks = self._blocks
        return _stack_columns(
            [
                blocks.categories,
                self.encoder.config.crossed_attribute_weight * blocks.attributes,
                blocks.years,
                blocks.statistics,
                _cross_features(blocks.categories, blocks.years),
                _cross_features(blocks.categories, blocks.statistics),
                _cross_features(blocks.years, blocks.statistics),
            ]
        )

    @cached_property
    def _blocks(self) -> _FeatureBlocks:
        encoder = self.encoder
        attributes = encoder.attributes.encode(self.dataset.attributes)
        year_bins = [
            _encode_quantiles(self.dataset.years, encoder.year_sample, bin_count)
            for bin_count in encoder.config.year_bin_counts
        ]
        statistic_bins = [
            _encode_quantiles(values, sample, encoder.config.statistic_bin_count)
            for values, sample in zip(
                attributes.statistics.T, encoder.statistic_samples.T, strict=True
            )
        ]
        # The factors make a block's norm independent of the number of encodings stacked in it.
        return _FeatureBlocks(
            categories=encoder.categories.encode(self.dataset.categories).vectors,
            attributes=attributes.vectors,
            years=_stack_columns(year_bins) * (1 / len(year_bins)) ** 0.5,
            statistics=_stack_columns(statistic_bins) * (2 / len(statistic_bins)) ** 0.5,
        )


def _weight_by_idf(labels: ItemLabels) -> CSRArray:
    """A label that only one item has gets weight 0, because it makes no two items similar."""
    frequencies = labels.item_counts[labels.matrix.indices]
    idf = np.log(labels.matrix.shape[0] / frequencies)
    return replace_data(labels.matrix, idf * (frequencies > 1))


def _encode_quantiles(values: FloatArray, sorted_sample: FloatArray, bin_count: int) -> CSRArray:
    """Interpolate each value between the nearest two of `bin_count` + 1 quantiles of the sample.

    The result has shape (len(values), bin_count + 1). The row for NaN is empty.
    """
    doubled_ranks = np.searchsorted(sorted_sample, values, "left") + np.searchsorted(
        sorted_sample, values, "right"
    )
    positions = doubled_ranks / (2 * max(len(sorted_sample), 1)) * bin_count
    weights = np.maximum(1 - np.abs(positions[:, None] - np.arange(bin_count + 1)), 0)
    return csr_array((weights * ~np.isnan(values)[:, None]).astype(np.float32))


def _cross_features(left: CSRArray, right: CSRArray) -> CSRArray:
    """Return the row-wise Kronecker product of `left` and `right`."""
    rows = get_row_indices(left)
    right_entries, indptr = gather_row_entries(right, rows)
    left_entries = np.repeat(np.arange(left.nnz), np.diff(indptr))
    return build_csr(
        left.data[left_entries] * right.data[right_entries],
        rows[left_entries],
        left.indices[left_entries] * right.shape[1] + right.indices[right_entries],
        (left.shape[0], left.shape[1] * right.shape[1]),
    )


def _stack_columns(blocks: list[CSRArray]) -> CSRArray:
    return hstack(blocks, format="csr").astype(np.float32, copy=False)
