"""The Wilcoxon signed-rank test, for two models on the same test cases."""

from typing import NamedTuple

import numpy as np
lazy from scipy.stats import rankdata, wilcoxon

from recommender.evaluation.metrics import compute_group_means
from reviewsite.numeric.types import FloatArray, IntArray

SIGNIFICANCE_LEVEL = 0.05
MIN_PAIR_COUNT = 6
"""With fewer pairs, p cannot fall below the level. So members are paired, and not five splits."""
BLOCK_COUNT = 40

_MAX_EXACT_PAIR_COUNT = 13
_DIFFERENCE_DECIMALS = 6
"""Differences are rounded, so that float32 noise does not break ties."""


class SignedRankResult(NamedTuple):
    p_value: float
    """Two-sided."""
    pair_count: int
    """The number of groups with a nonzero difference. The test drops the others."""
    is_positive: bool
    """Whether the ranks of the positive differences sum to more than those of the negative."""


def assign_blocks(member_ids: IntArray) -> IntArray:
    """Return a block index for each element, by dealing members into `BLOCK_COUNT` blocks.

    Ranking single members shows which model wins more often, and misses rare, large errors. A
    block's mean is as sensitive to those as the reported metric is.
    """
    _, member_indices = np.unique(member_ids, return_inverse=True)
    return member_indices % BLOCK_COUNT


def run_signed_rank_test(differences: FloatArray, group_ids: IntArray) -> SignedRankResult:
    """Test each group's mean difference as one pair, as its test cases are not independent."""
    group_differences = compute_group_means(differences, group_ids).round(_DIFFERENCE_DECIMALS)
    group_differences = group_differences[group_differences != 0]
    pair_count = len(group_differences)
    if not pair_count:
        return SignedRankResult(p_value=1.0, pair_count=0, is_positive=False)
    # For a few pairs with ties, SciPy's "auto" runs a permutation test that takes a second. The
    # exact distribution of untied ranks is instant, and equal where all signs agree.
    is_exact = pair_count <= _MAX_EXACT_PAIR_COUNT
    p_value = wilcoxon(group_differences, method="exact" if is_exact else "auto").pvalue
    signed_rank_sum = rankdata(np.abs(group_differences)) @ np.sign(group_differences)
    return SignedRankResult(float(p_value), pair_count, is_positive=bool(signed_rank_sum > 0))
