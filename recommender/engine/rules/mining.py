"""Mining fuzzy association rules with single-item bodies (3.3.2)."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.rules.measures import (
    MIN_CORRELATION,
    ColumnMoments,
    RuleSet,
    measure_rules,
)
from reviewsite.numeric.products import is_dense_product_faster, multiply_columns, split_row_blocks
from reviewsite.numeric.sparse import get_row_indices, take_columns
from reviewsite.numeric.types import BoolArray, CSRArray, IntArray

type RuleFilter = Callable[[RuleSet], BoolArray]
"""Returns a mask of the rules that may be kept."""

DEFAULT_MAX_RULES_PER_HEAD = 100
"""The upper end of the thesis's range of 10 to 100 rules for each target item."""

_MAX_COUNTS_PER_BLOCK = 250_000
# Tolerances for the float32 support counts of the dense path.
_COUNT_TOLERANCE = 1e-3
_MIN_POSITIVE_COUNT = 1e-9
_INDEPENDENCE_TOLERANCE = 1e-6


def mine_rules(
    body_degrees: CSRArray,
    head_degrees: CSRArray | None = None,
    max_rules_per_head: int = DEFAULT_MAX_RULES_PER_HEAD,
    rule_filter: RuleFilter | None = None,
    rated_heads: CSRArray | None = None,
    min_support: float = 0.0,
) -> RuleSet:
    """Return each head's best-supported rules, of those with a positive correlation.

    This is the adaptive support of Algorithm 3.3.1, without its search for the threshold.

    `body_degrees` and `head_degrees` hold membership degrees, with one row per member. Without
    `head_degrees`, rules join distinct columns of `body_degrees`. `rule_filter` and `min_support`
    apply before the `max_rules_per_head` limit. `rated_heads` is 1 where a member rated a head; if
    it is given, confidence counts only those members, as in ASARM.
    """
    member_count = body_degrees.shape[0]
    body_moments = ColumnMoments.from_degrees(body_degrees)
    head_moments = (
        body_moments if head_degrees is None else ColumnMoments.from_degrees(head_degrees)
    )
    raters_by_head = None if rated_heads is None else csr_array(rated_heads.T)
    can_prune = rule_filter is None and rated_heads is None
    count_blocks = _count_joint_support(
        body_degrees,
        body_degrees if head_degrees is None else head_degrees,
        body_moments,
        head_moments,
        min_support,
        prune_to=max_rules_per_head if can_prune else None,
    )
    rule_sets = []
    for heads, joint_counts in count_blocks:
        if raters_by_head is None:
            rules = measure_rules(
                bodies=joint_counts.indices,
                heads=heads[get_row_indices(joint_counts)],
                support=joint_counts.data.astype(float) / member_count,
                body_moments=body_moments,
                head_moments=head_moments,
            )
        else:
            rater_counts = raters_by_head[heads] @ body_degrees.astype(float)
            rules = _measure_asarm_rules(joint_counts, rater_counts, member_count)
            rules = replace(rules, heads=heads[rules.heads])
        is_eligible = (rules.correlation > MIN_CORRELATION) & (rules.support >= min_support)
        if head_degrees is None:
            is_eligible &= rules.bodies != rules.heads
        if rule_filter is not None:
            is_eligible &= rule_filter(rules)
        rules = rules.take_rules(is_eligible)
        rule_sets.append(rules.take_rules(rules.mark_best_supported(max_rules_per_head)))
    return RuleSet.concatenate(rule_sets)


def _count_joint_support(
    body_degrees: CSRArray,
    head_degrees: CSRArray,
    body_moments: ColumnMoments,
    head_moments: ColumnMoments,
    min_support: float,
    prune_to: int | None,
) -> Iterator[tuple[IntArray, CSRArray]]:
    """Yield blocks of heads, each with its support counts, of shape (block_size, body_count).

    Pairs below `min_support` may be omitted: as in Apriori, a pair has no more support than its
    body or its head. So may pairs that cannot be among a head's `prune_to` best rules.
    """
    member_count, body_count = body_degrees.shape
    frequent_bodies = np.flatnonzero(body_moments.support >= min_support)
    frequent_heads = np.flatnonzero(head_moments.support >= min_support)
    head_columns = take_columns(head_degrees, frequent_heads)
    body_columns = (
        head_columns
        if head_degrees is body_degrees
        else take_columns(body_degrees, frequent_bodies)
    )
    if not is_dense_product_faster(head_columns, body_columns):
        members_by_head = head_columns.T.tocsr().astype(float, copy=False)  # the thesis's TID-lists
        float64_degrees = body_degrees.astype(float)
        for block in split_row_blocks(members_by_head, body_degrees):
            yield frequent_heads[block], members_by_head[block] @ float64_degrees
        return

    counts = multiply_columns(head_columns, body_columns)
    min_count = max(min_support * member_count - _COUNT_TOLERANCE, _MIN_POSITIVE_COUNT)
    body_counts = (
        body_moments.support[frequent_bodies] * member_count * (1 + _INDEPENDENCE_TOLERANCE)
    ).astype(np.float32)
    width = len(frequent_bodies)
    block_count = counts.size // _MAX_COUNTS_PER_BLOCK + 1
    for rows in np.array_split(np.arange(len(frequent_heads)), block_count):
        heads = frequent_heads[rows]
        block_counts = counts[rows]
        thresholds = np.full((len(rows), 1), min_count, np.float32)
        if prune_to is not None and prune_to < width - 1:
            # A count no higher than that of independent columns has no positive correlation.
            independent_counts = head_moments.support[heads, None].astype(np.float32) * body_counts
            block_counts *= block_counts > independent_counts
            # Keep spare pairs, because one of the best may be the head paired with itself.
            thresholds = np.maximum(thresholds, np.sort(block_counts)[:, -prune_to - 2, None])
        flat_indices = np.flatnonzero(block_counts >= thresholds)
        indptr = flat_indices.searchsorted(np.arange(len(rows) + 1) * width)
        joint_counts = csr_array(
            (block_counts.ravel()[flat_indices], frequent_bodies[flat_indices % width], indptr),
            shape=(len(rows), body_count),
        )
        yield heads, joint_counts


def _measure_asarm_rules(
    joint_counts: CSRArray, rater_counts: CSRArray, member_count: int
) -> RuleSet:
    """Measure confidence among the members who like the body and rated the head.

    Both matrices have shape (block_size, body_count), and the returned heads index their rows.
    ASARM does not test correlation, so it is set to 1. Support remains a fraction of all members:
    that preserves the order of a head's rules, and stops an item with a single rater from
    outscoring every other.
    """
    if not joint_counts.nnz:
        return RuleSet.empty()
    heads = get_row_indices(joint_counts)
    return RuleSet(
        bodies=joint_counts.indices,
        heads=heads,
        support=joint_counts.data / member_count,
        confidence=joint_counts.data / rater_counts[heads, joint_counts.indices],
        correlation=np.ones(joint_counts.nnz),
    )
