from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.evaluation import splits
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.rating_scales import FOUR_POINT, THREE_POINT

rngs = st.integers(0, 99).map(np.random.default_rng)
id_and_flag_rows = st.lists(st.tuples(st.integers(1, 6), st.booleans()), max_size=40)


def to_columns(rows):
    return np.array([pk for pk, _ in rows], int), np.array([flag for _, flag in rows], bool)


@given(st.integers(0, 50), st.integers(2, 10), rngs)
def test_fold_sizes_differ_by_at_most_one(row_count, fold_count, rng):
    sizes = np.bincount(splits.assign_folds(row_count, fold_count, rng), minlength=fold_count)
    assert (len(sizes), sizes.sum()) == (fold_count, row_count)
    assert np.ptp(sizes) <= 1


@given(id_and_flag_rows, rngs)
def test_all_but_one_hides_one_rating_of_each_member_who_has_two(rows, rng):
    member_ids, is_rated = to_columns(rows)
    is_hidden = splits.select_one_per_member(member_ids, is_rated, rng)
    assert is_rated[is_hidden].all()
    expected = [pk for pk, count in Counter(member_ids[is_rated]).items() if count > 1]
    assert sorted(member_ids[is_hidden]) == sorted(expected)


def test_all_but_one_chooses_uniformly():
    member_ids = np.ones(4, int)
    rng = np.random.default_rng(0)
    masks = [splits.select_one_per_member(member_ids, np.ones(4, bool), rng) for _ in range(400)]
    assert (abs(np.sum(masks, axis=0) - 100) < 35).all()


@given(id_and_flag_rows, st.floats(0, 1), rngs)
def test_cold_items_have_a_like_and_lose_every_review(rows, fraction, rng):
    item_ids, is_liked = to_columns(rows)
    is_hidden = splits.select_cold_items(item_ids, is_liked, fraction, rng)
    cold_ids = set(item_ids[is_hidden])
    liked_ids = set(item_ids[is_liked])
    assert cold_ids <= liked_ids - set(item_ids[~is_hidden])
    assert len(cold_ids) == round(fraction * len(liked_ids))


@given(id_and_flag_rows, rngs)
def test_training_reviews_precede_the_held_out_last_like(rows, rng):
    member_ids, is_liked = to_columns(rows)
    days = rng.permutation(len(rows)).astype(float)
    last_likes = splits.find_last_likes(member_ids, is_liked, days, rng)
    is_train = ~last_likes.get_hidden_mask(last_likes.is_last_like, member_ids)
    for member_id in set(member_ids):
        is_member = member_ids == member_id
        expected_days = sorted(days[is_member & is_liked & (days > days[is_member].min())])[-1:]
        assert days[is_member & last_likes.is_last_like].tolist() == expected_days
        assert (is_train[is_member] == (days[is_member] < min(expected_days, default=np.inf))).all()


@given(st.lists(st.integers(0, 3), max_size=40), rngs)
def test_every_prefix_of_interleaved_classes_is_balanced(classes, rng):
    order = splits.interleave_classes(np.array(classes, int), rng).tolist()
    class_sizes = Counter(classes)
    expected_length = len(class_sizes) * min(class_sizes.values(), default=0)
    assert len(set(order)) == len(order) == expected_length
    for end in range(1, len(order)):
        prefix_sizes = Counter(classes[index] for index in order[:end])
        assert np.ptp([prefix_sizes[label] for label in class_sizes]) <= 1


@given(st.lists(st.booleans()), st.integers(0, 9), rngs)
def test_subsample_is_a_subset_of_the_mask(flags, max_count, rng):
    mask = np.array(flags, bool)
    subsample = splits.subsample_mask(mask, max_count, rng)
    assert subsample.sum() == mask[subsample].sum() == min(max_count, mask.sum())


def test_coarse_scales_match_the_thesis():
    half_stars = np.arange(1, 11) / 2
    assert (THREE_POINT.to_classes(half_stars) + 1).tolist() == [1, 1, 1, 2, 2, 2, 2, 3, 3, 3]
    assert (FOUR_POINT.to_classes(half_stars) + 1).tolist() == [1, 1, 1, 2, 2, 3, 3, 4, 4, 4]
    for scale in (THREE_POINT, FOUR_POINT):
        class_stars = scale.quantise_stars(half_stars)
        assert (scale.to_classes(class_stars) == scale.to_classes(half_stars)).all()
        assert (np.diff(np.unique(class_stars)) == scale.spacing).all()
        assert np.isnan(scale.quantise_stars([None, np.nan])).all()


@pytest.mark.django_db
def test_large_data_is_sampled_by_member_with_a_note(evaluation_data):
    member_ids = evaluation_data.reviews.member_ids
    review_count = len(member_ids)
    assert evaluation_data.sample_members(ExperimentConfig(), review_count) == (evaluation_data, [])
    config = ExperimentConfig(max_review_count=review_count // 2)
    sample, [note] = evaluation_data.sample_members(config, review_count)
    sampled_ids = sample.reviews.member_ids
    assert review_count // 3 < len(sampled_ids) <= review_count // 2
    assert np.isin(member_ids, sampled_ids).sum() == len(sampled_ids)
    assert f"{len(sampled_ids):,} of the {review_count:,} reviews" in note
