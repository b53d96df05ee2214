"""Collecting metrics split by split, and summarising them with significance tests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from recommender.evaluation.metrics import MetricValue, SplitMetrics, compute_group_means
from recommender.evaluation.results import (
    LOWER_IS_BETTER,
    Axis,
    MetricSummary,
    Outcome,
    ResultTable,
)
from recommender.evaluation.significance import (
    SIGNIFICANCE_LEVEL,
    SignedRankResult,
    assign_blocks,
    run_signed_rank_test,
)
from reviewsite.numeric.types import FloatArray, IntArray

ABSTENTION_NOTE = (
    "A row’s errors leave out what it has no answer for, so read them with its coverage."
)
_TIE_TOLERANCE = 1e-9


class Pairing(Enum):
    """The unit that the significance test treats as independent."""

    MEMBER_BLOCKS = auto()
    """Blocks of members, within which every test case has the same weight."""
    MEMBER_BLOCKS_MACRO = auto()
    """Blocks of members, within which every member has the same weight."""
    SPLITS = auto()
    """Splits. For tests in which all members share the same few items, and so are correlated."""
    NONE = auto()
    """No test, because the rows do not share their test cases."""


class _Observation(NamedTuple):
    """One metric of one model on one split."""

    group_ids: IntArray
    score: MetricValue


@dataclass
class MetricCollector:
    """Builds one `ResultTable`.

    Under one condition, every model must have the same test cases and splits, in the same order.
    """

    key: str
    title: str
    description: str
    axis: Axis = field(default_factory=Axis)
    pairing: Pairing = Pairing.MEMBER_BLOCKS
    _observations: dict[tuple[str, str], dict[str, list[_Observation]]] = field(
        init=False, default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    """By condition and metric, and then by model."""

    def add_split(self, model: str, split_metrics: SplitMetrics, condition: object = "") -> None:
        for metric, score in split_metrics.scores.items():
            observation = _Observation(split_metrics.group_ids, score)
            self._observations[str(condition), metric][model].append(observation)

    def build_table(self) -> ResultTable:
        summaries = [
            summary
            for (condition, metric), observations in self._observations.items()
            for summary in self._summarise_metric(condition, metric, observations)
        ]
        return ResultTable(self.key, self.title, self.description, self.axis, summaries)

    def _summarise_metric(
        self, condition: str, metric: str, observations: Mapping[str, list[_Observation]]
    ) -> Iterator[MetricSummary]:
        """Yield a summary for each model in `observations`, tested against the best mean."""
        sign = -1 if metric in LOWER_IS_BETTER else 1
        split_values = {model: _get_split_values(observations[model]) for model in observations}
        defined_values = {
            model: [value for value in values if value is not None]
            for model, values in split_values.items()
        }
        means = {
            model: float(np.mean(values)) for model, values in defined_values.items() if values
        }
        best_model = max(means, key=lambda model: sign * means[model], default="")
        for model, values in defined_values.items():
            test = None
            if not values or self.pairing is Pairing.NONE:
                outcome = Outcome.UNTESTED
            elif abs(means[model] - means[best_model]) < _TIE_TOLERANCE:
                outcome = Outcome.BEST
            else:
                test = self._test_difference(observations[model], observations[best_model], sign)
                outcome = _get_outcome(test)
            yield MetricSummary(
                condition=condition,
                model=model,
                metric=metric,
                mean=means.get(model),
                standard_deviation=float(np.std(values, ddof=1)) if len(values) > 1 else None,
                outcome=outcome,
                p_value=test.p_value if test else None,
                pair_count=test.pair_count if test else None,
                split_values=split_values[model],
            )

    def _test_difference(
        self, observations: list[_Observation], best_observations: list[_Observation], sign: int
    ) -> SignedRankResult:
        """Test `sign * (model - best)`, which is positive where the model is the better one."""
        score_pairs = [
            (observation.score, best.score)
            for observation, best in zip(observations, best_observations, strict=True)
        ]
        differences: FloatArray
        if self.pairing is Pairing.SPLITS:
            differences = np.array([score.value - best.value for score, best in score_pairs])
            return run_signed_rank_test(sign * differences, np.arange(len(differences)))
        differences = np.concatenate(
            [score.per_case - best.per_case for score, best in score_pairs]
        )
        member_ids = np.concatenate([observation.group_ids for observation in observations])
        if self.pairing is Pairing.MEMBER_BLOCKS_MACRO:
            member_means = compute_group_means(differences, member_ids)
            member_ids = np.unique(member_ids[~np.isnan(differences)])
            differences = member_means
        return run_signed_rank_test(sign * differences, assign_blocks(member_ids))


def _get_split_values(observations: list[_Observation]) -> list[float | None]:
    values = (observation.score.value for observation in observations)
    return [None if np.isnan(value) else value for value in values]


def _get_outcome(test: SignedRankResult) -> Outcome:
    if test.p_value < SIGNIFICANCE_LEVEL:
        return Outcome.MIXED if test.is_positive else Outcome.WORSE
    return Outcome.TIED
