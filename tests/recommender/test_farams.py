"""FARAMS and its comparison cases, against hand arithmetic."""

import pytest

from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.registry import RANKER_SPECS
from tests.recommender.factories import build_dataset, explain_item, recommend_items

# The rule 1 -> 3 has confidence 2/3, and 2 -> 3 has confidence 1.
RATINGS = [{1: 5, 2: 5, 3: 5}, {1: 5, 3: 5}, {1: 5}, {4: 5}, {4: 5}]
CATEGORIES = [(1, 1, 1), (3, 2, 1), (5, 2, 1), (4, 3, 1)]


def fit_ranker(ratings_by_member, item_count, categories=(), name="farams", options=""):
    dataset = build_dataset(ratings_by_member, item_count, categories)
    return RANKER_SPECS[name].with_options(options).fit(dataset)


def test_score_is_the_weighted_sum_of_fired_rule_confidences():
    scores = recommend_items(fit_ranker(RATINGS, 4), {1: 5, 2: 4})
    assert scores == pytest.approx({3: 0.9 * (2 / 3 + 1)})


def test_rule_fires_only_when_its_body_is_liked():
    assert recommend_items(fit_ranker(RATINGS, 4), {1: 3}) == {}


def test_explanation_cites_the_strongest_rule():
    explanation = explain_item(fit_ranker(RATINGS, 4), {1: 5, 2: 4}, 3)
    assert explanation == Explanation(ExplanationType.LIKED_ITEM, item_id=2)


def test_category_rules_backfill_a_short_list():
    ranker = fit_ranker(RATINGS, 5, CATEGORIES)
    assert recommend_items(ranker, {1: 4}, k=3)[5] == pytest.approx(0.1 * 2 / 3 * 0.75)
    expected = Explanation(ExplanationType.LIKED_CATEGORY, label_ids=(1,))
    assert explain_item(ranker, {1: 4}, 5) == expected


def test_category_rules_do_not_affect_a_full_list():
    scores = recommend_items(fit_ranker(RATINGS, 5, CATEGORIES), {1: 4}, k=2)
    assert scores == pytest.approx({3: 0.9 * 2 / 3, 2: 0.9 / 3})


def test_category_rules_join_only_categories_of_equal_depth():
    ranker = fit_ranker(RATINGS, 5, categories=[(1, 1, 1), (3, 2, 2), (5, 2, 2)])
    assert 5 not in recommend_items(ranker, {1: 5})


def test_multi_item_body_fires_only_when_all_its_items_are_liked():
    # {1, 2} -> 3 has confidence 1. Each of 1 -> 3 and 2 -> 3 has confidence 2/3.
    ratings_by_member = [{1: 5, 2: 5, 3: 5}] * 2 + [{1: 5}, {2: 5}, {4: 5}]
    ranker = fit_ranker(ratings_by_member, 4, options="longest_body=2")
    assert recommend_items(ranker, {1: 5})[3] == pytest.approx(0.9 * 2 / 3)
    assert recommend_items(ranker, {1: 5, 2: 5})[3] == pytest.approx(0.9 * (2 / 3 + 2 / 3 + 1))


def test_minimum_confidence_drops_the_weaker_rule():
    ranker = fit_ranker(RATINGS, 4, options="least_confidence=0.9")
    assert recommend_items(ranker, {1: 5, 2: 5}) == pytest.approx({3: 0.9})


def test_score_option_multiplies_its_measures():
    ranker = fit_ranker(RATINGS, 4, options="score=support,confidence")
    assert recommend_items(ranker, {1: 5})[3] == pytest.approx(0.9 * 2 / 5 * 2 / 3)


def test_dislike_rules_are_mined_only_with_the_option():
    ratings_by_member = [{1: 1, 2: 5}] * 2 + [{1: 5, 3: 5}] * 2
    assert recommend_items(fit_ranker(ratings_by_member, 3), {1: 1}) == {}
    ranker = fit_ranker(ratings_by_member, 3, options="dislikes=yes")
    assert list(recommend_items(ranker, {1: 1})) == [2]


def test_crisp_rules_give_four_stars_the_same_degree_as_five():
    ratings_by_member = [{1: 5, 2: 4}, {3: 5}]
    fuzzy = fit_ranker(ratings_by_member, 3)
    crisp = fit_ranker(ratings_by_member, 3, name="ar")
    assert recommend_items(fuzzy, {1: 5}) == pytest.approx({2: 0.9 * 0.5})
    assert recommend_items(crisp, {1: 5}) == pytest.approx({2: 0.9})


def test_mar_counts_a_rating_above_the_members_mean_as_a_like():
    ranker = fit_ranker([{1: 3, 2: 3, 3: 1}, {3: 5, 4: 4}], 4, name="mar")
    assert list(recommend_items(ranker, {1: 2, 4: 1})) == [2]


def test_asarm_counts_only_members_who_rated_the_head():
    # Four members like item 1. Two of them rated item 2, and one of those likes it.
    ranker = fit_ranker([{1: 5, 2: 5}, {1: 5, 2: 1}, {1: 5}, {1: 5}], 2, name="asarm")
    assert recommend_items(ranker, {1: 5}) == pytest.approx({2: 0.9 * 1 / 4 * 1 / 2})
