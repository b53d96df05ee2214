"""Ridge regressions that give out-of-fold predictions, so that no label predicts itself.

Each is fitted once per fold, on all the other folds. A training row is predicted by the fit that
held it out, and any other row by the mean of all fits. One fit equals scikit-learn's
`Ridge(fit_intercept=False)`, but here all fits share each pass over the data.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray

NO_FOLD = -1
"""The fold index of a row that is not in the training set."""

INTERCEPT_VALUE = 0.5
"""The value of a design matrix's constant column. The intercept is penalised like any weight."""


class FoldAssignment(NamedTuple):
    fold_indices: IntArray
    """Each row's fold, from 0 to `fold_count` - 1, or `NO_FOLD`."""
    fold_count: int

    @property
    def is_training_row(self) -> BoolArray:
        return np.asarray(self.fold_indices != NO_FOLD)

    def restrict_to(self, row_mask: BoolArray) -> Self:
        """Return a copy in which the rows outside `row_mask` have `NO_FOLD`."""
        return self._replace(fold_indices=np.where(row_mask, self.fold_indices, NO_FOLD))


@dataclass(frozen=True)
class OutOfFoldRidge:
    """Multi-output ridge regression.

    `inputs` has shape (row_count, feature_count), and `targets` (row_count, target_count).
    """

    coefficients: FloatArray
    """Shape (feature_count, target_count, fold_count). The last index is the held-out fold."""

    @classmethod
    def fit_dense(
        cls, inputs: FloatArray, targets: FloatArray, folds: FoldAssignment, l2_penalty: float
    ) -> Self:
        """Solve the normal equations exactly. Each fit subtracts one fold from the totals."""
        fold_grams = []
        fold_moments = []
        for fold_index in range(folds.fold_count):
            is_in_fold = folds.fold_indices == fold_index
            fold_inputs = inputs[is_in_fold]
            fold_grams.append(fold_inputs.T @ fold_inputs)
            fold_moments.append(fold_inputs.T @ targets[is_in_fold])
        grams = np.array(fold_grams)
        moments = np.array(fold_moments)
        regularised_grams = grams.sum(axis=0) - grams + l2_penalty * np.eye(inputs.shape[1])
        coefficients = np.linalg.solve(regularised_grams, moments.sum(axis=0) - moments)
        return cls(np.moveaxis(coefficients, 0, -1).copy())

    @classmethod
    def fit_sparse(
        cls,
        inputs: CSRArray,
        targets: FloatArray,
        folds: FoldAssignment,
        l2_penalty: float,
        iteration_count: int,
    ) -> Self:
        """Solve the normal equations by `iteration_count` conjugate gradient steps, in float32.

        Each (target, fold) pair is one column of the working arrays.
        """
        fold_count = folds.fold_count
        target_count = targets.shape[1]
        is_in_other_fold = folds.fold_indices[:, None] != np.arange(fold_count)
        row_masks = np.tile(is_in_other_fold & folds.is_training_row[:, None], target_count)
        masked_targets = np.repeat(targets, fold_count, axis=1) * row_masks

        residuals = inputs.T @ masked_targets.astype(np.float32)
        coefficients = np.zeros_like(residuals)
        directions = residuals.copy()
        squared_norms = _dot_columns(residuals, residuals)
        for _ in range(iteration_count):
            gram_products = inputs.T @ (inputs @ directions * row_masks) + l2_penalty * directions
            curvatures = _dot_columns(directions, gram_products)
            step_sizes = safe_divide(squared_norms, curvatures).astype(np.float32)
            coefficients += step_sizes * directions
            residuals -= step_sizes * gram_products
            previous_squared_norms = squared_norms
            squared_norms = _dot_columns(residuals, residuals)
            betas = safe_divide(squared_norms, previous_squared_norms).astype(np.float32)
            directions = residuals + betas * directions
        return cls(coefficients.reshape(inputs.shape[1], target_count, fold_count))

    def predict(self, inputs: FloatArray | CSRArray, folds: FoldAssignment) -> FloatArray:
        """Return out-of-fold predictions, with shape (row_count, target_count)."""
        feature_count, target_count, fold_count = self.coefficients.shape
        outputs = inputs @ self.coefficients.reshape(feature_count, target_count * fold_count)
        outputs_by_fit = outputs.reshape(-1, target_count, fold_count)
        fit_weights = self._fit_weights_by_fold[folds.fold_indices]
        predictions: FloatArray = (outputs_by_fit * fit_weights[:, None]).sum(axis=2)
        return predictions

    @cached_property
    def _fit_weights_by_fold(self) -> FloatArray:
        """A one-hot row for each fold, and last a uniform row, which `NO_FOLD` indexes."""
        fold_count = self.coefficients.shape[-1]
        return np.vstack([np.eye(fold_count), np.full(fold_count, 1 / fold_count)])


@dataclass(frozen=True, kw_only=True)
class RBFRidgeConfig(ModelConfig):
    bandwidth: float = hyperparameter(0.6, gt=0)
    """A basis function is exp(-squared_distance / (`bandwidth` * feature_count))."""
    linear_scale: float = hyperparameter(0.15, ge=0)
    """The scale of the linear terms. A smaller one regularises them more."""
    target_centre_count: int = hyperparameter(300, ge=1)
    """The approximate number of centres, which are evenly spaced training rows."""
    min_rows_per_centre: int = hyperparameter(10, ge=1)
    """Limits the number of centres on a small training set."""
    l2_penalty: float = hyperparameter(1.5, gt=0)
    """The penalty on a large training set."""
    small_sample_penalty: float = hyperparameter(400.0, ge=0)
    """Adds this / (row_count + `small_sample_offset`), so that a few rows have little effect."""
    small_sample_offset: float = hyperparameter(10.0, gt=0)


@dataclass(frozen=True)
class RBFRidge:
    """Ridge regression on an intercept, linear terms and Gaussian radial basis functions."""

    centres: FloatArray
    """Shape (centre_count, feature_count)."""
    ridge: OutOfFoldRidge
    config: RBFRidgeConfig

    @classmethod
    def fit(
        cls, inputs: FloatArray, target: FloatArray, folds: FoldAssignment, config: RBFRidgeConfig
    ) -> Self:
        """Fit one `target`. Each column of `inputs` should have a standard deviation near 1."""
        training_inputs = inputs[folds.is_training_row]
        row_count = len(training_inputs)
        stride = max(config.min_rows_per_centre, row_count // config.target_centre_count)
        centres = training_inputs[::stride]
        extra_penalty = config.small_sample_penalty / (row_count + config.small_sample_offset)
        ridge = OutOfFoldRidge.fit_dense(
            _build_rbf_design_matrix(inputs, centres, config),
            target[:, None],
            folds,
            config.l2_penalty + extra_penalty,
        )
        return cls(centres, ridge, config)

    def predict(self, inputs: FloatArray, folds: FoldAssignment) -> FloatArray:
        design_matrix = _build_rbf_design_matrix(inputs, self.centres, self.config)
        return self.ridge.predict(design_matrix, folds)[:, 0]


def _build_rbf_design_matrix(
    inputs: FloatArray, centres: FloatArray, config: RBFRidgeConfig
) -> FloatArray:
    """Return an array with shape (row_count, 1 + feature_count + centre_count)."""
    squared_distances = (
        (inputs**2).sum(axis=1)[:, None] + (centres**2).sum(axis=1) - 2 * inputs @ centres.T
    )
    activations = np.exp(-squared_distances / (config.bandwidth * inputs.shape[1]))
    intercept = np.full(len(inputs), INTERCEPT_VALUE)
    return np.column_stack([intercept, config.linear_scale * inputs, activations])


def _dot_columns(left: FloatArray, right: FloatArray) -> FloatArray:
    products: FloatArray = np.einsum("ij,ij->j", left, right)
    return products
