"""Lookups and arithmetic on dense arrays."""

from typing import Any

import numpy as np

from reviewsite.numeric.types import BoolArray, FloatArray, IntArray


def find_indices(sorted_keys: IntArray, query_keys: IntArray) -> tuple[IntArray, BoolArray]:
    """Return the index of each of `query_keys` in `sorted_keys`, and whether it is present.

    The index of an absent key is arbitrary, but within bounds unless `sorted_keys` is empty.
    """
    if not len(sorted_keys):
        return np.zeros(len(query_keys), np.int64), np.zeros(len(query_keys), bool)
    indices = np.minimum(sorted_keys.searchsorted(query_keys), len(sorted_keys) - 1)
    return indices, sorted_keys[indices] == query_keys


def lookup_values(
    sorted_keys: IntArray, values: FloatArray, query_keys: IntArray, default: float = 0.0
) -> FloatArray:
    """Return the row of `values` for each of `query_keys`, or `default` for an absent key.

    `values` has one row per element of `sorted_keys`.
    """
    indices, is_present = find_indices(sorted_keys, query_keys)
    results = np.full((len(query_keys), *values.shape[1:]), default)
    results[is_present] = values[indices[is_present]]
    return results


def safe_divide(numerator: Any, denominator: Any, default: float = 0.0) -> FloatArray:
    """Divide element-wise with broadcasting, giving `default` where `denominator` is zero."""
    shape = np.broadcast_shapes(np.shape(numerator), np.shape(denominator))
    quotient: FloatArray = np.divide(
        numerator, denominator, out=np.full(shape, float(default)), where=denominator != 0
    )
    return quotient
