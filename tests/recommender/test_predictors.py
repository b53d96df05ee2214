"""Aspect profiles and the predictors M1 to M6, against hand arithmetic."""

import math

import numpy as np
import pytest
from scipy.stats import chi2_contingency, entropy

from recommender.engine.aspect_profiles import (
    AspectProfiles,
    ProfileConfig,
    compute_chi_square,
    compute_information_gain,
)
from recommender.engine.registry import PREDICTOR_SPECS
from tests.recommender.factories import build_dataset, build_mention, predict_rating

# No member rated two items. The reviews of items 1 and 2 mention feature 0, and that of item 3
# mentions feature 1. The unrated item 4 is in the category of item 2.
DISJOINT_DATASET = build_dataset(
    [{1: 5}, {2: 3}, {3: 1}],
    item_count=4,
    categories=[(1, 1, 1), (2, 2, 1), (3, 3, 1), (4, 2, 1)],
    mentions=[build_mention(1, 1, 0), build_mention(2, 2, 0), build_mention(3, 3, 1)],
)


def fit_predictor(name, dataset, options=""):
    return PREDICTOR_SPECS[name].with_options(options).fit(dataset)


def test_user_knn_computes_equation_2_2():
    # The query is for member 1, who is excluded from their own neighbours.
    predictor = fit_predictor("user-knn", build_dataset([{1: 4}, {1: 4, 2: 3}, {1: 1, 2: 1}], 2))
    cosine_to_member_2 = 4 / 5
    cosine_to_member_3 = 1 / math.sqrt(2)
    expected = 4 - 0.5 * cosine_to_member_2 / (cosine_to_member_2 + cosine_to_member_3)
    assert predict_rating(predictor, {1: 4}, 2) == pytest.approx(expected)


def test_pearson_inverts_the_deviation_of_a_negatively_correlated_member():
    dataset = build_dataset([{}, {1: 1, 2: 5, 3: 4.5}], 3)
    predictor = fit_predictor("user-knn", dataset, "pearson=yes")
    assert predict_rating(predictor, {1: 5, 2: 1}, 3) == pytest.approx(3 - (4.5 - 3.5))


@pytest.mark.parametrize(("full_overlap", "expected"), [(1, 3), (2, 3 + (2 - 0.5 * 2) / 1.5)])
def test_significance_weighting_discounts_a_small_overlap(full_overlap, expected):
    # Both neighbours have correlation 1 with member 1. Member 2 shares one item, and rates item 3
    # two stars below their mean. Member 3 shares two items, and rates it two stars above.
    dataset = build_dataset([{}, {1: 5, 3: 1}, {1: 5, 2: 1, 3: 5, 4: 1}], 4)
    predictor = fit_predictor("user-knn", dataset, f"pearson=yes full_overlap={full_overlap}")
    assert predict_rating(predictor, {1: 5, 2: 1}, 3) == pytest.approx(expected)


def test_item_knn_computes_equation_2_4():
    dataset = build_dataset([{1: 3, 2: 5, 3: 3}, {1: 4, 3: 4}, {4: 5}], 4)
    predictor = fit_predictor("item-knn", dataset)
    assert predict_rating(predictor, {1: 5, 2: 1}, 3) == pytest.approx((1 * 5 + 0.6 * 1) / 1.6)
    assert math.isnan(predict_rating(predictor, {1: 5}, 4))


def test_category_mean_computes_equation_6_4():
    categories = [(1, 1, 1), (2, 1, 1), (3, 2, 1), (4, 1, 1), (4, 2, 1), (4, 3, 1)]
    predictor = fit_predictor("category-mean", build_dataset([], 4, categories))
    assert predict_rating(predictor, {1: 5, 2: 4, 3: 2}, 4) == pytest.approx((4.5 + 2) / 2)


def test_review_item_knn_relates_items_that_have_no_common_rater():
    ratings = {1: 4, 3: 1}
    assert math.isnan(predict_rating(fit_predictor("item-knn", DISJOINT_DATASET), ratings, 2))
    predictor = fit_predictor("review-item-knn", DISJOINT_DATASET)
    assert predict_rating(predictor, ratings, 2) == pytest.approx(4)


def test_review_category_knn_covers_an_unrated_item():
    predictor = fit_predictor("review-category-knn", DISJOINT_DATASET)
    assert predict_rating(predictor, {1: 4, 3: 1}, 4) == pytest.approx(4)


@pytest.mark.parametrize("weighting", ["information-gain", "chi-square", "tf-idf"])
def test_review_features_predicts_on_the_rating_scale(weighting):
    predictor = fit_predictor("review-features", DISJOINT_DATASET, f"weighting={weighting}")
    assert predict_rating(predictor, {1: 5}, 4) == pytest.approx(5)
    assert math.isnan(predict_rating(predictor, {1: 5}, 3))


def test_with_share_kept_equals_refitting():
    selected = fit_predictor("review-features", DISJOINT_DATASET).with_share_kept(0.5)
    refitted = fit_predictor("review-features", DISJOINT_DATASET, "share_kept=0.5")
    assert selected.config == refitted.config
    assert selected.category_weights.toarray() == pytest.approx(refitted.category_weights.toarray())
    with pytest.raises(ValueError, match=r"expected a model with share_kept=1; got 0\.5"):
        selected.with_share_kept(0.25)


@pytest.mark.parametrize(("by_phrase", "expected"), [(True, [3, 5]), (False, [5, 5])])
def test_member_profile_uses_phrase_orientation_or_review_stars(by_phrase, expected):
    # Phrase 0 occurs once at five stars and once at one star. Feature 1 has no phrase.
    mentions = [
        build_mention(1, 1, 0, phrase_index=0),
        build_mention(1, 1, 1),
        build_mention(2, 1, 0, phrase_index=0),
    ]
    dataset = build_dataset([{1: 5}, {1: 1}], 1, mentions=mentions)
    profiles = AspectProfiles(dataset, ProfileConfig(by_phrase=by_phrase))
    assert profiles.member_profiles.toarray()[0] == pytest.approx(expected)


def test_share_kept_selects_a_fraction_of_the_features():
    profiles = AspectProfiles(DISJOINT_DATASET, ProfileConfig(share_kept=0.5))
    assert len(set(profiles.item_profiles.indices)) == 1


def test_feature_scores_match_scipy():
    contingency = np.array([[8.0, 2.0], [12.0, 28.0]])
    counts = {
        "joint_counts": np.array([8.0]),
        "feature_counts": np.array([10.0]),
        "category_counts": np.array([20.0]),
        "review_count": 50,
    }
    mutual_information = (
        entropy(contingency.sum(0)) + entropy(contingency.sum(1)) - entropy(contingency.ravel())
    )
    chi_square = chi2_contingency(contingency, correction=False).statistic
    assert compute_information_gain(**counts) == pytest.approx([mutual_information])
    assert compute_chi_square(**counts) == pytest.approx([chi_square])
