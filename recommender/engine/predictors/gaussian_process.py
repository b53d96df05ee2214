"""The default predictor, `blend`: Gaussian process regression on each member's own ratings.

The prediction for item x is mean(x) + k(x, X) @ inv(k(X, X) + I) @ y, where X is the member's rated
items and y their ratings minus those items' means. k is a weighted sum of the five `Kernel`s.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from threading import Lock
from typing import NamedTuple, Self

import numpy as np
from cachetools import LRUCache, cached
lazy from scipy.optimize import minimize

from recommender.engine.dataset import Dataset, Interactions, ItemIndex
from recommender.engine.item_features import ItemFeatureConfig, ItemFeatureEncoder, ItemFeatures
from recommender.engine.predictors.kernels import ItemKernels, Kernel, KernelConfig
from recommender.engine.predictors.leave_one_out import LeaveOneOutLoss, ValidationMember
from reviewsite.numeric.config import ConfigError, ModelConfig, hyperparameter, option
from reviewsite.numeric.sparse import get_row_slice, replace_data, take_rows
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

_COEFFICIENT_CACHE_SIZE = 500


@dataclass(frozen=True, kw_only=True)
class KernelTuningConfig(ModelConfig):
    initial_weights: tuple[float, ...] = hyperparameter((0.3, 0.3, 0.2, 0.2, 0.2), gt=0)
    """The prior of each `Kernel`'s weight, and its value if there are too few members."""
    l2_penalty: float = hyperparameter(2.0, ge=0)
    """Penalises the squared distance of the log weights from those of `initial_weights`."""
    max_log_decrease: float = hyperparameter(5.0, ge=0)
    """How far a log weight may fall below its initial value."""
    max_log_increase: float = hyperparameter(3.0, ge=0)
    """How far a log weight may rise above its initial value."""
    max_iterations: int = hyperparameter(8, ge=1)
    """The iteration limit of L-BFGS-B."""
    fold_count: int = hyperparameter(4, ge=2)
    """The kernels are refitted without each fold of members, until enough are held out."""
    min_members: int = hyperparameter(10, ge=1)
    """With fewer validation members, the weights are not tuned."""
    max_members: int = hyperparameter(1000, ge=1)
    """The maximum number of validation members."""
    max_ratings: int = hyperparameter(25_000, ge=1)
    """The maximum number of validation ratings."""
    max_ratings_per_member: int = hyperparameter(100, ge=2)
    """The number of a validation member's latest ratings that are used."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.initial_weights) != len(Kernel):
            raise ConfigError(
                f"initial_weights must have {len(Kernel)} values; got {self.initial_weights}"
            )


@dataclass(frozen=True, kw_only=True)
class GaussianProcessConfig(ModelConfig):
    without: tuple[Kernel, ...] = option((), in_form=False)
    """Kernels whose weight is fixed at 0, for ablation studies."""

    max_ratings_per_member: int = hyperparameter(400, ge=1)
    """The number of a member's latest ratings that are used. Prediction time is cubic in it."""
    inferred_stars_weight: float = hyperparameter(0.3, ge=0, le=1)
    """The fraction by which a stated rating moves towards the rating inferred from its text."""

    features: ItemFeatureConfig = hyperparameter(ItemFeatureConfig())
    kernels: KernelConfig = hyperparameter(KernelConfig())
    tuning: KernelTuningConfig = hyperparameter(KernelTuningConfig())


class _Observations(NamedTuple):
    """One member's training points."""

    item_indices: IntArray
    residuals: FloatArray
    """The member's ratings minus the items' means."""


@dataclass(frozen=True)
class GaussianProcessPredictor:
    config: GaussianProcessConfig
    items: ItemIndex
    feature_encoder: ItemFeatureEncoder
    kernels: ItemKernels
    kernel_weights: FloatArray
    """In the order of `Kernel`, relative to a noise variance of 1."""

    @classmethod
    def fit(cls, dataset: Dataset, config: GaussianProcessConfig | None = None) -> Self:
        config = config or GaussianProcessConfig()
        interactions = _mix_in_inferred_stars(dataset.interactions, config.inferred_stars_weight)
        feature_encoder = ItemFeatureEncoder.fit(dataset, config.features)
        features = ItemFeatures(feature_encoder, dataset).balanced
        return cls(
            config=config,
            items=dataset.items,
            feature_encoder=feature_encoder,
            kernels=ItemKernels.fit(interactions.stars, features, config.kernels),
            kernel_weights=_tune_kernel_weights(interactions, features, config),
        )

    def fold_in_items(self, dataset: Dataset) -> Self:
        """Return a copy that also covers the items added since training, without retraining.

        `dataset.items` must begin with `self.items`. Its interactions are not used.
        """
        features = ItemFeatures(self.feature_encoder, dataset).balanced
        return replace(self, items=dataset.items, kernels=self.kernels.fold_in_items(features))

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        interactions = _mix_in_inferred_stars(interactions, self.config.inferred_stars_weight)
        predictions = self.kernels.compute_means(item_indices)
        order = np.argsort(member_rows, kind="stable")
        distinct_rows, starts = np.unique(member_rows[order], return_index=True)
        # Not strict: `np.split` returns one empty group if there are no pairs.
        for row, pairs in zip(distinct_rows.tolist(), np.split(order, starts[1:]), strict=False):
            observations = _get_observations(
                interactions, row, self.kernels, self.config.max_ratings_per_member
            )
            if len(observations.item_indices):
                covariance = _compute_covariance(
                    self.kernels,
                    self.kernel_weights,
                    item_indices[pairs],
                    observations.item_indices,
                )
                predictions[pairs] += covariance @ self._get_dual_coefficients(observations)
        return self.items.scale.clip(predictions)

    @cached_property
    def _get_dual_coefficients(self) -> Callable[[_Observations], FloatArray]:
        """Wraps a function that does not refer to `self`, to avoid a reference cycle."""
        return cached(
            LRUCache(_COEFFICIENT_CACHE_SIZE),
            key=lambda observed: (observed.item_indices.tobytes(), observed.residuals.tobytes()),
            lock=Lock(),
        )(partial(_solve_dual_coefficients, self.kernels, self.kernel_weights))


def _compute_covariance(
    kernels: ItemKernels, weights: FloatArray, left_indices: IntArray, right_indices: IntArray
) -> FloatArray:
    return np.tensordot(weights, kernels.compute_kernels(left_indices, right_indices), 1)


def _solve_dual_coefficients(
    kernels: ItemKernels, weights: FloatArray, observations: _Observations
) -> FloatArray:
    """Return inv(k(X, X) + I) @ y."""
    item_indices = observations.item_indices
    covariance = _compute_covariance(kernels, weights, item_indices, item_indices)
    return np.linalg.solve(covariance + np.eye(len(item_indices)), observations.residuals)


def _mix_in_inferred_stars(interactions: Interactions, weight: float) -> Interactions:
    """Move each rating towards its inferred rating by the fraction `weight`.

    Stated ratings are coarse, and the text distinguishes reviews that have the same one.
    """
    stars = interactions.stars
    shifts = weight * np.nan_to_num(interactions.inferred_stars - stars.data)
    return replace(interactions, stars=replace_data(stars, stars.data + shifts))


def _get_observations(
    interactions: Interactions, row: int, kernels: ItemKernels, max_ratings: int
) -> _Observations:
    """Return the latest `max_ratings` ratings of the member at `row`. Undated ones are oldest."""
    entries = get_row_slice(interactions.stars, row)
    days = np.nan_to_num(interactions.days[entries], nan=-np.inf)
    latest = np.argsort(days, kind="stable")[-max_ratings:]
    item_indices = interactions.stars.indices[entries][latest]
    residuals = interactions.stars.data[entries][latest] - kernels.compute_means(item_indices)
    return _Observations(item_indices, np.nan_to_num(residuals))


def _hold_out_members(
    interactions: Interactions, features: CSRArray, config: GaussianProcessConfig
) -> Iterator[ValidationMember]:
    """Yield sampled members with two or more ratings, under kernels fitted without their fold."""
    tuning = config.tuning
    rating_counts = np.diff(interactions.stars.indptr).clip(max=tuning.max_ratings_per_member)
    shuffled_rows = np.random.default_rng(0).permutation(np.flatnonzero(rating_counts > 1))
    cumulative_counts = np.cumsum(rating_counts[shuffled_rows])
    sample_size = min(int(cumulative_counts.searchsorted(tuning.max_ratings)), tuning.max_members)
    fold_size = len(shuffled_rows) // tuning.fold_count + 1
    for start in range(0, sample_size, fold_size):
        held_out_rows = shuffled_rows[start : min(start + fold_size, sample_size)]
        train_rows = np.setdiff1d(np.arange(len(interactions)), held_out_rows)
        kernels = ItemKernels.fit(
            take_rows(interactions.stars, train_rows), features, config.kernels
        )
        for row in held_out_rows.tolist():
            item_indices, residuals = _get_observations(
                interactions, row, kernels, tuning.max_ratings_per_member
            )
            yield ValidationMember(kernels.compute_kernels(item_indices, item_indices), residuals)


def _tune_kernel_weights(
    interactions: Interactions, features: CSRArray, config: GaussianProcessConfig
) -> FloatArray:
    """Return the weights that minimise `LeaveOneOutLoss` on held-out members."""
    tuning = config.tuning
    is_enabled = np.array([kernel not in config.without for kernel in Kernel])
    members = list(_hold_out_members(interactions, features, config))
    if len(members) < tuning.min_members:
        return np.where(is_enabled, tuning.initial_weights, 0.0)
    loss = LeaveOneOutLoss(members, is_enabled, np.log(tuning.initial_weights), tuning.l2_penalty)
    log_weights = minimize(
        loss.compute_loss_and_gradient,
        loss.initial_log_weights,
        jac=True,
        method="L-BFGS-B",
        bounds=[
            (initial - tuning.max_log_decrease, initial + tuning.max_log_increase)
            for initial in loss.initial_log_weights
        ],
        options={"maxiter": tuning.max_iterations},
    ).x
    return np.where(is_enabled, np.exp(log_weights), 0.0)
