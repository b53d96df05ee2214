"""The experiments, by the names that `evaluate` takes."""

from collections.abc import Callable
from typing import NamedTuple

from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import EvaluationData
from recommender.evaluation.experiments import clare, compare, farams, predictors, pref, pref_cf
from recommender.evaluation.results import ExperimentResult


class Experiment(NamedTuple):
    run: Callable[[EvaluationData, ExperimentConfig], ExperimentResult]
    description: str
    """For `evaluate --help`."""
    requires_analyses: bool = False
    """Whether pending reviews must be analysed first."""


EXPERIMENTS = {
    "compare": Experiment(
        compare.run_experiment, "every model, at each of the site's jobs", requires_analyses=True
    ),
    "farams": Experiment(farams.run_experiment, "suggestions from rules (3.4)"),
    "clare": Experiment(clare.run_experiment, "items that nobody has rated (4.5)"),
    "pref": Experiment(pref.run_experiment, "stars from words (5.4)", requires_analyses=True),
    "pref-cf": Experiment(
        pref_cf.run_experiment,
        "inferred stars in collaborative filtering (5.5)",
        requires_analyses=True,
    ),
    "predictors": Experiment(
        predictors.run_experiment, "M1 to M8, and profiles from reviews (6.5)"
    ),
}
