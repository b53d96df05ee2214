"""PREF (5.4): predicting a review's rating class from its text, by cross-validation."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from recommender.evaluation import splits
from recommender.evaluation.aggregation import MetricCollector
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import EvaluationData, require_count
from recommender.evaluation.metrics import SplitMetrics
from recommender.evaluation.progress import iterate_with_progress
from recommender.evaluation.rating_scales import FOUR_POINT, THREE_POINT, TWO_POINT, CoarseScale
from recommender.evaluation.results import Axis, ExperimentResult
from recommender.evaluation.text_splits import (
    MIN_RATED_DOCUMENTS,
    RATED_DOCUMENTS_DESCRIPTION,
    build_test_corpus,
)
from reviewsite.catalogue.constants import MAX_STARS
from reviewsite.numeric.types import IntArray
from sentiment.engine.baselines.classifiers import SummedStrengthsClassifier
from sentiment.engine.corpus import Corpus, Document, RatingModel
from sentiment.engine.dictionary import LEVEL_STARS
from sentiment.engine.pref import THESIS_EMPHASIS_WEIGHT, THESIS_SMOOTHING, PrefModel
from sentiment.engine.records import NEGATION_PREFIX
from sentiment.engine.registry import DEFAULT_RATING_MODEL, RATING_MODELS

DEFAULT_FOLD_COUNT = 5
THESIS_TRAIN_SIZE = 1500
LEARNING_CURVE_SIZES = (300, 600, 900, 1200, 1500, 2400, 3600, 4800)
MIN_CLASS_SIZE = 30
EMPHASIS_WEIGHTS = {"1/3": 1 / 3, "1": 1, "2": 2, "3": 3, "5": 5, "10": 10}

_MIN_LEARNING_CURVE_POINTS = 3
_PREF_SPEC = RATING_MODELS["pref"]
_THESIS_PREF_LABEL = f"pref, smoothing {THESIS_SMOOTHING}"

type _Trainers = Mapping[str, Callable[[Corpus], RatingModel]]
"""Functions that return a fitted model, by row label."""


class _Row(NamedTuple):
    table_key: str
    condition: object
    label: str
    metrics: SplitMetrics


@dataclass(frozen=True)
class Fold:
    """One cross-validation fold, whose documents are quantised to `scale`."""

    scale: CoarseScale
    train_documents: list[Document]
    test_documents: list[Document]

    def build_corpus(self, indices: Iterable[int]) -> Corpus:
        """Return a corpus of the training documents at `indices`."""
        documents = [self.train_documents[index] for index in indices]
        return Corpus.from_documents(documents, self.scale.min_stars)

    def get_trainers(self) -> _Trainers:
        """Return the models to compare on this scale.

        The majority class is that of the whole fold, since a balanced sample has none. The default
        model is left to `compare`: it would be the best, and every test would be against it.
        """
        majority = RATING_MODELS["majority"].fit(
            self.build_corpus(range(len(self.train_documents)))
        )
        specs = {
            name: spec
            for name, spec in RATING_MODELS.items()
            if name != DEFAULT_RATING_MODEL and spec.model_class is not SummedStrengthsClassifier
        }
        specs["summed-strengths"] = RATING_MODELS["summed-strengths"].with_config(
            level_classes=self.scale.level_classes
        )
        return {
            **{name: spec.fit for name, spec in specs.items()},
            "majority": lambda corpus: majority,
            _THESIS_PREF_LABEL: lambda corpus: PrefModel(THESIS_SMOOTHING),
        }

    def evaluate_models(self, train_corpus: Corpus, trainers: _Trainers) -> dict[str, SplitMetrics]:
        """Fit each model on `train_corpus`, and return its test errors in classes."""
        scale = self.scale
        test_corpus = build_test_corpus(self.test_documents, train_corpus)
        targets = np.array([document.stars for document in self.test_documents], float)
        metrics_by_label = {}
        for label, train in trainers.items():
            stars = train(train_corpus).predict(test_corpus).stars.clip(scale.min_stars, MAX_STARS)
            metrics_by_label[label] = SplitMetrics.from_predictions(
                stars / scale.spacing,
                targets / scale.spacing,
                test_corpus.member_ids,
                average_by_member=False,
            )
        return metrics_by_label


def run_experiment(data: EvaluationData, config: ExperimentConfig) -> ExperimentResult:
    documents = [document for document in data.load_documents() if document.stars is not None]
    require_count(len(documents), MIN_RATED_DOCUMENTS, RATED_DOCUMENTS_DESCRIPTION)
    fold_count = config.split_count or DEFAULT_FOLD_COUNT
    fold_indices = splits.assign_folds(len(documents), fold_count, config.create_rng())
    max_balanced_sizes = {}
    for scale in (THREE_POINT, FOUR_POINT, TWO_POINT):
        classes = scale.to_classes(document.stars for document in documents)
        _require_class_sizes(scale, classes)
        max_balanced_sizes[scale] = _get_max_balanced_size(scale, classes, fold_indices, fold_count)
    train_size = min(THESIS_TRAIN_SIZE, *max_balanced_sizes.values())
    collectors = _create_collectors(fold_count, train_size)
    steps = list(product(max_balanced_sizes, range(fold_count)))
    for scale, fold_index in iterate_with_progress("Scales and folds", steps, "folds"):
        quantised_documents = scale.quantise_documents(documents)
        is_test = fold_indices == fold_index
        fold = Fold(
            scale,
            train_documents=list(compress(quantised_documents, ~is_test)),
            test_documents=list(compress(quantised_documents, is_test)),
        )
        rng = config.create_rng(scale.class_count, fold_index)
        for row in _evaluate_fold(fold, train_size, max_balanced_sizes[scale], rng):
            collectors[row.table_key].add_split(row.label, row.metrics, row.condition)
    notes = []
    if train_size < THESIS_TRAIN_SIZE:
        notes.append(
            f"The rarest class allows balanced samples of {train_size:,}; "
            f"the thesis has {THESIS_TRAIN_SIZE:,}."
        )
    return ExperimentResult([collector.build_table() for collector in collectors.values()], notes)


def _evaluate_fold(
    fold: Fold, train_size: int, max_balanced_size: int, rng: Generator
) -> Iterator[_Row]:
    scale = fold.scale
    trainers = fold.get_trainers()
    classes = scale.to_classes(document.stars for document in fold.train_documents)
    balanced_order = splits.interleave_classes(classes, rng).tolist()
    balanced_corpus = fold.build_corpus(balanced_order[:train_size])
    balanced_metrics = fold.evaluate_models(balanced_corpus, trainers)
    yield from _build_rows("balanced", scale, balanced_metrics)
    if scale is TWO_POINT:  # The scale of the 2006 paper, which the thesis drops.
        return

    random_order = rng.permutation(len(fold.train_documents)).tolist()
    natural_corpus = fold.build_corpus(random_order[:train_size])
    yield from _build_rows("natural", scale, fold.evaluate_models(natural_corpus, trainers))

    curve_trainers = {
        label: trainers[label] for label in ("pref", _THESIS_PREF_LABEL, "svr", "majority")
    }
    for size in _get_learning_curve_sizes(max_balanced_size):
        curve_metrics = fold.evaluate_models(
            fold.build_corpus(balanced_order[:size]), curve_trainers
        )
        yield from _build_rows(f"learning-{scale.class_count}", size, curve_metrics)

    yield _Row("pruning", scale, "whole dictionary", balanced_metrics["pref"])
    yield _Row("pruning", scale, "pruned", balanced_metrics["pref-pruned"])

    yield _Row("negation", scale, "negation marked", balanced_metrics["pref"])
    unmarked_fold = replace(fold, test_documents=_remove_negation(fold.test_documents))
    unmarked_documents = _remove_negation(balanced_corpus.documents)
    unmarked_corpus = Corpus.from_documents(unmarked_documents, scale.min_stars)
    unmarked_metrics = unmarked_fold.evaluate_models(unmarked_corpus, {"ignored": _PREF_SPEC.fit})
    yield from _build_rows("negation", scale, unmarked_metrics)

    weight_trainers = {
        f"weight {label}": _PREF_SPEC.with_config(emphasis_weight=weight).fit
        for label, weight in EMPHASIS_WEIGHTS.items()
    }
    yield from _build_rows("weights", scale, fold.evaluate_models(balanced_corpus, weight_trainers))


def _build_rows(
    table_key: str, condition: object, metrics_by_label: Mapping[str, SplitMetrics]
) -> list[_Row]:
    return [
        _Row(table_key, condition, label, metrics) for label, metrics in metrics_by_label.items()
    ]


def _get_learning_curve_sizes(max_size: int) -> list[int]:
    sizes = [size for size in LEARNING_CURVE_SIZES if size <= max_size]
    if len(sizes) < _MIN_LEARNING_CURVE_POINTS:
        return [max_size // 4, max_size // 2, max_size]
    return sizes


def _get_max_balanced_size(
    scale: CoarseScale, classes: IntArray, fold_indices: IntArray, fold_count: int
) -> int:
    """Return the size of the largest balanced sample that every fold's training set allows."""
    min_class_size = min(
        np.bincount(classes[fold_indices != fold_index], minlength=scale.class_count).min()
        for fold_index in range(fold_count)
    )
    return scale.class_count * int(min_class_size)


def _remove_negation(documents: Sequence[Document]) -> list[Document]:
    """Return `documents` with `NEGATION_PREFIX` stripped from their terms."""
    unmarked_documents = []
    for document in documents:
        terms = tuple(
            term._replace(word=term.word.removeprefix(NEGATION_PREFIX))
            if term.word.startswith(NEGATION_PREFIX)
            else term
            for term in document.analysis.terms
        )
        analysis = document.analysis._replace(terms=terms)
        unmarked_documents.append(document._replace(analysis=analysis))
    return unmarked_documents


def _require_class_sizes(scale: CoarseScale, classes: IntArray) -> None:
    class_sizes = np.bincount(classes, minlength=scale.class_count).tolist()
    for class_index, class_size in enumerate(class_sizes):
        stars = LEVEL_STARS[np.array(scale.level_classes) == class_index]
        description = f"{RATED_DOCUMENTS_DESCRIPTION} at {stars.min():g} to {stars.max():g} stars"
        require_count(class_size, MIN_CLASS_SIZE, description)


def _create_collectors(fold_count: int, train_size: int) -> dict[str, MetricCollector]:
    errors = f"Errors in classes, in {fold_count} folds."
    balanced = f"{errors} Trained on {train_size:,} reviews, equally many of each class."
    natural = f"{errors} Trained on {train_size:,} reviews, as they come."
    axis = Axis("Scale")
    learning_curves = [
        MetricCollector(
            f"learning-{scale.class_count}",
            f"Learning curve, {scale}",
            f"{errors} Trained on equally many of each class.",
            Axis("Training reviews", "log"),
        )
        for scale in (THREE_POINT, FOUR_POINT)
    ]
    collectors = [
        MetricCollector(
            "balanced", "PREF against other models, on balanced classes", balanced, axis
        ),
        MetricCollector("natural", "PREF against other models, on natural classes", natural, axis),
        *learning_curves,
        MetricCollector("pruning", "Pruning the dictionary to the lexicon’s words", balanced, axis),
        MetricCollector("negation", "Negation", balanced, axis),
        MetricCollector(
            "weights",
            "The weight of opinions on the item or in the title",
            f"{balanced} The site uses {THESIS_EMPHASIS_WEIGHT:g}.",
            axis,
        ),
    ]
    return {collector.key: collector for collector in collectors}
