import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sklearn_metrics

from recommender.evaluation import metrics
from recommender.evaluation.metrics import RankedLists

ITEM_IDS = range(12)

ratings = st.floats(0.5, 5)
item_lists = st.lists(st.sampled_from(ITEM_IDS), unique=True, min_size=1, max_size=5)
item_gains = st.dictionaries(st.sampled_from(ITEM_IDS), st.floats(0.75, 1), min_size=1)


def build_lists(members, k):
    """`members` has, for each member, their ranked item ids and the gains of the relevant items."""
    return RankedLists.from_item_ids(
        [ids for ids, _ in members], [gains for _, gains in members], k
    )


@given(st.lists(st.tuples(ratings, ratings), min_size=1))
def test_errors_match_scikit_learn(pairs):
    predictions, targets = np.array(pairs).T
    for compute_metric, compute_expected in (
        (metrics.compute_mae, sklearn_metrics.mean_absolute_error),
        (metrics.compute_mse, sklearn_metrics.mean_squared_error),
        (metrics.compute_rmse, sklearn_metrics.root_mean_squared_error),
    ):
        expected = compute_expected(targets, predictions)
        assert compute_metric(predictions, targets).value == pytest.approx(expected)


def test_per_member_errors_weight_members_equally_and_ignore_abstentions():
    predictions = np.array([1, 2, 5, np.nan, np.nan])
    targets = np.array([2.0, 5, 5, 1, 1])
    member_ids = np.array([7, 7, 3, 3, 9])
    assert metrics.compute_mae(predictions, targets).value == pytest.approx(4 / 3)
    assert metrics.compute_mae(predictions, targets, member_ids).value == (2 + 0) / 2
    assert metrics.compute_mse(predictions, targets, member_ids).value == (5 + 0) / 2
    assert metrics.compute_coverage(predictions).value == 3 / 5


@pytest.mark.filterwarnings("error")
def test_metric_with_no_test_cases_is_nan():
    assert np.isnan(metrics.compute_mae(np.full(2, np.nan), np.ones(2), np.arange(2)).value)
    assert np.isnan(build_lists([], k=10).compute_ndcg().value)
    empty_list = build_lists([([], {1: 1.0})], k=10)
    assert np.isnan(empty_list.compute_precision().value)
    assert empty_list.compute_recall().value == 0
    assert empty_list.compute_f1().value == 0
    assert empty_list.compute_coverage().value == 0


@given(st.lists(st.tuples(item_lists, item_gains), min_size=1, max_size=6))
def test_precision_recall_and_f1_match_scikit_learn(members):
    is_recommended = [[item_id in ids[:4] for item_id in ITEM_IDS] for ids, _ in members]
    is_relevant = [[item_id in gains for item_id in ITEM_IDS] for _, gains in members]
    precision, recall, f1, _ = sklearn_metrics.precision_recall_fscore_support(
        is_relevant, is_recommended, average="micro"
    )
    lists = build_lists(members, k=4)
    assert lists.compute_precision().value == pytest.approx(precision)
    assert lists.compute_recall().value == pytest.approx(recall)
    assert lists.compute_f1().value == pytest.approx(f1)


@given(st.lists(st.tuples(st.permutations(ITEM_IDS), item_gains), min_size=1, max_size=6))
def test_ndcg_matches_scikit_learn(members):
    scores = [[-ids.index(item_id) for item_id in ITEM_IDS] for ids, _ in members]
    true_gains = [[gains.get(item_id, 0) for item_id in ITEM_IDS] for _, gains in members]
    expected = sklearn_metrics.ndcg_score(true_gains, scores, k=5)
    assert build_lists(members, k=5).compute_ndcg().value == pytest.approx(expected)


def test_rank_score_halves_at_rank_ten_and_is_micro_averaged():
    hit_at_ten = (list(range(10)), {9: 1.0})
    hit_at_two = ([5, 1], {1: 0.75, 2: 1.0})
    assert build_lists([hit_at_ten], k=10).compute_rank_score().value == pytest.approx(50)
    decay = 2 ** (-1 / 9)
    lists = build_lists([hit_at_ten, hit_at_two], k=10)
    expected = 100 * (0.5 + 0.75 * decay) / (1 + 1 + 0.75 * decay)
    assert lists.compute_rank_score().value == pytest.approx(expected)
    assert lists.compute_coverage().value == pytest.approx(12 / 20)
