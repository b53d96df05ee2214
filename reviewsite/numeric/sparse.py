"""Constructing, slicing and scaling CSR matrices.

An "entry" is a stored element of a matrix, and an "entry index" is an index into its `data`.
Explicit zeros are entries, and are preserved, so that arrays aligned with `data` stay aligned.
"""

from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray


def build_csr(
    values: FloatArray, rows: IntArray, columns: IntArray, shape: tuple[int, int]
) -> CSRArray:
    """Build a float32 matrix from coordinates. Values with equal coordinates are summed."""
    coordinates = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((values.astype(np.float32), coordinates), shape=shape)


def replace_data(matrix: CSRArray, data: NDArray[Any]) -> CSRArray:
    """Return a matrix that shares the sparsity structure of `matrix` and holds `data`."""
    result = copy(matrix)  # ten times faster than the constructor, which validates its arguments
    result.data = data
    return result


def to_indicator(matrix: CSRArray) -> CSRArray:
    """Return a matrix with 1 for every entry of `matrix`, including its explicit zeros."""
    return replace_data(matrix, np.ones(matrix.nnz, np.float32))


def pad_matrix(matrix: CSRArray, row_count: int, column_count: int) -> CSRArray:
    """Append empty rows and columns, to give the shape (`row_count`, `column_count`)."""
    indptr = np.pad(matrix.indptr, (0, row_count - matrix.shape[0]), "edge")
    return csr_array((matrix.data, matrix.indices, indptr), shape=(row_count, column_count))


def get_row_indices(matrix: CSRArray) -> IntArray:
    """Return the row index of each entry: the counterpart of `matrix.indices`."""
    return np.arange(matrix.shape[0]).repeat(matrix.indptr[1:] - matrix.indptr[:-1])


def get_row_slice(matrix: CSRArray, row: int) -> slice:
    """Return the slice of `matrix.data` and `matrix.indices` that holds `row`."""
    return slice(matrix.indptr[row], matrix.indptr[row + 1])


def gather_row_entries(matrix: CSRArray, rows: IntArray) -> tuple[IntArray, IntArray]:
    """Return the entry indices of `rows`, concatenated, and the `indptr` that delimits them."""
    row_lengths = matrix.indptr[rows + 1] - matrix.indptr[rows]
    indptr = np.concatenate([[0], np.cumsum(row_lengths)]).astype(matrix.indptr.dtype)
    offsets = np.repeat(matrix.indptr[rows] - indptr[:-1], row_lengths)
    return offsets + np.arange(indptr[-1]), indptr


def filter_entries(matrix: CSRArray, mask: BoolArray) -> CSRArray:
    """Return a matrix of the same shape, with only the entries for which `mask` is true."""
    entry_indices = np.flatnonzero(mask)
    result = replace_data(matrix, matrix.data[entry_indices])
    result.indices = matrix.indices[entry_indices]
    result.indptr = entry_indices.searchsorted(matrix.indptr).astype(matrix.indptr.dtype)
    return result


def take_rows(matrix: CSRArray, rows: IntArray) -> CSRArray:
    """Return `matrix[rows]`, with its entries in the order that `gather_row_entries` gives."""
    entry_indices, indptr = gather_row_entries(matrix, rows)
    return csr_array(
        (matrix.data[entry_indices], matrix.indices[entry_indices], indptr),
        shape=(len(rows), matrix.shape[1]),
    )


def take_columns(matrix: CSRArray, columns: IntArray) -> CSRArray:
    return matrix[:, columns]


def take_dense_block(matrix: CSRArray, rows: IntArray, sorted_columns: IntArray) -> FloatArray:
    """Return `matrix[rows][:, sorted_columns]` as a dense array. It is meant for a few rows."""
    entry_indices, indptr = gather_row_entries(matrix, rows)
    block_columns, is_in_block = find_indices(sorted_columns, matrix.indices[entry_indices])
    selected = np.flatnonzero(is_in_block)
    block_rows = indptr.searchsorted(selected, "right") - 1
    block = np.zeros((len(rows), len(sorted_columns)))
    block[block_rows, block_columns[selected]] = matrix.data[entry_indices[selected]]
    return block


def sum_rows(matrix: CSRArray) -> FloatArray:
    """Return the sum of each row, accumulated in float64."""
    return np.bincount(get_row_indices(matrix), matrix.data, matrix.shape[0]).astype(float)


def scale_rows(matrix: CSRArray, factors: FloatArray) -> CSRArray:
    """Return `diag(factors) @ matrix`, as float32."""
    scaled = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return replace_data(matrix, scaled.astype(np.float32))


def normalise_rows(matrix: CSRArray, shrinkage: float = 1e-12) -> CSRArray:
    """Divide each row x by sqrt(x @ x + `shrinkage`).

    The default gives unit L2 norms. A larger `shrinkage` leaves rows with a small norm shorter.
    """
    squared_norms = replace_data(matrix, matrix.data**2).sum(axis=1)
    return scale_rows(matrix, (squared_norms + shrinkage) ** -0.5)
