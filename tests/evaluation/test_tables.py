"""Significance tests, aggregation, and the output formats of result tables."""

import csv
import io
import json
from math import erfc
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.evaluation.aggregation import MetricCollector, Pairing
from recommender.evaluation.metrics import MetricValue, SplitMetrics
from recommender.evaluation.plots import plot_table
from recommender.evaluation.reports import (
    format_mean,
    format_report,
    format_significance,
    write_csv,
)
from recommender.evaluation.results import Axis, ExperimentResult, ResultTable
from recommender.evaluation.significance import run_signed_rank_test


def run_ungrouped_test(differences):
    return run_signed_rank_test(np.array(differences, float), np.arange(len(differences)))


def build_table(values_by_model, metric="MAE", conditions=("",), **collector_options):
    """`values_by_model` has, for each model, a list for each split with a value for each member."""
    collector = MetricCollector("key", "Title", "About.", **collector_options)
    for condition in conditions:
        for model, splits in values_by_model.items():
            for values in splits:
                scores = {metric: MetricValue.from_mean(np.array(values, float))}
                collector.add_split(model, SplitMetrics(np.arange(len(values)), scores), condition)
    return collector.build_table()


def format_csv(table):
    file = io.StringIO()
    write_csv([table], file)
    return file.getvalue()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("differences", "expected_p_value"),
    [
        ([], 1),
        ([0] * 100, 1),
        ([1, 2, 3, 4, 5], 2 / 2**5),
        ([1] * 6 + [0, np.nan] * 50, 2 / 2**6),
        ([-1, 2, 3, 4, 5, 6], 2 * 2 / 2**6),
        ([1] * 30 + [-1] * 10, erfc(20 / 40**0.5 / 2**0.5)),  # With all ranks tied: the sign test.
    ],
)
def test_p_value_matches_arithmetic_on_ties_and_small_samples(differences, expected_p_value):
    assert run_ungrouped_test(differences).p_value == pytest.approx(expected_p_value)


@given(st.lists(st.integers(-3, 3), max_size=30))
def test_signed_rank_test_is_symmetric(differences):
    result = run_ungrouped_test(differences)
    negated_result = run_ungrouped_test([-difference for difference in differences])
    assert result.p_value == pytest.approx(negated_result.p_value)
    assert not (result.is_positive and negated_result.is_positive)


def test_each_group_is_one_pair():
    result = run_signed_rank_test(np.ones(100), np.arange(100) % 2)
    assert (result.p_value, result.pair_count) == (0.5, 2)


def test_each_model_gets_a_mean_a_deviation_and_an_outcome():
    table = build_table(
        {
            "good": [[1] * 40, [3] * 40],
            "bad": [[2] * 40, [4] * 40],
            "close": [[0, 2.1] * 20, [2.1, 4] * 20],
            "erratic": [[0] * 39 + [400], [0] * 40],
            "abstaining": [[np.nan] * 40] * 2,
        }
    )
    good, bad, *_, abstaining = table.summaries
    assert (good.mean, good.split_values) == (2, [1, 3])
    assert good.standard_deviation == pytest.approx(2**0.5)
    outcomes = [summary.outcome for summary in table.summaries]
    assert outcomes == ["best", "worse", "worse", "mixed", "untested"]
    assert bad.pair_count == 40
    assert format_mean(abstaining) == "–"
    assert table.sort_best_first().models[:3] == ["good", "close", "bad"]
    assert ResultTable.from_json(json.loads(json.dumps(table.to_json(), allow_nan=False))) == table


def test_stored_json_and_csv_formats():
    stored = {
        "key": "predict",
        "title": "Title",
        "about": "About.",
        "axis": ["Size", "log"],
        "figures": [["10", "far", "MAE", 1.5, 0.25, "worse", 0.01, 40, [1.0, None]]],
    }
    table = ResultTable.from_json(stored)
    assert table.to_json() == stored
    assert format_csv(table) == (
        "table,at,model,measure,mean,spread,standing,p,pairs,by_split\n"
        "predict,10,far,MAE,1.5,0.25,worse,0.01,40,1|\n"
    )


def test_rare_large_errors_outweigh_many_small_gains():
    """Two members in three gain 0.1 and the third loses 2. Per member, the ranks nearly cancel."""
    table = build_table({"steady": [[1] * 120] * 2, "risky": [[0.9, 0.9, 3] * 40] * 2})
    [risky] = table.filter_summaries(model="risky")
    assert (risky.outcome, risky.pair_count) == ("worse", 40)
    assert risky.p_value < 0.001 < run_ungrouped_test([-0.1, -0.1, 2] * 40).p_value


@pytest.mark.parametrize(
    ("pairing", "expected_outcome"),
    [(Pairing.MEMBER_BLOCKS, "worse"), (Pairing.MEMBER_BLOCKS_MACRO, "mixed")],
)
def test_pairing_sets_the_weight_of_a_member_with_many_test_cases(pairing, expected_outcome):
    """Each block has a member who loses 1 on each of three cases, and one who gains 2 on one."""
    member_ids = np.concatenate([np.repeat(np.arange(40), 3), np.arange(40, 80)])
    collector = MetricCollector("key", "Title", "About.", pairing=pairing)
    for model, errors in {"a": np.full(160, 2.0), "b": np.where(member_ids < 40, 3.0, 0)}.items():
        collector.add_split(model, SplitMetrics(member_ids, {"MAE": MetricValue.from_mean(errors)}))
    [summary] = collector.build_table().filter_summaries(model="b")
    assert summary.outcome == expected_outcome


def test_higher_recall_is_better_and_equal_means_are_both_best():
    table = build_table({"a": [[1, 0] * 5], "b": [[0, 1] * 5], "c": [[0] * 9 + [1]]}, "Recall")
    assert [summary.outcome for summary in table.summaries] == ["best", "best", "tied"]


@pytest.mark.parametrize(("split_count", "expected"), [(5, "p=0.062?"), (10, "p=0.002")])
def test_five_paired_splits_are_flagged_as_too_few(split_count, expected):
    errors = {"a": [[1] * 50] * split_count, "b": [[2] * 50] * split_count}
    table = build_table(errors, pairing=Pairing.SPLITS)
    [summary] = table.filter_summaries(model="b")
    assert format_significance(summary) == expected
    assert f"b  2.000 ±0.000 {expected}" in format_report(ExperimentResult([table]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("axis", [Axis("Size"), Axis("Size", "log")])
def test_labels_from_data_are_escaped_in_csv_and_svg(tmp_path, axis):
    labels = ["=cmd()", "$\\frac$", "<b>&", "_hidden", "監督"]
    table = build_table({label: [[1], [2]] for label in labels}, conditions=(1, 10), axis=axis)
    rows = list(csv.DictReader(format_csv(table).splitlines()))
    assert [row["model"] for row in rows[:5]] == ["'=cmd()", *labels[1:]]
    assert (rows[0]["mean"], rows[0]["by_split"]) == ("1.5", "1|2")
    plot_table(table, tmp_path / "plot.svg")
    assert set(labels) <= set(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
