"""The array and sparse matrix helpers, against dense NumPy equivalents."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from reviewsite.numeric import products, sparse
from reviewsite.numeric.arrays import lookup_values, safe_divide
from reviewsite.numeric.ridge import invert_regularised_gram

SIZE = 5

dense_matrices = arrays(float, (SIZE, SIZE), elements=st.sampled_from([0, 0, 0.5, 1, 3]))
index_arrays = arrays(int, st.integers(0, 8), elements=st.integers(0, SIZE - 1))


def test_lookup_gives_the_default_for_absent_keys():
    query_keys = np.array([9, 4, 3, 0, 2])
    values = lookup_values(np.array([2, 4]), np.array([0.2, 0.4]), query_keys, default=-1.0)
    assert values.tolist() == [-1, 0.4, -1, -1, 0.2]
    assert not lookup_values(np.zeros(0, int), np.zeros(0), query_keys).any()


def test_safe_divide_gives_the_default_for_a_zero_denominator():
    assert safe_divide(3, np.array([2, 0]), default=7).tolist() == [1.5, 7]


@given(dense_matrices, index_arrays, index_arrays)
def test_row_and_block_selection_match_dense_indexing(dense, rows, columns):
    matrix = csr_array(dense)
    sorted_columns = np.unique(columns)
    np.testing.assert_array_equal(sparse.take_rows(matrix, rows).toarray(), dense[rows])
    np.testing.assert_array_equal(
        sparse.take_dense_block(matrix, rows, sorted_columns), dense[rows][:, sorted_columns]
    )


@given(dense_matrices)
def test_filtering_and_padding_leave_the_input_unchanged(dense):
    matrix = csr_array(dense)
    filtered = sparse.filter_entries(matrix, matrix.data >= 1)
    padded = sparse.pad_matrix(matrix, SIZE + 1, SIZE + 2)
    np.testing.assert_array_equal(filtered.toarray(), dense * (dense >= 1))
    np.testing.assert_array_equal(padded.toarray(), np.pad(dense, [(0, 1), (0, 2)]))
    np.testing.assert_array_equal(matrix.toarray(), dense)


@given(dense_matrices, index_arrays, index_arrays)
def test_products_match_dense_products(dense, left_rows, right_rows):
    matrix = csr_array(dense)
    gram = dense @ dense.T
    np.testing.assert_allclose(
        products.multiply_rows(matrix, left_rows, right_rows), gram[left_rows][:, right_rows]
    )
    np.testing.assert_allclose(
        products.multiply_row_pairs(matrix, left_rows, matrix, left_rows[::-1]),
        gram[left_rows, left_rows[::-1]],
    )
    np.testing.assert_allclose(products.multiply_columns(matrix, matrix), dense.T @ dense)
    for row_count in (0, 1, SIZE):
        product = products.multiply_to_dense(csr_array(dense[:row_count]), matrix)
        np.testing.assert_allclose(product, dense[:row_count] @ dense)


@given(dense_matrices, st.sampled_from([3, 1000]))
def test_nearest_neighbours_have_the_highest_cosines(monkeypatch, dense, block_size):
    monkeypatch.setattr(products, "_MAX_BLOCK_ENTRIES", block_size)
    unit_rows = safe_divide(dense, np.linalg.norm(dense, axis=1, keepdims=True))
    cosines = unit_rows @ unit_rows.T
    np.fill_diagonal(cosines, 0)
    neighbours = np.sort(products.find_nearest_neighbours(csr_array(dense), k=2).toarray())
    assert neighbours[:, -2:] == pytest.approx(np.sort(cosines)[:, -2:])
    assert not neighbours[:, :-2].any()


@pytest.mark.parametrize(("penalty_exponent", "penalties"), [(0, [6, 6]), (1, [4, 8])])
def test_regularised_inverse_adds_the_scaled_penalty(penalty_exponent, penalties):
    gram = np.array([[1.0, 1.0], [1.0, 3.0]])
    inverse = invert_regularised_gram(gram, 6, penalty_exponent)
    assert inverse == pytest.approx(np.linalg.inv(gram + np.diag(penalties)))
