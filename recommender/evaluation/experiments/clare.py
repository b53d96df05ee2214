"""CLARE (4.5): top-10 lists of cold items, whose reviews are all hidden."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from recommender.engine.dataset import Dataset
from recommender.engine.protocols import Scorer
from recommender.engine.rankers.clare import ClareRanker
from recommender.engine.rules.measures import RuleMeasure
from recommender.evaluation import splits
from recommender.evaluation.aggregation import MetricCollector, Pairing
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import MIN_TEST_MEMBERS, EvaluationData, require_count
from recommender.evaluation.experiments.ms_baseline import ThesisMSRanker
from recommender.evaluation.holdout import MAX_TEST_MEMBERS, Holdout
from recommender.evaluation.metrics import MetricValue, SplitMetrics
from recommender.evaluation.progress import iterate_with_progress
from recommender.evaluation.results import Axis, ExperimentResult
from recommender.model_types import RANKER
from reviewsite.core.exceptions import InputError
from reviewsite.numeric.types import BoolArray

COLD_ITEM_PERCENTAGES = (10, 20, 30)
DEFAULT_SAMPLE_COUNT = 10
DEFAULT_REVIEW_COUNT = 100_000
MIN_LIKED_ITEMS = 50
MIN_ACTIVE_MEMBER_RATINGS = 20

_MAX_TYPES_FOR_PAIRS = 4
"""With more attribute types than this, their pairs are not tried."""
_MEASURE_SYMBOLS = {
    RuleMeasure.SUPPORT: "FS",
    RuleMeasure.CONFIDENCE: "FC",
    RuleMeasure.CORRELATION: "CORR",
}
_THESIS_CLARE_OPTIONS = "opinions=no"

type _FeatureSet = tuple[int, ...]
"""The ids of the attribute types that describe items. If it is empty, categories do."""
_CATEGORIES_ONLY: _FeatureSet = ()


@dataclass(frozen=True)
class _ColdStartSample:
    holdout: Holdout
    is_cold: BoolArray
    """With shape (item_count,)."""

    @classmethod
    def draw(cls, data: EvaluationData, cold_fraction: float, rng: Generator) -> Self:
        """The test set is the hidden likes of members who still have a training review."""
        member_ids = data.reviews.member_ids
        item_ids = data.reviews.item_ids
        is_hidden = splits.select_cold_items(item_ids, data.is_liked, cold_fraction, rng)
        is_eligible = is_hidden & data.is_liked & np.isin(member_ids, member_ids[~is_hidden])
        test_member_ids = rng.permutation(np.unique(member_ids[is_eligible]))[:MAX_TEST_MEMBERS]
        holdout = data.hold_out(is_hidden, is_eligible & np.isin(member_ids, test_member_ids))
        return cls(holdout, np.isin(data.dataset.items.ids, item_ids[is_hidden]))

    def get_train_dataset(self, feature_set: _FeatureSet) -> Dataset:
        """Return the training data with only the labels of `feature_set`."""
        dataset = self.holdout.train_dataset
        attribute_mask = np.isin(dataset.attributes.group_ids, feature_set)
        category_mask = np.full(len(dataset.categories), feature_set == _CATEGORIES_ONLY)
        return replace(
            dataset,
            attributes=dataset.attributes.filter_labels(attribute_mask),
            categories=dataset.categories.filter_labels(category_mask),
        )

    def evaluate_lists(self, scorer: Scorer) -> SplitMetrics:
        """Rank only the cold items. The gain of a hit is its degree of Like."""
        holdout = self.holdout
        gains = holdout.train_dataset.items.scale.to_like_degrees(holdout.test_reviews.stars)
        [lists] = holdout.rank_test_members(scorer, candidate_mask=self.is_cold, gains=gains)
        scores = {
            "Precision": lists.compute_precision(),
            "Recall": lists.compute_recall(),
            "F1": lists.compute_f1(),
            "Rank score": lists.compute_rank_score(),
        }
        return SplitMetrics(holdout.test_member_ids, scores)

    def evaluate_coverage(self, ranker: ClareRanker) -> SplitMetrics:
        """Return the fraction of the cold items that are the head of a rule."""
        cold_indices = np.flatnonzero(self.is_cold)
        has_rule = np.isin(cold_indices, ranker.rule_weights.indices).astype(float)
        scores = {"Coverage": MetricValue.from_mean(has_rule)}
        return SplitMetrics(ranker.items.ids[cold_indices], scores)

    def filter_active_members(self) -> Self:
        """Test only the members with at least `MIN_ACTIVE_MEMBER_RATINGS` training ratings."""
        holdout = self.holdout
        rating_counts = np.diff(holdout.test_member_interactions.stars.indptr)
        member_ids = holdout.test_member_ids[rating_counts >= MIN_ACTIVE_MEMBER_RATINGS]
        test = holdout.test_reviews
        test_reviews = test.take_rows(np.isin(test.member_ids, member_ids))
        return replace(self, holdout=replace(holdout, test_reviews=test_reviews))


class _Collectors(NamedTuple):
    measures: MetricCollector
    attributes: MetricCollector
    coverage: MetricCollector
    baselines: MetricCollector
    categories: MetricCollector
    members: MetricCollector


def run_experiment(data: EvaluationData, config: ExperimentConfig) -> ExperimentResult:
    data, notes = data.sample_members(config, DEFAULT_REVIEW_COUNT)
    sample_count = config.split_count or DEFAULT_SAMPLE_COUNT
    liked_item_count = len(np.unique(data.reviews.item_ids[data.is_liked]))
    require_count(liked_item_count, MIN_LIKED_ITEMS, "items that are liked")
    _, rating_counts = np.unique(data.reviews.member_ids[data.is_rated], return_counts=True)
    member_count = int((rating_counts > 1).sum())
    require_count(member_count, MIN_TEST_MEMBERS, "members with two ratings or more")
    labels, default_set = _get_feature_sets(data, config.attribute_slugs)
    collectors = _create_collectors(sample_count, labels[default_set])
    for percentage in COLD_ITEM_PERCENTAGES:
        for index in iterate_with_progress(f"{percentage}% cold", range(sample_count), "samples"):
            rng = config.create_rng(percentage, index)
            sample = _ColdStartSample.draw(data, percentage / 100, rng)
            for collector, label, split_metrics in _evaluate_sample(
                sample, collectors, labels, default_set
            ):
                collector.add_split(label, split_metrics, percentage)
    tables = [table for collector in collectors if (table := collector.build_table()).summaries]
    if _CATEGORIES_ONLY not in labels:
        notes.append("No item has a category, so MS is left out.")
    return ExperimentResult(tables, notes)


def _evaluate_sample(
    sample: _ColdStartSample,
    collectors: _Collectors,
    labels: dict[_FeatureSet, str],
    default_set: _FeatureSet,
) -> Iterator[tuple[MetricCollector, str, SplitMetrics]]:
    """Yield the collector, the row label and the metrics of each row of each table."""
    clare_spec = RANKER.get_spec("clare", _THESIS_CLARE_OPTIONS)
    clare_metrics = {}
    for feature_set, label in labels.items():
        ranker = clare_spec.fit(sample.get_train_dataset(feature_set))
        assert isinstance(ranker, ClareRanker)
        clare_metrics[feature_set] = sample.evaluate_lists(ranker)
        yield collectors.attributes, label, clare_metrics[feature_set]
        yield collectors.coverage, label, sample.evaluate_coverage(ranker)
        if feature_set == default_set:
            for measures in _list_measure_combinations():
                symbols = ", ".join(_MEASURE_SYMBOLS[measure] for measure in measures)
                yield (
                    collectors.measures,
                    symbols,
                    sample.evaluate_lists(ranker.with_score(measures)),
                )
            yield collectors.members, "all", clare_metrics[feature_set]
            active_metrics = sample.filter_active_members().evaluate_lists(ranker)
            yield collectors.members, f"{MIN_ACTIVE_MEMBER_RATINGS} ratings or more", active_metrics

    yield collectors.baselines, "clare", clare_metrics[default_set]
    # Naive Bayes uses only attributes.
    baseline_names = ["random"] if default_set == _CATEGORIES_ONLY else ["naive-bayes", "random"]
    for name in baseline_names:
        baseline = RANKER.get_spec(name).fit(sample.get_train_dataset(default_set))
        yield collectors.baselines, name, sample.evaluate_lists(baseline)

    if _CATEGORIES_ONLY in labels:
        dataset = sample.get_train_dataset(_CATEGORIES_ONLY)
        yield collectors.categories, "clare", clare_metrics[_CATEGORIES_ONLY]
        yield collectors.categories, "ms", sample.evaluate_lists(RANKER.get_spec("ms").fit(dataset))
        thesis_ms = ThesisMSRanker.fit(dataset)
        yield collectors.categories, "ms, as printed", sample.evaluate_lists(thesis_ms)


def _list_measure_combinations() -> list[tuple[RuleMeasure, ...]]:
    sizes = range(1, len(RuleMeasure) + 1)
    return [measures for size in sizes for measures in combinations(RuleMeasure, size)]


def _get_feature_sets(
    data: EvaluationData, requested_slugs: Collection[str]
) -> tuple[dict[_FeatureSet, str], _FeatureSet]:
    """Return the label of each feature set to try, and the set for the tables that use only one.

    An attribute type with a single value cannot give a rule, and is ignored.
    """
    categories = data.dataset.categories
    value_counts = Counter(data.dataset.attributes.group_ids.tolist())
    slugs = {pk: slug for pk, slug in data.attribute_slugs.items() if value_counts[pk] > 1}
    if invalid_slugs := set(requested_slugs) - set(slugs.values()):
        raise InputError(
            f"--attributes: {min(invalid_slugs)!r} is not a cold-start attribute type with two or "
            f"more values. Valid types: {', '.join(slugs.values()) or 'none'}."
        )
    require_count(len(slugs) + len(categories), 1, "category, or attribute type with two values")
    default_set = tuple(
        pk for pk, slug in slugs.items() if slug in requested_slugs or not requested_slugs
    )
    feature_sets = [_CATEGORIES_ONLY] if len(categories) else []
    feature_sets += combinations(slugs, 1)
    if len(slugs) <= _MAX_TYPES_FOR_PAIRS:
        feature_sets += combinations(slugs, 2)
    labels = {
        feature_set: " + ".join(slugs[pk] for pk in feature_set) or "categories"
        for feature_set in [*feature_sets, default_set]
    }
    return labels, default_set


def _create_collectors(sample_count: int, default_set_label: str) -> _Collectors:
    samples = f"in {sample_count} samples, which the test pairs"
    description = f"Lists of ten cold items, {samples}. A hit is a hidden like."
    default_set_description = f"{description} Items are described by {default_set_label}."
    create_collector = partial(
        MetricCollector, axis=Axis("Cold items, %", "linear"), pairing=Pairing.SPLITS
    )
    return _Collectors(
        measures=create_collector(
            "measures", "What a rule weighs: the harmonic mean of these", default_set_description
        ),
        attributes=create_collector("attributes", "What describes an item", description),
        coverage=create_collector(
            "coverage",
            "Coverage of cold items",
            f"The share of the cold items that get a rule, {samples}.",
        ),
        baselines=create_collector("rivals", "CLARE against other models", default_set_description),
        categories=create_collector(
            "categories", "CLARE against MS, by categories alone", description
        ),
        members=create_collector(
            "members",
            "Members with longer histories",
            default_set_description,
            pairing=Pairing.NONE,
        ),
    )
