"""Result tables as plain text and as CSV."""

import csv
import textwrap
from collections.abc import Iterable, Iterator
from typing import Protocol

from recommender.evaluation.results import ExperimentResult, MetricSummary, Outcome, ResultTable
from recommender.evaluation.significance import BLOCK_COUNT, MIN_PAIR_COUNT, SIGNIFICANCE_LEVEL
from reviewsite.core.csv_escaping import escape_formula

CSV_HEADER = (
    "table",
    "at",
    "model",
    "measure",
    "mean",
    "spread",
    "standing",
    "p",
    "pairs",
    "by_split",
)
LEGEND = (
    "Each figure is a mean ± its standard deviation over the splits. p is from Wilcoxon’s "
    f"signed-rank test against the best, which pairs up to {BLOCK_COUNT} blocks of members unless "
    "the table says otherwise.",
    f"* The test cannot tell it from the best, at {SIGNIFICANCE_LEVEL:.0%}.",
    "† Its mean is worse than the best’s, but the test leans its way.",
    f"? It differs from the best in under {MIN_PAIR_COUNT} pairs, too few ever to reach "
    f"{SIGNIFICANCE_LEVEL:.0%}.",
)

_LINE_WIDTH = 100
_OUTCOME_SYMBOLS = {Outcome.TIED: "*", Outcome.MIXED: "†"}


class TextWriter(Protocol):
    def write(self, text: str, /) -> object: ...


def format_report(result: ExperimentResult) -> str:
    """Return every table of `result`, followed by `LEGEND` and the notes."""
    footer = "\n".join(textwrap.fill(line, _LINE_WIDTH) for line in (*LEGEND, *result.notes))
    return "\n\n\n".join([*map(_format_table, result.tables), footer])


def format_mean(summary: MetricSummary) -> str:
    """Return the mean and any standard deviation, such as "0.320 ±0.013"."""
    if summary.mean is None:
        return "–"
    decimals = 1 if summary.metric == "Rank score" else 3
    if summary.standard_deviation is None:
        return f"{summary.mean:.{decimals}f}"
    return f"{summary.mean:.{decimals}f} ±{summary.standard_deviation:.{decimals}f}"


def format_significance(summary: MetricSummary) -> str:
    """Return "best", or the p-value with its symbol from `LEGEND`, or "" if untested."""
    if summary.p_value is None:
        return "best" if summary.outcome is Outcome.BEST else ""
    has_too_few_pairs = (summary.pair_count or 0) < MIN_PAIR_COUNT
    symbol = "?" if has_too_few_pairs else _OUTCOME_SYMBOLS.get(summary.outcome, "")
    return ("p<0.001" if summary.p_value < 0.001 else f"p={summary.p_value:.3f}") + symbol


def write_csv(tables: Iterable[ResultTable], file: TextWriter) -> None:
    """Write `CSV_HEADER`, and one row for each summary."""
    writer = csv.DictWriter(file, CSV_HEADER, lineterminator="\n")
    writer.writeheader()
    for table in tables:
        writer.writerows(
            {
                "table": table.key,
                "at": escape_formula(summary.condition),
                "model": escape_formula(summary.model),
                "measure": escape_formula(summary.metric),
                "mean": _format_csv_number(summary.mean),
                "spread": _format_csv_number(summary.standard_deviation),
                "standing": summary.outcome.value,
                "p": _format_csv_number(summary.p_value),
                "pairs": summary.pair_count,
                "by_split": "|".join(map(_format_csv_number, summary.split_values)),
            }
            for summary in table.summaries
        )


def _format_csv_number(value: float | None) -> str:
    return "" if value is None else f"{value:.6g}"


def _format_table(table: ResultTable) -> str:
    description = textwrap.fill(table.description, _LINE_WIDTH)
    return "\n".join([table.title, description, "", *_align_columns(list(_build_rows(table)))])


def _build_rows(table: ResultTable) -> Iterator[list[str]]:
    """Yield the header and the rows. The columns are the metrics, or with one, the conditions."""
    if len(table.metrics) == 1:
        yield [f"{table.axis.name}:", *table.conditions]
        for model in table.models:
            yield [model, *map(_format_cell, table.filter_summaries(model=model))]
        return
    yield [table.axis.name, "", *table.metrics]
    for condition in table.conditions:
        summaries = table.filter_summaries(condition=condition)
        for index, model in enumerate(dict.fromkeys(summary.model for summary in summaries)):
            cells = (_format_cell(summary) for summary in summaries if summary.model == model)
            yield [condition if index == 0 else "", model, *cells]


def _format_cell(summary: MetricSummary) -> str:
    return f"{format_mean(summary)} {format_significance(summary)}".rstrip()


def _align_columns(rows: list[list[str]]) -> Iterator[str]:
    """Yield padded lines, with a rule below the header. Empty columns are dropped."""
    header, *body = rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in [header, ["-" * width for width in widths], *body]:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width)
        yield "  ".join(cells).rstrip()
