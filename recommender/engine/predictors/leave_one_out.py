"""The objective of kernel weight tuning: leave-one-out squared error, with its gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reviewsite.numeric.types import BoolArray, FloatArray


class ValidationMember(NamedTuple):
    kernels: FloatArray
    """Between the member's rated items. Shape (kernel_count, rating_count, rating_count)."""
    residuals: FloatArray
    """The member's ratings minus the items' means. Shape (rating_count,)."""


@dataclass(frozen=True)
class LeaveOneOutLoss:
    members: Sequence[ValidationMember]
    is_enabled: BoolArray
    """A disabled kernel has weight 0, whatever its log weight."""
    initial_log_weights: FloatArray
    l2_penalty: float

    def compute_loss_and_gradient(self, log_weights: FloatArray) -> tuple[float, FloatArray]:
        """Return L and dL/dθ for `log_weights` θ. The kernel weights are w = exp(θ).

        For one member with kernels K[k] and residuals y, the error of predicting each rating from
        all the others has a closed form. With d = diag(P):

            P = inv(sum_k w[k] * K[k] + I)
            a = P @ y                                  dual coefficients
            e = a / d                                  leave-one-out errors
            L = sum_members e @ e + `l2_penalty` * |θ - θ0|**2

        Since dP/dw[k] = -P @ K[k] @ P, with s = e / d:

            G           = P @ diag(s * e) @ P - outer(P @ s, a)
            d(e@e)/dw_k = 2 * sum(K[k] * G)
            dL/dθ[k]    = w[k] * sum_members d(e@e)/dw_k + 2 * `l2_penalty` * (θ[k] - θ0[k])
        """
        weights = np.exp(log_weights) * self.is_enabled
        squared_error = 0.0
        weight_gradient = np.zeros(len(weights))
        for member in self.members:
            noise = np.eye(len(member.residuals))
            precision = np.linalg.inv(np.tensordot(weights, member.kernels, 1) + noise)
            dual_coefficients = precision @ member.residuals
            errors = dual_coefficients / precision.diagonal()
            scaled_errors = errors / precision.diagonal()
            covariance_gradient = (precision * (scaled_errors * errors)) @ precision - np.outer(
                precision @ scaled_errors, dual_coefficients
            )
            squared_error += errors @ errors
            weight_gradient += 2 * np.tensordot(member.kernels, covariance_gradient, 2)
        offsets = log_weights - self.initial_log_weights
        loss = float(squared_error + self.l2_penalty * offsets @ offsets)
        return loss, weight_gradient * weights + 2 * self.l2_penalty * offsets
