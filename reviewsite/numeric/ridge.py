"""The matrix inverse in the closed-form solution of ridge regression."""

import numpy as np
lazy from scipy.linalg import inv

from reviewsite.numeric.types import FloatArray


def invert_regularised_gram(
    gram: FloatArray, l2_penalty: float, penalty_exponent: float = 0.0
) -> FloatArray:
    """Return the inverse of `gram` plus a diagonal penalty, in float32.

    `gram` is symmetric and positive semi-definite. With d = diag(gram) + 1, the penalty on
    column j is `l2_penalty` * (d[j] / mean(d)) ** `penalty_exponent`. The default exponent gives
    ordinary ridge regression, and a positive one penalises frequent columns more.
    """
    if not len(gram):
        return gram
    diagonal = gram.diagonal() + 1
    regularised = gram.astype(np.float32)
    regularised[np.diag_indices(len(gram))] += (
        l2_penalty * (diagonal / diagonal.mean()) ** penalty_exponent
    )
    # The transpose is in Fortran order, so LAPACK can invert it in place.
    inverse = inv(regularised.T, overwrite_a=True, assume_a="pos")
    return np.ascontiguousarray(inverse.T)
