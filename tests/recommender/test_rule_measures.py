"""The thesis's worked examples (2.3.3, 3.3.1), and the miner against a brute-force one."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from recommender.engine.rules import mining
from recommender.engine.rules.measures import ColumnMoments
from recommender.engine.rules.mining import mine_rules
from reviewsite.numeric import products
from reviewsite.numeric.sparse import replace_data
from tests.recommender.factories import FIVE_STAR_SCALE, build_dataset

TABLE_2_3 = [{1: 1, 2: 4, 5: 2}, {4: 5}, {1: 5, 2: 2, 3: 1, 5: 5}, {1: 5, 2: 1}]

degree_matrices = arrays(
    float, st.tuples(st.integers(1, 8), st.integers(1, 7)), elements=st.sampled_from([0, 0.5, 1])
)


def build_column(*degrees):
    return csr_array(np.array(degrees, float)[:, None])


def build_table_2_3_rule_degrees():
    """Return the body and head degrees of the rule <i1, Like> -> <i2, Dislike>."""
    stars = build_dataset(TABLE_2_3, 5).stars
    memberships = FIVE_STAR_SCALE.to_memberships(stars.data)
    body = replace_data(stars, memberships.like)[:, [0]]
    head = replace_data(stars, memberships.dislike)[:, [1]]
    return body, head


def test_four_of_five_stars_has_the_memberships_of_table_3_3():
    memberships = FIVE_STAR_SCALE.to_memberships(np.array(4.0))
    assert tuple(memberships) == pytest.approx((0.5, 0.33, 0.17), abs=0.005)


@given(st.floats(1, 5))
def test_memberships_sum_to_one(stars):
    assert sum(FIVE_STAR_SCALE.to_memberships(np.array(stars))) == pytest.approx(1)


def test_like_threshold_is_four_stars():
    assert FIVE_STAR_SCALE.is_liked(np.array([3.9, 4.0])).tolist() == [False, True]


def test_cells_of_table_2_5_give_examples_2_2_to_2_4():
    body = build_column(0, 0, 1, 1)
    head = build_column(0.14, 0, 0.53, 1)
    rules = mine_rules(body, head)
    assert ColumnMoments.from_degrees(body).support == pytest.approx([0.5])
    assert ColumnMoments.from_degrees(head).support == pytest.approx([0.4175])
    assert rules.support == pytest.approx([0.3825])
    assert rules.confidence == pytest.approx([0.765])
    assert rules.correlation == pytest.approx([0.895], abs=0.0005)


def test_ratings_of_table_2_3_give_the_same_rule_with_triangular_memberships():
    body, head = build_table_2_3_rule_degrees()
    rules = mine_rules(body, head)
    assert ColumnMoments.from_degrees(body).support == pytest.approx([0.5], abs=0.00005)
    assert ColumnMoments.from_degrees(head).support == pytest.approx([0.4167], abs=0.00005)
    assert rules.support == pytest.approx([0.375], abs=0.00005)
    assert rules.confidence == pytest.approx([0.75])
    assert rules.correlation == pytest.approx([0.873], abs=0.0005)


def test_support_count_of_example_3_2():
    rules = mine_rules(*build_table_2_3_rule_degrees())
    assert rules.support * len(TABLE_2_3) == pytest.approx([1.5])


@given(degree_matrices, st.integers(1, 4), st.sampled_from([3, 1000]), st.sampled_from([0, 0.26]))
@pytest.mark.parametrize("is_dense", [False, True])
def test_blocked_mining_finds_the_best_supported_correlated_rules(
    monkeypatch, is_dense, degrees, max_rules, block_size, min_support
):
    monkeypatch.setattr(products, "_MAX_BLOCK_ENTRIES", block_size)
    monkeypatch.setattr(mining, "_MAX_COUNTS_PER_BLOCK", block_size)
    monkeypatch.setattr(products, "_MIN_TERMS_FOR_DENSE", 0 if is_dense else 1e9)
    rules = mine_rules(csr_array(degrees), max_rules_per_head=max_rules, min_support=min_support)
    for head_index, head in enumerate(degrees.T):
        expected_supports = [
            support
            for body_index, body in enumerate(degrees.T)
            if body_index != head_index
            and (support := (body * head).mean()) >= min_support
            and support - body.mean() * head.mean() > 1e-9
        ]
        head_rules = rules.take_rules(rules.find_head_rows(head_index))
        assert sorted(head_rules.support) == pytest.approx(sorted(expected_supports)[-max_rules:])
        for body_index, correlation in zip(head_rules.bodies, head_rules.correlation, strict=True):
            assert correlation == pytest.approx(np.corrcoef(degrees[:, body_index], head)[0, 1])
