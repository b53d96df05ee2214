"""Plotting a result table as SVG or PNG, with one subplot for each metric."""

import textwrap
import warnings
from collections.abc import Callable
from io import BytesIO
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from recommender.evaluation.results import LOWER_IS_BETTER, MetricSummary, ResultTable
from reviewsite.numeric.types import FloatArray

_RC_PARAMS: dict[Any, Any] = {
    "svg.fonttype": "none",  # Text stays text, which keeps the file small.
    "svg.hashsalt": "evaluate",  # Equal tables give byte-identical files.
    "text.parse_math": False,  # Labels come from data files, and may contain "$".
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
}
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444", "#999999")
_MARKERS = "os^Dv<>PX"
_MAX_ERROR_BANDS = 5
_BAR_GROUP_HEIGHT = 0.8

# Sizes in inches.
_SINGLE_METRIC_WIDTH = 6.5
_MULTI_METRIC_WIDTH = 9.0
_LINE_CHART_HEIGHT = 3.8
_BAR_CHART_BASE_HEIGHT = 1.8
_HEIGHT_PER_BAR = 0.1

type _LegendHandles = dict[str, Any]
"""Matplotlib artists, by label."""


class _Dimension(NamedTuple):
    """The conditions or the models of a table."""

    labels: list[str]
    get_label: Callable[[MetricSummary], str]


def plot_table(table: ResultTable, path: Path) -> None:
    """Draw lines if the axis is numeric, and otherwise bars. The suffix of `path` is the format."""
    is_line_chart = bool(table.axis.scale)
    draw_chart = _draw_lines if is_line_chart else _draw_bars
    with matplotlib.rc_context(_RC_PARAMS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The viewer's fonts draw SVG text.
        figure = Figure(figsize=_get_figure_size(table), layout="constrained")
        [subplots] = figure.subplots(1, len(table.metrics), squeeze=False, sharey=not is_line_chart)
        for axes, metric in zip(subplots, table.metrics, strict=True):
            direction = "lower" if metric in LOWER_IS_BETTER else "higher"
            axes.set_title(f"{metric}\n{direction} is better", fontsize=9)
            handles = draw_chart(axes, table, metric)
        shows_deviation = not is_line_chart or len(handles) <= _MAX_ERROR_BANDS
        statistics = "mean and standard deviation" if shows_deviation else "mean"
        figure.suptitle(f"{table.title} ({statistics})", fontweight="bold")
        if len(handles) > 1:
            labels = [textwrap.fill(label, 34) for label in handles]
            figure.legend(
                handles.values(), labels, loc="outside lower center", ncols=4, frameon=False
            )
        _save_figure(figure, path)


def _get_figure_size(table: ResultTable) -> tuple[float, float]:
    width = _MULTI_METRIC_WIDTH if len(table.metrics) > 1 else _SINGLE_METRIC_WIDTH
    if table.axis.scale:
        return width, _LINE_CHART_HEIGHT
    groups, series = _get_bar_dimensions(table)
    bar_count = len(groups.labels) * (len(series.labels) + 1)  # One more is the gap.
    return width, _BAR_CHART_BASE_HEIGHT + _HEIGHT_PER_BAR * bar_count


def _get_bar_dimensions(table: ResultTable) -> tuple[_Dimension, _Dimension]:
    """Return the dimension that groups the bars, which is the larger, and the one for colours."""
    conditions = _Dimension(table.conditions, lambda summary: summary.condition)
    models = _Dimension(table.models, lambda summary: summary.model)
    if len(models.labels) > len(conditions.labels):
        return models, conditions
    return conditions, models


def _save_figure(figure: Figure, path: Path) -> None:
    if path.suffix == ".svg":
        figure.savefig(path, metadata={"Date": None, "Creator": None})
        return
    buffer = BytesIO()
    figure.savefig(buffer, format="png")
    # A palette image is a third of the size, and a plot looks the same.
    image = Image.open(buffer).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    image.save(path, optimize=True)


def _draw_lines(axes: Axes, table: ResultTable, metric: str) -> _LegendHandles:
    handles = {}
    x_values = [float(condition) for condition in table.conditions]
    for model, colour, marker in zip(table.models, cycle(_COLOURS), cycle(_MARKERS)):
        means, deviations = _get_statistics(table.filter_summaries(model=model, metric=metric))
        [handles[model]] = axes.plot(x_values, means, color=colour, marker=marker, markersize=4)
        if len(table.models) <= _MAX_ERROR_BANDS:
            axes.fill_between(
                x_values,
                means - deviations,
                means + deviations,
                color=colour,
                alpha=0.1,
                linewidth=0,
            )
    axes.set_xscale(table.axis.scale)
    ticks = _thin_log_ticks(x_values) if table.axis.scale == "log" else x_values
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.minorticks_off()
    axes.set_xlabel(table.axis.name)
    axes.grid(axis="y")
    return handles


def _draw_bars(axes: Axes, table: ResultTable, metric: str) -> _LegendHandles:
    handles = {}
    groups, series = _get_bar_dimensions(table)
    bar_height = _BAR_GROUP_HEIGHT / len(series.labels)
    for series_index, (label, colour) in enumerate(zip(series.labels, cycle(_COLOURS))):
        summaries = [
            summary
            for summary in table.filter_summaries(metric=metric)
            if series.get_label(summary) == label
        ]
        group_indices = np.array(
            [groups.labels.index(groups.get_label(summary)) for summary in summaries]
        )
        y_values = group_indices - _BAR_GROUP_HEIGHT / 2 + (series_index + 0.5) * bar_height
        means, deviations = _get_statistics(summaries)
        handles[label] = axes.barh(
            y_values, means, bar_height, xerr=deviations, color=colour, error_kw={"elinewidth": 0.8}
        )
    axes.set_yticks(
        range(len(groups.labels)), [textwrap.fill(label, 30) for label in groups.labels]
    )
    axes.set_ylim(len(groups.labels) - 0.5, -0.5)
    axes.grid(axis="x")
    return handles


def _get_statistics(summaries: list[MetricSummary]) -> tuple[FloatArray, FloatArray]:
    """Return the means, NaN where missing, and the standard deviations, 0 where missing."""
    means = np.array([summary.mean for summary in summaries], float)
    return means, np.array([summary.standard_deviation or 0 for summary in summaries], float)


def _thin_log_ticks(values: list[float]) -> list[float]:
    """Return `values` that are at least a factor of 2 apart, so that labels do not overlap."""
    ticks: list[float] = []
    for value in sorted(values, reverse=True):
        if not ticks or value <= ticks[-1] / 2:
            ticks.append(value)
    return ticks
