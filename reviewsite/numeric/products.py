"""Sparse matrix products in bounded memory, and top-k selection from their results.

Large products are computed a block of rows at a time, so that no item-by-item matrix is ever
held in full.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from reviewsite.numeric.sparse import (
    filter_entries,
    gather_row_entries,
    get_row_indices,
    normalise_rows,
    take_dense_block,
)
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray

_MAX_BLOCK_ENTRIES = 2_000_000
_PAIR_BATCH_SIZE = 2000
_MAX_BINCOUNT_TERMS = 20_000
_MAX_DENSE_ENTRIES = 30_000_000
_MIN_TERMS_FOR_DENSE = 100_000
_SPARSE_TERM_COST = 400
"""The time of one multiply-add in a sparse product, as a multiple of one in BLAS."""


def split_row_blocks(left: CSRArray, right: CSRArray) -> Iterator[slice]:
    """Split the rows of `left` into slices whose products with `right` have a bounded size."""
    terms_per_entry = np.diff(right.indptr)[left.indices]
    terms_per_row = np.bincount(get_row_indices(left), terms_per_entry, left.shape[0])
    cumulative_entries = np.cumsum(np.minimum(terms_per_row, right.shape[1]))
    starts = np.flatnonzero(np.diff(cumulative_entries // _MAX_BLOCK_ENTRIES)) + 1
    return (slice(start, stop) for start, stop in pairwise([0, *starts.tolist(), left.shape[0]]))


def mark_top_k_per_group(sorted_groups: IntArray, scores: FloatArray, k: int) -> BoolArray:
    """Return a mask of the `k` highest `scores` within each run of `sorted_groups`."""
    boundaries = np.flatnonzero(np.diff(sorted_groups, prepend=-1, append=-1))
    mask = np.ones(len(sorted_groups), bool)
    for start, stop in pairwise(boundaries.tolist()):
        if stop - start > k:
            mask[start + np.argpartition(scores[start:stop], -k)[:-k]] = False
    return mask


def keep_top_k_per_row(matrix: CSRArray, k: int) -> CSRArray:
    return filter_entries(matrix, mark_top_k_per_group(get_row_indices(matrix), matrix.data, k))


def find_nearest_neighbours(vectors: CSRArray, k: int) -> CSRArray:
    """Return the cosine similarities (6.3) of each row of `vectors` to its `k` nearest other rows.

    The result has shape (row_count, row_count).
    """
    unit_vectors = normalise_rows(vectors)
    transposed = csr_array(unit_vectors.T)
    blocks = []
    for rows in split_row_blocks(unit_vectors, transposed):
        similarities = unit_vectors[rows] @ transposed
        is_off_diagonal = similarities.indices != get_row_indices(similarities) + rows.start
        blocks.append(keep_top_k_per_row(filter_entries(similarities, is_off_diagonal), k))
    return csr_array(vstack(blocks, format="csr"))


def multiply_row_pairs(
    left: CSRArray, left_rows: IntArray, right: CSRArray, right_rows: IntArray
) -> FloatArray:
    """Return the dot product of `left[left_rows[n]]` and `right[right_rows[n]]`, for each n."""
    products = np.zeros(len(left_rows))
    for start in range(0, len(left_rows), _PAIR_BATCH_SIZE):
        batch = slice(start, start + _PAIR_BATCH_SIZE)
        products[batch] = (left[left_rows[batch]] * right[right_rows[batch]]).sum(axis=1)
    return products


def multiply_to_dense(left: CSRArray, right: CSRArray) -> FloatArray:
    """Return `left @ right` as a dense array.

    A single row with few terms is summed by `np.bincount`, because SciPy would take longer to
    construct its sparse result than to compute it.
    """
    terms_per_entry = right.indptr[left.indices + 1] - right.indptr[left.indices]
    if left.shape[0] > 1 or terms_per_entry.sum() > _MAX_BINCOUNT_TERMS:
        product: FloatArray = (left @ right).toarray()
        return product
    is_nonzero = left.data != 0
    entry_indices, indptr = gather_row_entries(right, left.indices[is_nonzero])
    terms = right.data[entry_indices] * left.data[is_nonzero].repeat(np.diff(indptr))
    sums = np.bincount(right.indices[entry_indices], terms, right.shape[1])
    return sums.astype(np.float32)[None][: left.shape[0]]  # `left` may have no rows


def multiply_rows(matrix: CSRArray, left_rows: IntArray, right_rows: IntArray) -> FloatArray:
    """Return `matrix[left_rows] @ matrix[right_rows].T` as a dense array, for a few rows."""
    entry_indices, _ = gather_row_entries(matrix, right_rows)
    columns = np.unique(matrix.indices[entry_indices])
    left = take_dense_block(matrix, left_rows, columns)
    right = take_dense_block(matrix, right_rows, columns)
    products: FloatArray = left @ right.T
    return products


def is_dense_product_faster(left: CSRArray, right: CSRArray) -> bool:
    """Return whether `left.T @ right` is faster with dense BLAS, and fits in bounded memory."""
    row_count, left_width = left.shape
    right_width = right.shape[1]
    largest_array = max(row_count * left_width, row_count * right_width, left_width * right_width)
    sparse_terms = np.diff(left.indptr).astype(float) @ np.diff(right.indptr)
    return bool(
        largest_array <= _MAX_DENSE_ENTRIES
        and sparse_terms >= _MIN_TERMS_FOR_DENSE
        and sparse_terms * _SPARSE_TERM_COST >= row_count * left_width * right_width
    )


def multiply_columns(left: CSRArray, right: CSRArray) -> FloatArray:
    """Return `left.T @ right` as a dense array. If `right is left`, BLAS computes one triangle."""
    if not is_dense_product_faster(left, right):
        return multiply_to_dense(csr_array(left.T), right)
    dense_left = left.astype(np.float32).toarray()
    dense_right = dense_left if right is left else right.astype(np.float32).toarray()
    products: FloatArray = dense_left.T @ dense_right
    return products
