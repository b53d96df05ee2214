"""The default ranker and its components."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.dataset import ItemLabels
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.item_features import ItemFeatureEncoder, ItemFeatures
from recommender.engine.rankers.blend import cold_start
from recommender.engine.rankers.blend.association import AssociationRuleScorer
from recommender.engine.rankers.blend.candidates import AllItems, ItemSubset
from recommender.engine.rankers.blend.config import EASEConfig, FeedbackConfig, HybridConfig
from recommender.engine.rankers.blend.ease import EASEScorer
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.head_items import HeadItems
from recommender.engine.rankers.blend.popularity import TrendingScorer, compute_log_popularity
from recommender.engine.rankers.blend.ranker import HybridRanker
from recommender.engine.rankers.blend.validation import TuningHoldout
from tests.recommender.factories import (
    FIVE_STAR_SCALE,
    SEQUENCE_LENGTH,
    build_dataset,
    build_interactions,
    build_query,
    build_sequential_dataset,
    build_two_cluster_dataset,
    explain_item,
    recommend_items,
    recommend_top_item,
)

CONFIG = HybridConfig()
DATASET = build_sequential_dataset()
RANKER = HybridRanker.fit(DATASET)
ITEM_COUNT = len(DATASET.items)

rated_item_ids = st.integers(1, SEQUENCE_LENGTH)
member_ratings = st.dictionaries(rated_item_ids, st.sampled_from([1, 2, 3, 4, 5]), max_size=8)


def build_feedback(interactions):
    return FeedbackWeights(interactions, FIVE_STAR_SCALE, FeedbackConfig())


def test_top_item_continues_the_most_recent_sequence():
    assert recommend_top_item(RANKER, {20: 5, 21: 5, 5: 5, 6: 5}, is_dated=True) == 7
    assert recommend_top_item(RANKER, {5: 5, 6: 5, 20: 5, 21: 5}, is_dated=True) == 22


@given(member_ratings)
def test_removing_any_cited_rating_lowers_the_score(ratings):
    interactions = build_interactions([ratings], RANKER.items, is_dated=True)
    query = build_query(interactions)
    [candidate_mask] = query.candidate_mask
    candidate_indices = np.flatnonzero(candidate_mask)
    [scores] = RANKER.score(query)
    explanations = RANKER.explain(query, candidate_indices)
    for item_index, explanation in zip(candidate_indices, explanations, strict=True):
        if explanation.item_id is None:
            continue
        ablated = interactions.filter_ratings(interactions.stars.indices != explanation.item_id - 1)
        assert RANKER.score(build_query(ablated))[0, item_index] < scores[item_index]
        min_stars = 3 if explanation.type is ExplanationType.MILDLY_LIKED_ITEM else 4
        assert ratings[explanation.item_id] >= min_stars


@given(member_ratings, rated_item_ids, st.sampled_from([1, 2, 2.5]))
def test_dislike_raises_no_score(ratings, disliked_id, stars):
    ratings.pop(disliked_id, None)
    scores_before = recommend_items(RANKER, ratings, k=ITEM_COUNT)
    scores_after = recommend_items(RANKER, ratings | {disliked_id: stars}, k=ITEM_COUNT)
    assert all(score <= scores_before[item_id] + 1e-6 for item_id, score in scores_after.items())


@given(member_ratings, st.sets(st.integers(0, ITEM_COUNT - 1), min_size=1))
def test_each_scorers_weight_block_agrees_with_its_full_product(ratings, index_set):
    interactions = build_interactions([ratings], RANKER.items, is_dated=True)
    feedback = build_feedback(interactions)
    item_indices = np.array(sorted(index_set))
    subset = ItemSubset(interactions.stars.indices, item_indices)
    model = RANKER.weighted_sum
    scorers = [
        *model.ensemble.linear_scorers.values(),
        model.ensemble.negative_feedback,
        model.cold_start,
        replace(model.long_tail_content, head=HeadItems(np.zeros(0, int))),
    ]
    for scorer in scorers:
        expected = pytest.approx(AllItems().score(scorer, feedback)[0, item_indices], abs=1e-5)
        assert subset.score(scorer, feedback)[0] == expected
        assert subset.compute_contributions(scorer, feedback).sum(axis=0) == expected


@given(st.lists(member_ratings, min_size=2, max_size=4))
def test_cached_single_member_scores_equal_batch_scores(ratings_by_member):
    interactions = build_interactions(ratings_by_member, RANKER.items, is_dated=True)
    for row, expected in enumerate(RANKER.score(build_query(interactions))):
        [scores] = RANKER.score(build_query(interactions.take_rows(np.array([row]))))
        assert scores == pytest.approx(expected, abs=1e-5)


def test_caches_do_not_keep_a_replaced_model_alive():
    ranker = HybridRanker.fit(build_two_cluster_dataset())
    for item_id in recommend_items(ranker, {1: 5}):
        explain_item(ranker, {1: 5}, item_id)
    model = ranker.weighted_sum
    references = list(map(weakref.ref, [ranker, model, model.cold_start, model.ensemble.trending]))
    gc.disable()
    try:
        del ranker, model
        assert [reference() for reference in references] == [None] * len(references)
    finally:
        gc.enable()


def test_ease_equals_one_ridge_regression_per_item():
    config = HybridConfig(ease=EASEConfig(penalty_exponent=0, label_weight=0, activity_exponent=0))
    features = ItemFeatures(ItemFeatureEncoder.fit(DATASET, config.features), DATASET)
    [ease] = EASEScorer.fit_path(DATASET, features, [10.0], config)
    targets = DATASET.like_degrees.toarray()[:, :SEQUENCE_LENGTH].astype(float)
    inputs = targets * (targets >= 0.5)
    for item_index in range(SEQUENCE_LENGTH):
        other_inputs = np.delete(inputs, item_index, axis=1)
        gram = other_inputs.T @ other_inputs + 10 * np.eye(SEQUENCE_LENGTH - 1)
        coefficients = np.linalg.solve(gram, other_inputs.T @ targets[:, item_index])
        expected = np.insert(coefficients, item_index, 0)
        assert ease.weights[:, item_index] == pytest.approx(expected, abs=1e-5)


def test_cold_start_scores_are_the_same_without_cached_weights(monkeypatch):
    scorer = RANKER.weighted_sum.cold_start
    likes = build_feedback(build_interactions([{1: 5, 9: 4}], RANKER.items)).likes
    expected = scorer.score_all(likes)
    monkeypatch.setattr(cold_start, "_MAX_CACHED_ITEMS", 1)
    assert expected[0, SEQUENCE_LENGTH:].all()
    assert scorer.score_all(likes) == pytest.approx(expected, abs=1e-6)


def test_new_item_is_explained_by_an_attribute_shared_with_liked_items():
    ranker = HybridRanker.fit(build_two_cluster_dataset())
    assert list(recommend_items(ranker, {6: 5, 7: 5}, only_unreviewed=True)) == [10, 5]
    explanation = explain_item(ranker, {6: 5, 7: 5}, 10)
    assert explanation.item_id in (6, 7)
    assert explanation == Explanation(
        ExplanationType.SHARED_ATTRIBUTE, explanation.item_id, label_ids=(2,), other_item_count=1
    )


def test_association_rules_cover_items_outside_the_head():
    ratings_by_member = [{1: 5, 2: 5}] * 9 + [{3: 5, 4: 5}] * 4 + [{5: 5, 6: 5}] * 4
    ranker = HybridRanker.fit(build_dataset(ratings_by_member, 6), HybridConfig(max_head_items=2))
    assert ranker.weighted_sum.ensemble.ease.weights.shape == (2, 2)
    assert recommend_top_item(ranker, {5: 5}) == 6


def test_rule_support_counts_likes_equally_and_ignores_dislikes():
    ratings_by_member = (
        [{1: 5, 2: 5}] * 2 + [{1: 4, 3: 4}] * 3 + [{1: 5, 4: 2}] * 4 + [{5: 5, 6: 5}] * 9
    )
    likes = build_feedback(build_dataset(ratings_by_member, 6).interactions).likes
    weights = AssociationRuleScorer.fit(likes, CONFIG.association_rules).weights.toarray()
    assert weights[0, 2] / weights[0, 1] == pytest.approx((3 / 4**0.3) / (2 / 3**0.3))
    assert weights[0, 3] == 0


def test_shared_title_word_outweighs_an_equally_rare_label():
    ratings_by_member = [{item_id: 5} for item_id in range(1, 41)]
    dataset = build_dataset(ratings_by_member, 40, attributes=[(1, 1, 1), (2, 1, 1)])
    title_words = ItemLabels.from_titles(dataset.items, ["Alien", "", "Alien", *[""] * 37])
    ranker = HybridRanker.fit(replace(dataset, title_words=title_words))
    weights = ranker.weighted_sum.ensemble.content.weights
    assert weights[0, 2] > weights[0, 1] > 0


def test_very_active_member_adds_less_to_popularity():
    dataset = build_dataset([{1: 5, 2: 5}, {3: 5, 4: 5}, dict.fromkeys(range(5, 13), 5)], 12)
    log_popularity = compute_log_popularity(dataset, CONFIG.popularity)
    assert log_popularity[[0, 4]] == pytest.approx(np.log1p([2, 1]))


def test_trending_scores_are_highest_for_a_member_without_likes():
    likes = build_feedback(DATASET.interactions).likes
    scorer = TrendingScorer.fit(DATASET, likes, CONFIG.trending)
    interactions = build_interactions([{1: 1}, dict.fromkeys(range(1, 16), 5)], DATASET.items)
    without_likes, with_15_likes = scorer.score(
        build_feedback(interactions), np.arange(SEQUENCE_LENGTH)
    )
    assert without_likes.all()
    assert with_15_likes == pytest.approx(without_likes / 2)


def test_recency_weights_are_equal_within_a_date_and_zero_without_one():
    interactions = replace(
        build_interactions([{1: 5, 2: 5, 3: 5, 4: 5}], DATASET.items),
        days=np.array([0, np.nan, 0, 0]),
        last_active_days=np.zeros(1),
    )
    weights = build_feedback(interactions).compute_recency_weights(half_life=1)
    mean_decay = (1 + 0.5 + 0.25) / 3
    assert weights.data == pytest.approx([mean_decay, 0, mean_decay, mean_decay])


def test_holdout_case_excludes_its_target_and_all_later_ratings():
    holdout = TuningHoldout.sample(
        DATASET.interactions, DATASET.stars.data >= 4, max_cases=100, early_rating_weight=0.25
    )
    assert len(holdout) == 100
    for row, target_index in enumerate(holdout.target_indices):
        history = holdout.interactions.take_rows(np.array([row])).stars.indices
        predecessors = {(target_index - 1 - lag) % SEQUENCE_LENGTH for lag in range(len(history))}
        assert set(history) == predecessors
        assert DATASET.stars[holdout.interactions.member_ids[row] - 1, target_index] >= 4


def test_fold_in_scores_an_added_item_and_leaves_the_others_unchanged():
    item_ids = range(1, ITEM_COUNT + 2)
    attributes = [(item_id, item_id % 7 + 1, 1) for item_id in item_ids]
    catalogue = build_dataset(
        [dict.fromkeys(range(1, SEQUENCE_LENGTH + 1), 5)], len(item_ids), attributes=attributes
    )
    scores_before = recommend_items(RANKER, {5: 5}, k=ITEM_COUNT)
    extended = RANKER.fold_in_items(catalogue)
    scores_after = recommend_items(extended, {5: 5}, k=len(item_ids))
    # The added item 33 has the same attribute as item 5.
    assert next(iter(recommend_items(extended, {5: 5}, only_unreviewed=True))) == 33
    for item_id in scores_before.keys() & range(1, SEQUENCE_LENGTH + 1):
        assert scores_after[item_id] == scores_before[item_id]
