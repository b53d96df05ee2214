"""The objective of weight tuning: a differentiable approximation of NDCG, with its gradient."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from recommender.engine.rankers.blend.config import TuningConfig
from reviewsite.numeric.types import BoolArray, FloatArray

_MAX_LOGIT = 30
"""Logits are clipped to this magnitude, so that `np.exp` cannot overflow."""


class RankingBatch(NamedTuple):
    """For each holdout case, a list of items: the target at index 0, then hard negatives."""

    component_scores: FloatArray
    """Normalised. Shape (case_count, component_count, list_length)."""
    log_popularity: FloatArray
    """Shape (case_count, list_length)."""
    is_negative: BoolArray
    """False for the target, duplicates and non-candidates. Shape (case_count, list_length)."""

    @classmethod
    def concatenate(cls, batches: list[Self]) -> Self:
        return cls(
            np.concatenate([batch.component_scores for batch in batches]),
            np.concatenate([batch.log_popularity for batch in batches]),
            np.concatenate([batch.is_negative for batch in batches]),
        )


def compute_rank_gains(ranks: FloatArray, rank_decay: float) -> FloatArray:
    """Return NDCG's gain for 0-based `ranks`, with an exponential decay in place of a cut-off."""
    gains: FloatArray = np.exp(-ranks / rank_decay) / np.log2(ranks + 2)
    return gains


@dataclass(frozen=True)
class SmoothNDCGLoss:
    """Negative smoothed NDCG plus an L2 prior, computed in the dtype of the batch's scores."""

    batch: RankingBatch
    case_weights: FloatArray
    initial_parameters: FloatArray
    """The prior mean: one weight per component, followed by the popularity exponent."""
    config: TuningConfig

    def compute_loss_and_gradient(self, parameters: FloatArray) -> tuple[float, FloatArray]:
        """Return L and dL/dθ for `parameters` θ = (w, e): component weights and an exponent.

        For case n and list item j, with component scores x[n, :, j], centred log popularity p,
        a = `sigmoid_scale`, D = `rank_decay`, normalised case weights c and penalties λ:

            t[n, j] = a * exp(e * p[n, j]) * (w @ x[n, :, j])        total score
            s[n, j] = sigmoid(t[n, j] - t[n, 0]) for negatives, else 0
            r[n]    = sum_j s[n, j]                                  smoothed rank of the target
            g[n]    = c[n] * exp(-r[n] / D) / log2(r[n] + 2)         weighted gain
            L       = λ @ (θ - θ0)**2 - sum_n g[n]

        By the chain rule, with u[n, j] for dg[n]/dt[n, j]:

            dg/dr   = -g * (1 / D + 1 / ((r + 2) * ln(r + 2)))
            u[n, j] = s[n, j] * (1 - s[n, j]) * dg/dr[n]             for j > 0
            u[n, 0] = -sum_{j > 0} u[n, j]
            dL/dw   = 2 * λ_w * (w - w0) - sum_{n, j} u[n, j] * a * exp(e * p[n, j]) * x[n, :, j]
            dL/de   = 2 * λ_e * (e - e0) - sum_{n, j} u[n, j] * t[n, j] * p[n, j]
        """
        scores = self.batch.component_scores
        popularity = self._centred_log_popularity
        rank_decay = self.config.rank_decay
        weights = parameters[:-1].astype(scores.dtype)
        exponent = parameters[-1].astype(scores.dtype)

        factors = self.config.sigmoid_scale * np.exp(exponent * popularity)
        totals = factors * (weights @ scores)
        target_margins = np.clip(totals[:, :1] - totals, -_MAX_LOGIT, _MAX_LOGIT)
        sigmoids = self.batch.is_negative / (1 + np.exp(target_margins))
        ranks = sigmoids.sum(axis=1)
        gains = compute_rank_gains(ranks, rank_decay) * self._normalised_case_weights
        offsets = parameters - self.initial_parameters
        loss = float(self._l2_penalties @ offsets**2 - gains.sum())

        rank_gradients = -gains * (1 / rank_decay + 1 / ((ranks + 2) * np.log(ranks + 2)))
        total_gradients = sigmoids * (1 - sigmoids) * rank_gradients[:, None]
        total_gradients[:, 0] = -total_gradients.sum(axis=1)
        weight_gradient = (scores @ (factors * total_gradients)[:, :, None]).sum(axis=0)
        exponent_gradient = (total_gradients * totals * popularity).sum()
        gain_gradient = np.append(weight_gradient, exponent_gradient)
        return loss, 2 * self._l2_penalties * offsets - gain_gradient

    @cached_property
    def _centred_log_popularity(self) -> FloatArray:
        centred: FloatArray = self.batch.log_popularity - self.batch.log_popularity.mean()
        return centred

    @cached_property
    def _normalised_case_weights(self) -> FloatArray:
        dtype = self.batch.component_scores.dtype
        weights: FloatArray = (self.case_weights / self.case_weights.sum()).astype(dtype)
        return weights

    @cached_property
    def _l2_penalties(self) -> FloatArray:
        """Divided by the number of cases, so that the prior matters only on a small holdout."""
        case_count, component_count, _ = self.batch.component_scores.shape
        weight_penalties = np.full(component_count, self.config.weight_l2_penalty)
        exponent_penalty = self.config.exponent_l2_penalty
        penalties: FloatArray = np.append(weight_penalties, exponent_penalty) / case_count
        return penalties
