"""CLARE, against the thesis's example, hand arithmetic and an exhaustive search."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from recommender.engine.dataset import average_stars_by_label
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.rankers.clare import ClareConfig, ClareRanker, compute_attribute_ratings
from recommender.engine.rules.frequent_itemsets import find_maximal_frequent_itemsets
from recommender.engine.rules.measures import ColumnMoments, RuleMeasure, measure_rules
from tests.recommender.factories import (
    FIVE_STAR_SCALE,
    build_dataset,
    build_mention,
    explain_item,
    recommend_items,
)

MEMBER_COUNT = 6
LABEL_COUNT = 5
MAX_ITEMSET_SIZE = 3


def fit_two_attribute_ranker(config=None):
    """The cold item 5 has the director (label 1) of item 2, and the keyword (label 3) of item 3."""
    ratings_by_member = [{1: 5, 2: 5, 3: 5}, {1: 5, 2: 5, 3: 3}, {4: 5}, {4: 5, 2: 5}]
    attributes = [(2, 1, 1), (5, 1, 1), (4, 2, 1), (3, 3, 2), (5, 3, 2), (4, 4, 2), (6, 5, 2)]
    return ClareRanker.fit(build_dataset(ratings_by_member, 6, attributes=attributes), config)


def test_figure_4_2_gives_a_rule_from_an_item_to_an_attribute():
    ratings_by_member = [{1: 5}, {2: 5, 3: 5}, {2: 5, 3: 5}]
    dataset = build_dataset(ratings_by_member, 3, attributes=[(1, 1, 1), (2, 1, 1)])
    attribute_stars = average_stars_by_label(dataset.stars, dataset.attributes.matrix)
    item_degrees = csr_array(FIVE_STAR_SCALE.to_like_degrees(dataset.stars.toarray()))
    attribute_degrees = csr_array(FIVE_STAR_SCALE.to_like_degrees(attribute_stars.toarray()))
    rules = measure_rules(
        bodies=np.array([2]),
        heads=np.array([0]),
        support=(item_degrees.T @ attribute_degrees).toarray()[2] / 3,
        body_moments=ColumnMoments.from_degrees(item_degrees),
        head_moments=ColumnMoments.from_degrees(attribute_degrees),
    )
    assert rules.support == pytest.approx([2 / 3])
    assert rules.confidence == pytest.approx([1])


def test_attribute_rating_is_the_members_mean_over_its_items():
    dataset = build_dataset([{1: 5, 2: 2, 3: 1}], 3, attributes=[(1, 1, 1), (2, 1, 1), (3, 2, 1)])
    means = average_stars_by_label(dataset.stars, dataset.attributes.matrix)
    assert means.toarray().tolist() == [[3.5, 1]]


def test_rule_head_can_be_a_set_of_two_attributes():
    # Supports: director 3/4 >= 1/2, keyword 3/8 >= 1/3, both (1 + 1/2) / 4 >= 1/6.
    mined = fit_two_attribute_ranker().attribute_rules
    [row] = np.flatnonzero((mined.rules.bodies == 0) & (mined.rules.heads == 4))
    assert mined.itemsets[row].tolist() == [1, 3, 0]
    assert mined.rules.support[row] == pytest.approx(1.5 / 4)
    assert mined.rules.confidence[row] == pytest.approx(0.75)


def test_cold_item_scores_the_harmonic_mean_of_its_itemsets_rule():
    correlation = np.corrcoef([1, 1, 0, 0], [1, 0.5, 0, 0])[0, 1]
    harmonic_mean = 2 / (1 / 0.75 + 1 / correlation)
    ranker = fit_two_attribute_ranker()
    assert recommend_items(ranker, {1: 5}, only_unreviewed=True) == pytest.approx(
        {5: harmonic_mean}
    )
    expected = Explanation(ExplanationType.ATTRIBUTE_RULE, item_id=1, label_ids=(1, 3))
    assert explain_item(ranker, {1: 5}, 5) == expected


def test_with_score_equals_refitting_for_cold_items():
    measures = (RuleMeasure.SUPPORT,)
    reweighted = fit_two_attribute_ranker().with_score(measures)
    refitted = fit_two_attribute_ranker(ClareConfig(score=measures))
    assert reweighted.config == refitted.config
    for ranker in (reweighted, refitted):
        assert recommend_items(ranker, {1: 5}, only_unreviewed=True) == pytest.approx({5: 1.5 / 4})


def test_item_without_attribute_rules_falls_back_to_category_rules():
    ratings_by_member = [{1: 5, 2: 5}, {1: 5, 2: 5}, {3: 5}]
    categories = [(2, 1, 1), (4, 1, 1), (3, 2, 1)]
    ranker = ClareRanker.fit(build_dataset(ratings_by_member, 4, categories))
    assert list(recommend_items(ranker, {1: 5}, only_unreviewed=True)) == [4]
    expected = Explanation(ExplanationType.CATEGORY_RULE, item_id=1, label_ids=(1,))
    assert explain_item(ranker, {1: 5}, 4) == expected


@given(
    arrays(float, (MEMBER_COUNT, LABEL_COUNT), elements=st.sampled_from([0, 0.5, 1])),
    arrays(float, LABEL_COUNT, elements=st.sampled_from([0.11, 0.31, 0.51])),
)
def test_maximal_frequent_itemsets_match_an_exhaustive_search(degrees, thresholds):
    def list_subsets(labels):
        return [
            subset
            for size in range(1, MAX_ITEMSET_SIZE + 1)
            for subset in combinations(labels, size)
        ]

    def is_frequent(itemset):
        return degrees[:, itemset].prod(axis=1).mean() >= thresholds[list(itemset)].prod()

    frequent = [
        itemset
        for itemset in list_subsets(range(LABEL_COUNT))
        if all(map(is_frequent, list_subsets(itemset)))
    ]
    expected = {
        itemset for itemset in frequent if not any(set(itemset) < set(other) for other in frequent)
    }
    actual = find_maximal_frequent_itemsets(degrees, thresholds, MEMBER_COUNT, MAX_ITEMSET_SIZE)
    assert set(actual) == expected


def test_opinion_of_a_named_attribute_replaces_the_reviews_stars():
    # Both films have director 1. The two-star review of the first praises the director.
    dataset = build_dataset(
        [{1: 2, 2: 4}],
        item_count=2,
        attributes=[(1, 1, 1), (2, 1, 1), (1, 2, 1)],
        mentions=[build_mention(1, 1, 0, phrase_index=0, polarity=1, attribute_id=1)],
    )
    assert compute_attribute_ratings(dataset, use_opinions=False).toarray().tolist() == [[3, 2]]
    assert compute_attribute_ratings(dataset, use_opinions=True).toarray().tolist() == [[4.5, 2]]
