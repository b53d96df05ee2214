"""The predictors M3, M5 and M6. They use an item's categories, so they cover unrated items."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.aspect_profiles import AspectProfiles, ProfileConfig, select_features
from recommender.engine.dataset import Dataset, Interactions, ItemIndex, average_stars_by_label
from recommender.engine.predictors.knn import compute_weighted_means
from reviewsite.numeric.arrays import find_indices, safe_divide
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.products import find_nearest_neighbours, keep_top_k_per_row
from reviewsite.numeric.sparse import gather_row_entries, to_indicator
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


@dataclass(frozen=True, kw_only=True)
class ReviewCategoryKNNConfig(ProfileConfig):
    neighbour_count: int = hyperparameter(5, ge=1)
    """The number of nearest categories. The thesis has 5 in 6.4.3, and 50 in 6.5.3."""


@dataclass(frozen=True)
class _WeightedCategoryPredictor:
    """Predicts a weighted mean of a member's category means, over the categories they rated in."""

    items: ItemIndex
    item_categories: CSRArray
    """1 where an item has a category. Shape (item_count, category_count)."""
    category_weights: CSRArray
    """The weight of each category in the prediction for each item, in the same shape."""

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        means = average_stars_by_label(interactions.stars, self.item_categories)
        return compute_weighted_means(means, member_rows, self.category_weights, item_indices)


class CategoryMeanPredictor(_WeightedCategoryPredictor):
    """M3 (6.4): the item's own categories, with equal weights."""

    @classmethod
    def fit(cls, dataset: Dataset, config: ModelConfig | None = None) -> Self:
        item_categories = dataset.categories.matrix
        return cls(dataset.items, item_categories, category_weights=item_categories)


@dataclass(frozen=True)
class ReviewCategoryKNNPredictor(_WeightedCategoryPredictor):
    """M5 (6.5): the categories whose profiles are nearest to the item's (Algorithm 6.4.1)."""

    config: ReviewCategoryKNNConfig

    @classmethod
    def fit(cls, dataset: Dataset, config: ReviewCategoryKNNConfig | None = None) -> Self:
        config = config or ReviewCategoryKNNConfig()
        profiles = AspectProfiles(dataset, config).category_profiles
        similarities = find_nearest_neighbours(profiles, config.neighbour_count)
        item_categories = dataset.categories.matrix
        weights = keep_top_k_per_row(item_categories @ similarities, config.neighbour_count)
        return cls(dataset.items, item_categories, weights, config)


@dataclass(frozen=True)
class ReviewFeaturesPredictor:
    """M6 (6.6): the member's ratings of the features of the item's categories.

    As printed, (6.6) is not on the rating scale. This divides by the sum of the category's
    weights over the shared features, and not by their number.
    """

    config: ProfileConfig
    items: ItemIndex
    item_categories: CSRArray
    """1 where an item has a category. Shape (item_count, category_count)."""
    member_ids: IntArray
    member_profiles: CSRArray
    """Shape (len(member_ids), feature_count). They change only with retraining."""
    category_weights: CSRArray
    """Shape (category_count, feature_count)."""

    @classmethod
    def fit(cls, dataset: Dataset, config: ProfileConfig | None = None) -> Self:
        config = config or ProfileConfig()
        profiles = AspectProfiles(dataset, config)
        return cls(
            config=config,
            items=dataset.items,
            item_categories=dataset.categories.matrix,
            member_ids=dataset.interactions.member_ids,
            member_profiles=profiles.member_profiles,
            category_weights=profiles.category_weights,
        )

    def with_share_kept(self, fraction: float) -> Self:
        """Return a model that predicts as if fitted with `share_kept=fraction`, without refitting.

        This model must have been fitted with every feature.
        """
        if self.config.share_kept != 1:
            raise ValueError(f"expected a model with share_kept=1; got {self.config.share_kept}")
        return replace(
            self,
            config=replace(self.config, share_kept=fraction),
            category_weights=select_features(
                self.category_weights, self.category_weights, fraction
            ),
        )

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        """Average over the item's categories that share a feature with the member's profile."""
        profile_rows, has_profile = find_indices(
            self.member_ids, interactions.member_ids[member_rows]
        )
        entries, indptr = gather_row_entries(self.item_categories, item_indices[has_profile])
        pair_indices = np.repeat(np.flatnonzero(has_profile), np.diff(indptr))
        category_ratings = self._predict_categories(
            profile_rows[pair_indices], self.item_categories.indices[entries]
        )
        is_covered = ~np.isnan(category_ratings)
        sums = np.bincount(pair_indices[is_covered], category_ratings[is_covered], len(member_rows))
        counts = np.bincount(pair_indices[is_covered], minlength=len(member_rows))
        return safe_divide(sums, counts, default=np.nan)

    def _predict_categories(self, profile_rows: IntArray, category_indices: IntArray) -> FloatArray:
        """Return (6.6) for each (member, category) pair.

        A category's row is nearly dense, so each distinct row is multiplied once, and not copied
        for each pair as `compute_weighted_means` would do.
        """
        if not len(profile_rows):
            return np.zeros(0)
        distinct_members, columns = np.unique(profile_rows, return_inverse=True)
        distinct_categories, rows = np.unique(category_indices, return_inverse=True)
        ratings_by_feature = csr_array(self.member_profiles[distinct_members].T)
        weights = self.category_weights[distinct_categories]
        weighted_sums = (weights @ ratings_by_feature)[rows, columns]
        weight_sums = (weights @ to_indicator(ratings_by_feature))[rows, columns]
        return safe_divide(weighted_sums, weight_sums, default=np.nan)
