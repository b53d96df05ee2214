"""The result of an experiment, and its stored form in `Comparison.tables`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import inf
from typing import Any, Self

LOWER_IS_BETTER = frozenset({"MAE", "MSE", "RMSE"})


class Outcome(StrEnum):
    """How a model compares with the best one. The values are stored, and written to CSV."""

    BEST = "best"
    TIED = "tied"
    """The difference is not significant."""
    WORSE = "worse"
    MIXED = "mixed"
    """Its mean is worse, but the signed-rank test is significant in its favour."""
    UNTESTED = "untested"


@dataclass(frozen=True, kw_only=True)
class MetricSummary:
    """One metric of one model under one condition, over all splits."""

    condition: str
    """The value of the table's axis, such as a list length. Empty if it has no axis."""
    model: str
    metric: str
    mean: float | None
    standard_deviation: float | None
    outcome: Outcome
    p_value: float | None
    pair_count: int | None
    split_values: list[float | None]

    def to_json(self) -> list[Any]:
        """Return the fields as a list, whose order is a stored format."""
        return [
            self.condition,
            self.model,
            self.metric,
            self.mean,
            self.standard_deviation,
            self.outcome.value,
            self.p_value,
            self.pair_count,
            self.split_values,
        ]

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        condition, model, metric, mean, deviation, outcome, p_value, pair_count, values = stored
        return cls(
            condition=condition,
            model=model,
            metric=metric,
            mean=mean,
            standard_deviation=deviation,
            outcome=Outcome(outcome),
            p_value=p_value,
            pair_count=pair_count,
            split_values=values,
        )


@dataclass(frozen=True)
class Axis:
    """The variable whose values are a table's conditions."""

    name: str = ""
    scale: str = ""
    """Either "linear" or "log" for a numeric axis. Empty for a categorical one."""


@dataclass(frozen=True)
class ResultTable:
    key: str
    """The stem of its CSV and plot files."""
    title: str
    description: str
    axis: Axis
    summaries: list[MetricSummary]

    def to_json(self) -> dict[str, Any]:
        """Return an element of `Comparison.tables`. The keys are a stored format."""
        return {
            "key": self.key,
            "title": self.title,
            "about": self.description,
            "axis": [self.axis.name, self.axis.scale],
            "figures": [summary.to_json() for summary in self.summaries],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        axis_name, axis_scale = stored["axis"]
        return cls(
            key=stored["key"],
            title=stored["title"],
            description=stored["about"],
            axis=Axis(axis_name, axis_scale),
            summaries=[MetricSummary.from_json(summary) for summary in stored["figures"]],
        )

    @property
    def conditions(self) -> list[str]:
        """Distinct, in order of first occurrence, as are `models` and `metrics`."""
        return list(dict.fromkeys(summary.condition for summary in self.summaries))

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(summary.model for summary in self.summaries))

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(summary.metric for summary in self.summaries))

    def filter_summaries(
        self, *, condition: str | None = None, model: str | None = None, metric: str | None = None
    ) -> list[MetricSummary]:
        """Return the summaries that match every argument that is not None."""
        return [
            summary
            for summary in self.summaries
            if condition in (None, summary.condition)
            and model in (None, summary.model)
            and metric in (None, summary.metric)
        ]

    def sort_best_first(self) -> Self:
        """Return a copy ordered by each model's first metric. Models with no value come last."""
        metric = self.metrics[0]
        sign = 1 if metric in LOWER_IS_BETTER else -1
        sort_keys = {
            summary.model: inf if summary.mean is None else sign * summary.mean
            for summary in self.filter_summaries(metric=metric)
        }
        summaries = sorted(self.summaries, key=lambda summary: sort_keys[summary.model])
        return replace(self, summaries=summaries)


@dataclass(frozen=True)
class ExperimentResult:
    tables: list[ResultTable]
    notes: list[str] = field(default_factory=list)
    """Remarks for the report, such as what was skipped for lack of data."""
