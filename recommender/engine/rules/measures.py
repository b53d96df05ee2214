"""Sets of fuzzy association rules, and their interestingness measures (2.3.3)."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.products import mark_top_k_per_group
from reviewsite.numeric.sparse import build_csr
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray

MIN_CORRELATION = 1e-6
"""A correlation counts as positive only above this, to allow for rounding error."""
_MIN_VARIANCE = 1e-12
_TIE_BREAK_WEIGHT = 1e-6


class RuleMeasure(StrEnum):
    SUPPORT = "support"
    """Fuzzy support, FS (2.16)."""
    CONFIDENCE = "confidence"
    """Fuzzy confidence, FC (2.17)."""
    CORRELATION = "correlation"
    """CORR (2.18 to 2.21)."""


@dataclass(frozen=True)
class RuleSet:
    """A table in columns, with one row for each rule `body -> head`. Mining sorts it by head."""

    bodies: IntArray
    heads: IntArray
    support: FloatArray
    confidence: FloatArray
    correlation: FloatArray

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.zeros(0), np.zeros(0))

    @classmethod
    def concatenate(cls, rule_sets: list[Self]) -> Self:
        if not rule_sets:
            return cls.empty()
        return cls(
            bodies=np.concatenate([rules.bodies for rules in rule_sets]),
            heads=np.concatenate([rules.heads for rules in rule_sets]),
            support=np.concatenate([rules.support for rules in rule_sets]),
            confidence=np.concatenate([rules.confidence for rules in rule_sets]),
            correlation=np.concatenate([rules.correlation for rules in rule_sets]),
        )

    def __len__(self) -> int:
        return len(self.heads)

    def take_rules(self, rows: IntArray | BoolArray) -> Self:
        """Return the rules selected by `rows`, which holds indices or is a mask."""
        return type(self)(
            bodies=self.bodies[rows],
            heads=self.heads[rows],
            support=self.support[rows],
            confidence=self.confidence[rows],
            correlation=self.correlation[rows],
        )

    def find_head_rows(self, head: int) -> IntArray:
        """Return the indices of the rules with this `head`. The rules must be sorted by head."""
        start, stop = np.searchsorted(self.heads, [head, head + 1])
        return np.arange(start, stop)

    def get_measure(self, measure: RuleMeasure) -> FloatArray:
        match measure:
            case RuleMeasure.SUPPORT:
                return self.support
            case RuleMeasure.CONFIDENCE:
                return self.confidence
            case RuleMeasure.CORRELATION:
                return self.correlation

    def compute_product(self, measures: Iterable[RuleMeasure]) -> FloatArray:
        product: FloatArray = np.prod([self.get_measure(measure) for measure in measures], axis=0)
        return product

    def compute_harmonic_mean(self, measures: Iterable[RuleMeasure]) -> FloatArray:
        """Return H (4.3) of `measures` for each rule."""
        reciprocals = [1 / self.get_measure(measure) for measure in measures]
        mean: FloatArray = 1 / np.mean(reciprocals, axis=0)
        return mean

    def mark_best_supported(self, max_rules_per_head: int) -> BoolArray:
        """Return a mask of each head's top rules by support. Correlation breaks ties."""
        scores = self.support * (1 + _TIE_BREAK_WEIGHT * self.correlation)
        return mark_top_k_per_group(self.heads, scores, max_rules_per_head)

    def to_weight_matrix(self, weights: FloatArray, shape: tuple[int, int]) -> CSRArray:
        """Return `weights` in a (bodies, heads) matrix, so that firing rules is one product."""
        return build_csr(weights, self.bodies, self.heads, shape)


@dataclass(frozen=True)
class ColumnMoments:
    """Moments of each column of membership degrees, over all members, raters or not."""

    support: FloatArray
    """The mean, which is FS (2.16)."""
    standard_deviation: FloatArray

    @classmethod
    def from_degrees(cls, degrees: CSRArray) -> Self:
        """`degrees` has shape (member_count, column_count)."""
        member_count = max(degrees.shape[0], 1)
        column_count = degrees.shape[1]
        values = degrees.data.astype(float)
        mean = np.bincount(degrees.indices, values, column_count) / member_count
        variance = np.bincount(degrees.indices, values**2, column_count) / member_count - mean**2
        return cls(mean, np.sqrt(np.where(variance > _MIN_VARIANCE, variance, 0)))


def measure_rules(
    bodies: IntArray,
    heads: IntArray,
    support: FloatArray,
    body_moments: ColumnMoments,
    head_moments: ColumnMoments,
) -> RuleSet:
    """Derive FC (2.17) and CORR (2.18 to 2.21) from each rule's joint `support`.

    `bodies` indexes `body_moments`, and `heads` indexes `head_moments`.
    """
    body_support = body_moments.support[bodies]
    covariance = support - body_support * head_moments.support[heads]
    deviations = body_moments.standard_deviation[bodies] * head_moments.standard_deviation[heads]
    return RuleSet(
        bodies=bodies,
        heads=heads,
        support=support,
        confidence=safe_divide(support, body_support),
        correlation=safe_divide(covariance, deviations),
    )


def find_strongest_bodies(
    rule_weights: CSRArray, fired_bodies: CSRArray, heads: IntArray
) -> tuple[IntArray, FloatArray]:
    """Return the body that contributes most to the score of each of `heads`, and its contribution.

    `rule_weights` has shape (bodies, heads). `fired_bodies` is one member's row over the bodies.
    """
    if not fired_bodies.nnz:
        return np.zeros(len(heads), int), np.zeros(len(heads))
    weights = rule_weights[fired_bodies.indices][:, heads].toarray()
    contributions = weights * fired_bodies.data[:, None]
    return fired_bodies.indices[contributions.argmax(axis=0)], contributions.max(axis=0)
