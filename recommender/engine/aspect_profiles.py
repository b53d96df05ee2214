"""Profiles of members, items and categories over the features that reviews mention (6.4.2)."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
lazy from scipy.special import xlogy

from recommender.engine.aspect_mentions import AspectMentions, ExtractionMethod
from recommender.engine.dataset import Dataset
from reviewsite.numeric.arrays import find_indices, safe_divide
from reviewsite.numeric.config import ModelConfig, option
from reviewsite.numeric.sparse import (
    build_csr,
    filter_entries,
    get_row_indices,
    replace_data,
    scale_rows,
    to_indicator,
)
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray
from sentiment.engine.dictionary import LEVEL_COUNT, stars_to_levels
from sentiment.engine.orientation import compute_orientations


class FeatureWeighting(StrEnum):
    INFORMATION_GAIN = "information-gain"
    CHI_SQUARE = "chi-square"
    TF_IDF = "tf-idf"


@dataclass(frozen=True, kw_only=True)
class ProfileConfig(ModelConfig):
    extraction: ExtractionMethod = option(ExtractionMethod.NEAREST)
    """How features and opinion phrases are extracted from review texts."""
    weighting: FeatureWeighting = option(FeatureWeighting.INFORMATION_GAIN)
    """The statistic that scores a feature for a category."""
    share_kept: float = option(1.0, gt=0, le=1)
    """The fraction of features to select, by their global score. The thesis selects 0.01."""
    by_phrase: bool = option(True)
    """Rate a mention by its opinion phrase's orientation. If false, by its review's stars."""


class _IndexedMentions(NamedTuple):
    """The mentions whose member and item are in the dataset, with indices in place of ids."""

    member_rows: IntArray
    item_indices: IntArray
    feature_indices: IntArray
    phrase_indices: IntArray


@dataclass(frozen=True)
class AspectProfiles:
    """Lazily computed profile matrices. Each has one column per feature."""

    dataset: Dataset
    config: ProfileConfig

    @cached_property
    def member_profiles(self) -> CSRArray:
        """Each member's mean rating of each feature, over their mentions in rated reviews.

        A mention's rating is its phrase's orientation (6.1, 6.2), or else its review's stars.
        """
        rows, item_indices, feature_indices, phrase_indices = self._indexed_mentions
        stars = self.dataset.stars[rows, item_indices] if len(rows) else np.zeros(0)
        is_rated = stars > 0
        rows = rows[is_rated]
        feature_indices = feature_indices[is_rated]
        phrase_indices = phrase_indices[is_rated]
        ratings = stars[is_rated].astype(float)
        if self.config.by_phrase and (has_phrase := phrase_indices >= 0).any():
            phrases = phrase_indices[has_phrase]
            level_counts = np.zeros((phrases.max() + 1, LEVEL_COUNT))
            np.add.at(level_counts, (phrases, stars_to_levels(ratings[has_phrase]) - 1), 1)
            orientations = compute_orientations(level_counts, level_counts.sum(axis=0))
            ratings[has_phrase] = orientations[phrases]
        shape = (len(self.dataset.interactions), self._feature_count)
        sums = build_csr(ratings, rows, feature_indices, shape)
        counts = build_csr(np.ones(len(rows)), rows, feature_indices, shape)
        return self._select_features(replace_data(sums, sums.data / counts.data))

    @cached_property
    def item_profiles(self) -> CSRArray:
        """The relative frequency of each feature in each item's reviews."""
        return _to_relative_frequencies(self._select_features(self._item_counts))

    @cached_property
    def category_profiles(self) -> CSRArray:
        """The relative frequency of each feature in the reviews of each category's items."""
        return _to_relative_frequencies(self._select_features(self._count_by_category()))

    @cached_property
    def category_weights(self) -> CSRArray:
        """The score of each feature for each category, divided by the largest score (6.4.3)."""
        scores = self._select_features(self._category_scores)
        return replace_data(scores, safe_divide(scores.data, scores.data.max(initial=0)))

    @cached_property
    def _category_scores(self) -> CSRArray:
        """The statistic that `config.weighting` names. Shape (category_count, feature_count)."""
        if self.config.weighting is FeatureWeighting.TF_IDF:
            return compute_tf_idf(self._count_by_category())
        mentions = self._indexed_mentions
        item_count = len(self.dataset.items)
        review_keys, review_indices = np.unique(
            mentions.member_rows * item_count + mentions.item_indices, return_inverse=True
        )
        review_features = to_indicator(
            build_csr(
                np.ones(len(review_indices)),
                review_indices,
                mentions.feature_indices,
                (len(review_keys), self._feature_count),
            )
        )
        review_categories = self.dataset.categories.matrix[review_keys % max(item_count, 1)]
        joint_counts = csr_array(review_categories.T @ review_features)
        feature_counts = review_features.sum(axis=0)[joint_counts.indices]
        category_counts = review_categories.sum(axis=0)[get_row_indices(joint_counts)]
        is_chi_square = self.config.weighting is FeatureWeighting.CHI_SQUARE
        compute_scores = compute_chi_square if is_chi_square else compute_information_gain
        scores = compute_scores(
            joint_counts.data.astype(float),
            feature_counts.astype(float),
            category_counts.astype(float),
            len(review_keys),
        )
        return replace_data(joint_counts, scores)

    @cached_property
    def _mentions(self) -> AspectMentions:
        return self.dataset.load_mentions(self.config.extraction)

    @cached_property
    def _indexed_mentions(self) -> _IndexedMentions:
        mentions = self._mentions
        rows, is_member = find_indices(self.dataset.interactions.member_ids, mentions.member_ids)
        item_indices, is_item = find_indices(self.dataset.items.ids, mentions.item_ids)
        is_included = is_member & is_item
        return _IndexedMentions(
            rows[is_included],
            item_indices[is_included],
            mentions.feature_indices[is_included],
            mentions.phrase_indices[is_included],
        )

    @property
    def _feature_count(self) -> int:
        return len(self._mentions.feature_keys)

    @cached_property
    def _item_counts(self) -> CSRArray:
        """Mention counts. Shape (item_count, feature_count)."""
        mentions = self._indexed_mentions
        return build_csr(
            np.ones(len(mentions.item_indices)),
            mentions.item_indices,
            mentions.feature_indices,
            (len(self.dataset.items), self._feature_count),
        )

    def _count_by_category(self) -> CSRArray:
        return csr_array(self.dataset.categories.matrix.T @ self._item_counts)

    def _select_features(self, profiles: CSRArray) -> CSRArray:
        if self.config.share_kept == 1:
            return profiles
        return select_features(profiles, self._category_scores, self.config.share_kept)


def select_features(profiles: CSRArray, category_scores: CSRArray, fraction: float) -> CSRArray:
    """Keep the top `fraction` of the columns of `profiles`, as in 6.5.2.

    Features are ranked by their global score (2.26): the column sums of `category_scores`.
    """
    selected_count = int(np.ceil(fraction * category_scores.shape[1]))
    selected = np.argsort(-category_scores.sum(axis=0), kind="stable")[:selected_count]
    return filter_entries(profiles, np.isin(profiles.indices, selected))


def compute_information_gain(
    joint_counts: FloatArray,
    feature_counts: FloatArray,
    category_counts: FloatArray,
    review_count: int,
) -> FloatArray:
    """Return the information gain (2.25) of each (feature, category) pair.

    The arrays count the reviews that mention the feature and are in the category, that mention
    the feature, and that are in the category.
    """
    without_feature = review_count - feature_counts
    outside_category = review_count - category_counts
    contingency_cells = [
        (joint_counts, feature_counts, category_counts),
        (feature_counts - joint_counts, feature_counts, outside_category),
        (category_counts - joint_counts, without_feature, category_counts),
        (without_feature - category_counts + joint_counts, without_feature, outside_category),
    ]
    terms = [
        xlogy(cell, safe_divide(cell * review_count, row_total * column_total, default=1))
        for cell, row_total, column_total in contingency_cells
    ]
    gain: FloatArray = np.sum(terms, axis=0).clip(0) / max(review_count, 1)
    return gain


def compute_chi_square(
    joint_counts: FloatArray,
    feature_counts: FloatArray,
    category_counts: FloatArray,
    review_count: int,
) -> FloatArray:
    """Return the chi-square statistic (2.27), from the counts of `compute_information_gain`."""
    marginal_product = (
        feature_counts
        * (review_count - feature_counts)
        * category_counts
        * (review_count - category_counts)
    )
    deviation = joint_counts * review_count - feature_counts * category_counts
    return safe_divide(review_count * deviation**2, marginal_product)


def compute_tf_idf(counts: CSRArray) -> CSRArray:
    """Return TF-IDF (2.22 to 2.24), with each non-empty row of `counts` as a document."""
    document_count = np.count_nonzero(np.diff(counts.indptr))
    term_frequencies = _to_relative_frequencies(counts)
    document_frequencies = np.bincount(counts.indices)[counts.indices]
    idf = np.log(document_count / document_frequencies)
    return replace_data(term_frequencies, term_frequencies.data * idf)


def _to_relative_frequencies(counts: CSRArray) -> CSRArray:
    return scale_rows(counts, safe_divide(1, counts.sum(axis=1)))
