"""The prior of the Gaussian process: each item's mean rating, and five item-to-item kernels."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array
lazy from scipy.sparse.linalg import lsqr

from reviewsite.numeric.config import ConfigError, ModelConfig, hyperparameter
from reviewsite.numeric.sparse import get_row_indices, replace_data, scale_rows, to_indicator
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

_EPSILON = 1e-9


class Kernel(StrEnum):
    """The kernels, in the order of every kernel axis. Users type the values in `without=`."""

    USER_BIAS = "user_bias"
    """A constant: the member rates every item higher or lower."""
    ITEM_BIAS = "item_bias"
    """The product of item biases: the member amplifies or dampens the consensus."""
    LATENT_LINEAR = "latent_linear"
    """The dot product of item factors."""
    LATENT_RBF = "latent_rbf"
    """An RBF kernel on the directions of item factors: items with nearly the same raters."""
    CONTENT = "content"
    """The dot product of content features."""


KERNEL_NAMES = tuple(kernel.value for kernel in Kernel)


@dataclass(frozen=True, kw_only=True)
class KernelConfig(ModelConfig):
    bias_shrinkage: float = hyperparameter(5.0, gt=0)
    """The number of pseudo-ratings that shrink a member's or an item's bias towards its prior."""
    bias_iterations: int = hyperparameter(8, ge=1)
    """The number of alternating updates of the member biases and the item biases."""
    bias_prior_iteration: int = hyperparameter(4, ge=0)
    """The 0-based iteration in which item biases are regressed on features to give their prior."""
    bias_prior_damping: float = hyperparameter(1.7, ge=0)
    """The square root of the L2 penalty of that regression."""
    factor_count: int = hyperparameter(40, ge=1)
    """The rank of the factorisation of the implicit-feedback matrix."""
    factor_shrinkage: float = hyperparameter(5.0, gt=0)
    """Added to an item's rater count when its row of that matrix is normalised."""
    power_iterations: int = hyperparameter(4, ge=1)
    """The number of subspace iterations of the factorisation."""
    rbf_sharpness: float = hyperparameter(4.0, gt=0)
    """`Kernel.LATENT_RBF` is exp(this * (cosine - 1))."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bias_prior_iteration >= self.bias_iterations:
            raise ConfigError(
                f"bias_prior_iteration must be less than bias_iterations={self.bias_iterations};"
                f" got {self.bias_prior_iteration}"
            )


class _ItemBiases(NamedTuple):
    biases: FloatArray
    prior_coefficients: FloatArray


@dataclass(frozen=True)
class ItemKernels:
    config: KernelConfig
    global_mean: float
    """NaN if there are no ratings."""
    item_biases: FloatArray
    """How far above `global_mean` an average member rates each item."""
    bias_coefficients: FloatArray
    """Maps a row of `features` to the prior mean of the item's bias."""
    item_factors: FloatArray
    """From who rated each item, whatever the rating. Shape (item_count, factor_count)."""
    features: CSRArray
    """`ItemFeatures.balanced`."""

    @classmethod
    def fit(cls, stars: CSRArray, features: CSRArray, config: KernelConfig) -> Self:
        global_mean = float(stars.data.mean()) if stars.nnz else np.nan
        item_biases = _fit_item_biases(
            replace_data(stars, stars.data - global_mean), features, config
        )
        return cls(
            config=config,
            global_mean=global_mean,
            item_biases=item_biases.biases,
            bias_coefficients=item_biases.prior_coefficients,
            item_factors=_factorise_raters(stars, config),
            features=features,
        )

    def fold_in_items(self, features: CSRArray) -> Self:
        """Add the items in the extra rows of `features`, with prior biases and zero factors."""
        old_count = len(self.item_biases)
        prior_biases = (features @ self.bias_coefficients)[old_count:]
        return replace(
            self,
            item_biases=np.append(self.item_biases, prior_biases),
            item_factors=np.pad(self.item_factors, [(0, len(prior_biases)), (0, 0)]),
            features=features,
        )

    def compute_means(self, item_indices: IntArray) -> FloatArray:
        """Return the rating that an average member gives each item: the mean function."""
        return self.global_mean + self.item_biases[item_indices]

    def compute_kernels(self, left_indices: IntArray, right_indices: IntArray) -> FloatArray:
        """Return each `Kernel`, in shape (kernel_count, len(left_indices), len(right_indices))."""
        left_factors = self.item_factors[left_indices]
        right_factors = self.item_factors[right_indices]
        factor_products = left_factors @ right_factors.T
        norm_products = np.outer(
            np.linalg.norm(left_factors, axis=1), np.linalg.norm(right_factors, axis=1)
        )
        cosines = factor_products / (norm_products + _EPSILON)
        feature_products = self.features[left_indices] @ self.features[right_indices].T
        matrices = {
            Kernel.USER_BIAS: np.ones(factor_products.shape),
            Kernel.ITEM_BIAS: np.outer(
                self.item_biases[left_indices], self.item_biases[right_indices]
            ),
            Kernel.LATENT_LINEAR: factor_products,
            Kernel.LATENT_RBF: np.exp(self.config.rbf_sharpness * (cosines - 1)),
            Kernel.CONTENT: feature_products.toarray(),
        }
        return np.stack([matrices[kernel] for kernel in Kernel])


def _fit_item_biases(residuals: CSRArray, features: CSRArray, config: KernelConfig) -> _ItemBiases:
    """Fit `residuals` = member bias + item bias, by alternating least squares with shrinkage.

    An item with few ratings is shrunk towards a ridge regression of the biases on `features`.
    """
    member_count, item_count = residuals.shape
    rows = get_row_indices(residuals)
    columns = residuals.indices
    member_rating_counts = np.diff(residuals.indptr)
    item_rating_counts = np.bincount(columns, minlength=item_count)
    reliabilities = item_rating_counts / (item_rating_counts + config.bias_shrinkage)
    item_biases: FloatArray = np.zeros(item_count)
    prior_biases: FloatArray = np.zeros(item_count)
    coefficients = np.zeros(features.shape[1])
    for iteration in range(config.bias_iterations if residuals.nnz else 0):
        member_sums = np.bincount(rows, residuals.data - item_biases[columns], member_count)
        member_biases = member_sums / (member_rating_counts + config.bias_shrinkage)
        item_sums = np.bincount(columns, residuals.data - member_biases[rows], item_count)
        raw_biases = item_sums / item_rating_counts.clip(1)
        if iteration == config.bias_prior_iteration:
            row_weights = reliabilities**0.5
            coefficients, *_ = lsqr(
                scale_rows(features, row_weights),
                raw_biases * row_weights,
                damp=config.bias_prior_damping,
            )
            prior_biases = features @ coefficients
        item_biases = reliabilities * raw_biases + (1 - reliabilities) * prior_biases
    return _ItemBiases(item_biases, coefficients)


def _factorise_raters(stars: CSRArray, config: KernelConfig) -> FloatArray:
    """Return item factors whose dot products approximate the cosines between items' rater sets.

    This is a randomised truncated SVD, by subspace iteration.
    """
    raters = csr_array(to_indicator(stars).T)
    raters = scale_rows(raters, (np.diff(raters.indptr) + config.factor_shrinkage) ** -0.5)
    factors: FloatArray = np.random.default_rng(0).standard_normal(
        (raters.shape[0], config.factor_count), np.float32
    )
    for _ in range(config.power_iterations):
        factors = raters @ np.linalg.qr(raters.T @ factors).Q
    return factors
