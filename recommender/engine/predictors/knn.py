"""The k-nearest-neighbour predictors M1, M2 and M4."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.aspect_profiles import AspectProfiles, ProfileConfig
from recommender.engine.dataset import Dataset, Interactions, ItemIndex
from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.config import ModelConfig, hyperparameter, option
from reviewsite.numeric.products import (
    find_nearest_neighbours,
    keep_top_k_per_row,
    multiply_row_pairs,
    split_row_blocks,
)
from reviewsite.numeric.sparse import (
    filter_entries,
    get_row_indices,
    normalise_rows,
    replace_data,
    to_indicator,
)
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


@dataclass(frozen=True, kw_only=True)
class UserKNNConfig(ModelConfig):
    pearson: bool = option(False)
    """Compare members by Pearson correlation (2.1). If false, by cosine similarity (6.3)."""
    full_overlap: int = option(1, ge=1)
    """Significance weighting: similarity is multiplied by min(co-rated items / this, 1).

    Without it, the nearest members by (2.1) are those who agree on only one or two items.
    """
    neighbour_count: int = hyperparameter(50, ge=1)
    """The number of most similar members whose ratings are used."""


@dataclass(frozen=True, kw_only=True)
class ItemKNNConfig(ModelConfig):
    neighbour_count: int = hyperparameter(50, ge=1)
    """The number of most similar items that are stored for each item."""


@dataclass(frozen=True, kw_only=True)
class ReviewItemKNNConfig(ProfileConfig, ItemKNNConfig):
    pass


@dataclass(frozen=True)
class UserKNNPredictor:
    """M1: user-based collaborative filtering with mean-centred ratings (2.2)."""

    config: UserKNNConfig
    items: ItemIndex
    member_ids: IntArray
    stars: CSRArray
    """The training ratings. Shape (len(member_ids), item_count)."""

    @classmethod
    def fit(cls, dataset: Dataset, config: UserKNNConfig | None = None) -> Self:
        config = config or UserKNNConfig()
        return cls(config, dataset.items, dataset.interactions.member_ids, dataset.stars)

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        deviations_by_item = csr_array(_centre_rows(self.stars).T)
        raters_by_item = to_indicator(deviations_by_item)
        offsets = np.full(len(member_rows), np.nan)
        for block in split_row_blocks(interactions.stars, deviations_by_item):
            neighbours = self._find_neighbours(
                interactions.stars[block], interactions.member_ids[block]
            )
            is_in_block = (member_rows >= block.start) & (member_rows < block.stop)
            block_rows = member_rows[is_in_block] - block.start
            block_items = item_indices[is_in_block]
            weight_sums = multiply_row_pairs(
                abs(neighbours), block_rows, raters_by_item, block_items
            )
            weighted_sums = multiply_row_pairs(
                neighbours, block_rows, deviations_by_item, block_items
            )
            offsets[is_in_block] = safe_divide(weighted_sums, weight_sums, default=np.nan)
        member_means = _compute_row_means(interactions.stars)
        return self.items.scale.clip(member_means[member_rows] + offsets)

    def _find_neighbours(self, stars: CSRArray, member_ids: IntArray) -> CSRArray:
        """Return each member's similarity to their nearest training members, except themselves."""
        similarities = self._compute_similarities(stars)
        if self.config.full_overlap > 1:
            overlaps = to_indicator(stars) @ to_indicator(self.stars).T
            significance = np.minimum(overlaps.data / self.config.full_overlap, 1)
            similarities = csr_array(similarities * replace_data(overlaps, significance))
        is_other_member = (
            self.member_ids[similarities.indices] != member_ids[get_row_indices(similarities)]
        )
        return keep_top_k_per_row(
            filter_entries(similarities, is_other_member), self.config.neighbour_count
        )

    def _compute_similarities(self, stars: CSRArray) -> CSRArray:
        """Return the cosine (6.3), or the Pearson correlation (2.1) over co-rated items."""
        if not self.config.pearson:
            return csr_array(normalise_rows(stars) @ normalise_rows(self.stars).T)
        query = _centre_rows(stars)
        train = _centre_rows(self.stars)
        query_square_sums = query.power(2) @ to_indicator(train).T
        train_square_sums = to_indicator(query) @ train.power(2).T
        squared_norms = query_square_sums * train_square_sums
        inverse_norms = replace_data(squared_norms, safe_divide(1, np.sqrt(squared_norms.data)))
        return csr_array((query @ train.T) * inverse_norms)


@dataclass(frozen=True)
class _ItemNeighbourhoodPredictor:
    """Predicts the similarity-weighted mean (2.4) of a member's ratings of an item's neighbours."""

    items: ItemIndex
    similarities: CSRArray
    """Each item's similarity to its nearest neighbours. Shape (item_count, item_count)."""

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        return compute_weighted_means(
            interactions.stars, member_rows, self.similarities, item_indices
        )


@dataclass(frozen=True)
class ItemKNNPredictor(_ItemNeighbourhoodPredictor):
    """M2: item-based collaborative filtering, by the cosine of items' rating vectors."""

    config: ItemKNNConfig

    @classmethod
    def fit(cls, dataset: Dataset, config: ItemKNNConfig | None = None) -> Self:
        config = config or ItemKNNConfig()
        similarities = find_nearest_neighbours(csr_array(dataset.stars.T), config.neighbour_count)
        return cls(dataset.items, similarities, config)


@dataclass(frozen=True)
class ReviewItemKNNPredictor(_ItemNeighbourhoodPredictor):
    """M4: as M2, by the cosine of items' aspect profiles."""

    config: ReviewItemKNNConfig

    @classmethod
    def fit(cls, dataset: Dataset, config: ReviewItemKNNConfig | None = None) -> Self:
        config = config or ReviewItemKNNConfig()
        profiles = AspectProfiles(dataset, config).item_profiles
        return cls(dataset.items, find_nearest_neighbours(profiles, config.neighbour_count), config)


def compute_weighted_means(
    stars: CSRArray, member_rows: IntArray, weights: CSRArray, weight_rows: IntArray
) -> FloatArray:
    """Return the mean of `stars[member_rows[n]]` weighted by `weights[weight_rows[n]]`, for each n.

    It is NaN if the two rows have no column in common.
    """
    weighted_sums = multiply_row_pairs(stars, member_rows, weights, weight_rows)
    weight_sums = multiply_row_pairs(to_indicator(stars), member_rows, weights, weight_rows)
    return safe_divide(weighted_sums, weight_sums, default=np.nan)


def _compute_row_means(stars: CSRArray) -> FloatArray:
    return safe_divide(stars.sum(axis=1), np.diff(stars.indptr), default=np.nan)


def _centre_rows(stars: CSRArray) -> CSRArray:
    return replace_data(stars, stars.data - _compute_row_means(stars)[get_row_indices(stars)])
