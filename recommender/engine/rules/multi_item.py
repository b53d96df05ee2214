"""Mining rules whose bodies hold several items: the later passes of Algorithm 3.3.1."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.rules.measures import (
    MIN_CORRELATION,
    ColumnMoments,
    RuleSet,
    measure_rules,
)
from recommender.engine.rules.mining import RuleFilter
from reviewsite.numeric.sparse import build_csr
from reviewsite.numeric.types import CSRArray, FloatArray

type _Body = tuple[int, ...]


class MultiItemRules(NamedTuple):
    rules: RuleSet
    """Body `n` is column `n` of the body degrees or, from `column_count` on, a multi-item body."""
    multi_item_bodies: CSRArray
    """1 where a column is in a multi-item body. Shape (column_count, multi_item_body_count)."""


def mine_multi_item_rules(
    single_item_rules: RuleSet,
    body_degrees: CSRArray,
    head_degrees: CSRArray,
    *,
    max_body_length: int,
    max_rules_per_head: int,
    rule_filter: RuleFilter,
) -> MultiItemRules:
    """Return each head's best-supported rules, over bodies of up to `max_body_length` items.

    Longer bodies combine the bodies of the head's `single_item_rules`, which were mined from
    `body_degrees` and `head_degrees`.
    """
    column_count = body_degrees.shape[1]
    if max_body_length == 1:
        return MultiItemRules(single_item_rules, _build_incidence_matrix([], column_count))
    members_by_body = csr_array(body_degrees.T)
    members_by_head = csr_array(head_degrees.T)
    rule_sets = []
    multi_item_bodies: list[_Body] = []
    for head in np.unique(single_item_rules.heads).tolist():
        seed_rules = single_item_rules.take_rules(single_item_rules.find_head_rows(head))
        rules, bodies = _grow_bodies(
            seed_rules,
            seed_degrees=members_by_body[seed_rules.bodies].toarray().astype(float),
            head_degrees=members_by_head[[head]].toarray()[0],
            max_body_length=max_body_length,
            max_rules=max_rules_per_head,
            rule_filter=rule_filter,
        )
        body_indices = []
        for body in bodies:
            if len(body) == 1:
                body_indices.append(seed_rules.bodies[body[0]])
            else:
                body_indices.append(column_count + len(multi_item_bodies))
                multi_item_bodies.append(tuple(seed_rules.bodies[list(body)].tolist()))
        rule_sets.append(
            replace(rules, bodies=np.array(body_indices), heads=np.full(len(bodies), head))
        )
    return MultiItemRules(
        RuleSet.concatenate(rule_sets), _build_incidence_matrix(multi_item_bodies, column_count)
    )


def _grow_bodies(
    seed_rules: RuleSet,
    *,
    seed_degrees: FloatArray,
    head_degrees: FloatArray,
    max_body_length: int,
    max_rules: int,
    rule_filter: RuleFilter,
) -> tuple[RuleSet, list[_Body]]:
    """Return one head's best rules, and the body of each as indices into `seed_rules`.

    `seed_degrees` has shape (len(seed_rules), member_count), and `head_degrees` (member_count,).
    Support cannot rise as a body grows, so only bodies in the top `max_rules` are extended.
    """
    member_count = len(head_degrees)
    head = seed_rules.heads[0]
    head_moments = ColumnMoments.from_degrees(csr_array(head_degrees[:, None]))
    rules = seed_rules
    bodies: list[_Body] = [(index,) for index in range(len(seed_rules))]
    for length in range(1, max_body_length):
        prefixes = [body for body in bodies if len(body) == length]
        if not prefixes:
            break
        prefix_array = np.array(prefixes)
        prefix_degrees = seed_degrees[prefix_array].prod(axis=1)
        support = (prefix_degrees * head_degrees) @ seed_degrees.T / member_count
        min_support = rules.support.min() if len(rules) == max_rules else 0
        # Extending a prefix only by later seeds generates each combination once.
        is_later_seed = np.arange(len(seed_degrees)) > prefix_array[:, -1:]
        prefix_rows, seed_indices = np.nonzero(is_later_seed & (support > min_support))
        mean = (prefix_degrees @ seed_degrees.T)[prefix_rows, seed_indices] / member_count
        square_sums = (prefix_degrees**2 @ seed_degrees.T**2)[prefix_rows, seed_indices]
        variance = square_sums / member_count - mean**2
        candidates = measure_rules(
            bodies=np.arange(len(prefix_rows)),
            heads=np.zeros_like(prefix_rows),
            support=support[prefix_rows, seed_indices],
            body_moments=ColumnMoments(mean, np.sqrt(variance.clip(0))),
            head_moments=head_moments,
        )
        candidates = replace(candidates, heads=np.full(len(candidates), head))
        candidates = candidates.take_rules(
            (candidates.correlation > MIN_CORRELATION) & rule_filter(candidates)
        )
        bodies += [
            (*prefixes[prefix_rows[index]], int(seed_indices[index])) for index in candidates.bodies
        ]
        rules = RuleSet.concatenate([rules, candidates])
        top_indices = np.argsort(-rules.support, kind="stable")[:max_rules]
        rules = rules.take_rules(top_indices)
        bodies = [bodies[index] for index in top_indices]
    return rules, bodies


def _build_incidence_matrix(bodies: list[_Body], column_count: int) -> CSRArray:
    body_indices = np.repeat(np.arange(len(bodies)), np.array([len(body) for body in bodies], int))
    columns = np.array([column for body in bodies for column in body], int)
    return build_csr(np.ones(len(columns)), columns, body_indices, (column_count, len(bodies)))
