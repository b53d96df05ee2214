"""The rating models, by the public names that `--model` takes."""

from reviewsite.numeric.config import ModelSpec
from sentiment.engine.baselines.classifiers import (
    TWO_POINT_CLASSES,
    DaveClassifier,
    NaiveBayesClassifier,
    NaiveBayesClassifierConfig,
    SummedStrengthsClassifier,
    SummedStrengthsConfig,
)
from sentiment.engine.baselines.constant import ItemMeanBaseline, MajorityBaseline
from sentiment.engine.baselines.svr import GraphConfig, GraphModel, SVRConfig, SVRModel
from sentiment.engine.corpus import RatingModel
from sentiment.engine.pref import PrefConfig, PrefModel
from sentiment.engine.stacking.model import StackedRatingConfig, StackedRatingModel

DEFAULT_RATING_MODEL = "blend"
PREF_RATING_MODEL = "pref"

RATING_MODELS: dict[str, ModelSpec[RatingModel]] = {
    DEFAULT_RATING_MODEL: ModelSpec(StackedRatingModel, StackedRatingConfig()),
    PREF_RATING_MODEL: ModelSpec(PrefModel, PrefConfig()),
    "pref-pruned": ModelSpec(PrefModel, PrefConfig(prune_dictionary=True)),
    "majority": ModelSpec(MajorityBaseline),
    "item-mean": ModelSpec(ItemMeanBaseline),
    "naive-bayes": ModelSpec(NaiveBayesClassifier, NaiveBayesClassifierConfig()),
    "dave": ModelSpec(DaveClassifier),
    "svr": ModelSpec(SVRModel, SVRConfig()),
    "graph": ModelSpec(GraphModel, GraphConfig()),
    "summed-strengths": ModelSpec(SummedStrengthsClassifier, SummedStrengthsConfig()),
    "summed-strengths-2": ModelSpec(
        SummedStrengthsClassifier, SummedStrengthsConfig(level_classes=TWO_POINT_CLASSES)
    ),
}
