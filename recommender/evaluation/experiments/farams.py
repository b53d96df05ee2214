"""FARAMS (3.4): the recall of one hidden rating of each member, by list length."""

from typing import NamedTuple

import numpy as np

from recommender.evaluation.aggregation import MetricCollector
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import EvaluationData
from recommender.evaluation.metrics import RankedLists, SplitMetrics
from recommender.evaluation.progress import iterate_with_progress
from recommender.evaluation.results import Axis, ExperimentResult
from recommender.model_types import RANKER
from reviewsite.numeric.types import FloatArray

LIST_LENGTHS = (10, 20, 30, 40, 50)
DEFAULT_SPLIT_COUNT = 5
DEFAULT_REVIEW_COUNT = 250_000


class _Variant(NamedTuple):
    name: str
    options: str = ""


class _TableDefinition(NamedTuple):
    title: str
    variants: dict[str, _Variant]
    """By row label."""
    requires_categories: bool = False


_FARAMS = _Variant("farams")
_FAR = _Variant("far")
_TABLES = {
    "rule-length": _TableDefinition(
        "Rule length",
        {"one item": _FARAMS, "up to eight items": _Variant("farams", "longest_body=8")},
    ),
    "scoring": _TableDefinition(
        "What a rule weighs",
        {
            "confidence": _FARAMS,
            "support × confidence": _Variant("farams", "score=support,confidence"),
            "correlation": _Variant("farams", "score=correlation"),
        },
    ),
    "categories": _TableDefinition(
        "With and without categories",
        {"with (farams)": _FARAMS, "without (far)": _FAR},
        requires_categories=True,
    ),
    "fuzzy": _TableDefinition(
        "Fuzzy against crisp", {"fuzzy (farams)": _FARAMS, "crisp (ms)": _Variant("ms")}
    ),
    "rivals": _TableDefinition(
        "FARAMS against other models",
        {name: _Variant(name) for name in ("farams", "mar", "asarm", "popular")},
    ),
}


def run_experiment(data: EvaluationData, config: ExperimentConfig) -> ExperimentResult:
    data, notes = data.sample_members(config, DEFAULT_REVIEW_COUNT)
    split_count = config.split_count or DEFAULT_SPLIT_COUNT
    has_categories = len(data.dataset.categories) > 0
    description = f"Recall of any one hidden rating of each member, in {split_count} splits."
    collectors = {
        key: MetricCollector(key, table.title, description, Axis("List length", "linear"))
        for key, table in _TABLES.items()
        if has_categories or not table.requires_categories
    }
    variants = dict.fromkeys(
        variant for key in collectors for variant in _TABLES[key].variants.values()
    )
    item_rule_list_lengths = []
    for split_index in range(split_count):
        holdout = data.hold_out_one_per_member(config.create_rng(split_index))
        lists_by_variant: dict[_Variant, list[RankedLists]] = {}
        for variant in iterate_with_progress(f"Split {split_index + 1} of {split_count}", variants):
            ranker = RANKER.get_spec(variant.name, variant.options).fit(holdout.train_dataset)
            lists_by_variant[variant] = holdout.rank_test_members(ranker, LIST_LENGTHS)
        longest_lists = lists_by_variant[_FAR if has_categories else _FARAMS][-1]
        item_rule_list_lengths.append(longest_lists.list_lengths)
        for key, collector in collectors.items():
            for label, variant in _TABLES[key].variants.items():
                for lists in lists_by_variant[variant]:
                    scores = {"Recall": lists.compute_recall()}
                    collector.add_split(
                        label, SplitMetrics(holdout.test_member_ids, scores), lists.k
                    )
    notes.append(_describe_short_lists(np.concatenate(item_rule_list_lengths)))
    if not has_categories:
        notes.append("No item has a category, so farams is the same as far, and ms as ar.")
    return ExperimentResult([collector.build_table() for collector in collectors.values()], notes)


def _describe_short_lists(list_lengths: FloatArray) -> str:
    """Report how often item rules leave a list short, which bounds the gain from categories."""
    max_length = LIST_LENGTHS[-1]
    return (
        f"Rules between items leave {np.mean(list_lengths < max_length):.1%} of the lists short of "
        f"{max_length}, and {np.mean(list_lengths == 0):.1%} empty. "
        "Categories add only to short ones."
    )
