"""The two hand-derived gradients, checked against finite differences."""

import numpy as np
import pytest

from recommender.engine.predictors.leave_one_out import LeaveOneOutLoss, ValidationMember
from recommender.engine.rankers.blend.config import Component, TuningConfig
from recommender.engine.rankers.blend.loss import RankingBatch, SmoothNDCGLoss

KERNEL_COUNT = 5
STEP = 1e-5


def assert_gradient_matches_central_differences(loss, parameters):
    _, gradient = loss.compute_loss_and_gradient(parameters)
    expected = []
    for offset in STEP * np.eye(len(parameters)):
        loss_above, _ = loss.compute_loss_and_gradient(parameters + offset)
        loss_below, _ = loss.compute_loss_and_gradient(parameters - offset)
        expected.append((loss_above - loss_below) / (2 * STEP))
    assert gradient == pytest.approx(expected, rel=1e-5, abs=1e-9)


def build_validation_member(rng, rating_count):
    factors = rng.standard_normal((KERNEL_COUNT, rating_count, 3))
    return ValidationMember(factors @ factors.swapaxes(1, 2), rng.standard_normal(rating_count))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "config",
    [TuningConfig(), TuningConfig(weight_l2_penalty=0, exponent_l2_penalty=0)],
    ids=["with prior", "data term only"],
)
def test_smooth_ndcg_gradient(config, seed):
    rng = np.random.default_rng(seed)
    case_count = 20
    list_length = 12
    is_negative = rng.random((case_count, list_length)) < 0.8
    is_negative[:, 0] = False
    batch = RankingBatch(
        component_scores=rng.random((case_count, len(Component), list_length)),
        log_popularity=5 * rng.random((case_count, list_length)),
        is_negative=is_negative,
    )
    loss = SmoothNDCGLoss(batch, rng.random(case_count), rng.random(len(Component) + 1), config)
    parameters = np.append(2 * rng.random(len(Component)), -0.3 * rng.random())
    assert_gradient_matches_central_differences(loss, parameters)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("disabled_index", [None, 2])
def test_leave_one_out_gradient(disabled_index, seed):
    rng = np.random.default_rng(seed)
    loss = LeaveOneOutLoss(
        members=[build_validation_member(rng, rating_count) for rating_count in (2, 7, 15)],
        is_enabled=np.array([index != disabled_index for index in range(KERNEL_COUNT)]),
        initial_log_weights=rng.standard_normal(KERNEL_COUNT),
        l2_penalty=2.0,
    )
    assert_gradient_matches_central_differences(loss, rng.standard_normal(KERNEL_COUNT))


def test_leave_one_out_loss_equals_refitting_without_each_rating():
    rng = np.random.default_rng(0)
    rating_count = 6
    member = build_validation_member(rng, rating_count)
    log_weights = rng.standard_normal(KERNEL_COUNT)
    covariance = np.tensordot(np.exp(log_weights), member.kernels, 1)
    expected = 0
    for held_out in range(rating_count):
        train = np.delete(np.arange(rating_count), held_out)
        train_covariance = covariance[np.ix_(train, train)] + np.eye(len(train))
        coefficients = np.linalg.solve(train_covariance, member.residuals[train])
        expected += (member.residuals[held_out] - covariance[held_out, train] @ coefficients) ** 2
    loss = LeaveOneOutLoss([member], np.ones(KERNEL_COUNT, bool), log_weights, l2_penalty=2.0)
    actual, _ = loss.compute_loss_and_gradient(log_weights)
    assert actual == pytest.approx(expected)
