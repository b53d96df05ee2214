"""The default predictor and its kernels."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine.predictors.gaussian_process import GaussianProcessPredictor
from recommender.engine.predictors.kernels import ItemKernels, Kernel, KernelConfig
from tests.recommender.factories import build_interactions, build_two_cluster_dataset


def compute_kernels_by_name(item_factors):
    item_count = len(item_factors)
    kernels = ItemKernels(
        config=KernelConfig(),
        global_mean=3.0,
        item_biases=np.zeros(item_count),
        bias_coefficients=np.zeros(1),
        item_factors=np.array(item_factors),
        features=csr_array((item_count, 1)),
    )
    item_indices = np.arange(item_count)
    return dict(zip(Kernel, kernels.compute_kernels(item_indices, item_indices), strict=True))


def test_rbf_kernel_depends_on_factor_direction_and_not_norm():
    kernels = compute_kernels_by_name([[1.0, 0.0], [0.1, 0.0], [0.6, 0.8], [0.0, 1.0]])
    assert kernels[Kernel.LATENT_RBF][0] == pytest.approx(np.exp([0, 0, -1.6, -4]))


def test_every_kernel_is_positive_semidefinite_even_with_unrated_items():
    item_factors = [*np.random.default_rng(0).standard_normal((20, 3)), np.zeros(3), np.zeros(3)]
    for kernel in compute_kernels_by_name(item_factors).values():
        assert np.linalg.eigvalsh(kernel).min() > -1e-9


def test_inferred_stars_shift_a_stated_rating():
    predictor = GaussianProcessPredictor.fit(build_two_cluster_dataset())
    interactions = build_interactions([{1: 4}], predictor.items)

    def predict_with(inferred_stars):
        with_text = replace(interactions, inferred_stars=np.array([inferred_stars], float))
        [stars] = predictor.predict(with_text, np.array([0]), np.array([1]))
        return stars

    assert predict_with(3) < predict_with(np.nan) == predict_with(4) < predict_with(5)
