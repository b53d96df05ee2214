"""The rankers and predictors, by name. Users type these names, and the database stores them."""

from dataclasses import dataclass
from typing import NamedTuple

from recommender.engine.aspect_profiles import ProfileConfig
from recommender.engine.predictors.baselines import MajorityPredictor, RandomPredictor
from recommender.engine.predictors.categories import (
    CategoryMeanPredictor,
    ReviewCategoryKNNConfig,
    ReviewCategoryKNNPredictor,
    ReviewFeaturesPredictor,
)
from recommender.engine.predictors.gaussian_process import (
    GaussianProcessConfig,
    GaussianProcessPredictor,
)
from recommender.engine.predictors.kernels import KERNEL_NAMES
from recommender.engine.predictors.knn import (
    ItemKNNConfig,
    ItemKNNPredictor,
    ReviewItemKNNConfig,
    ReviewItemKNNPredictor,
    UserKNNConfig,
    UserKNNPredictor,
)
from recommender.engine.protocols import Predictor, Ranker
from recommender.engine.rankers.baselines import PopularityRanker, RandomRanker
from recommender.engine.rankers.blend.config import COMPONENT_NAMES, HybridConfig
from recommender.engine.rankers.blend.ranker import HybridRanker
from recommender.engine.rankers.clare import ClareConfig, ClareRanker
from recommender.engine.rankers.farams import FaramsConfig, FaramsRanker
from recommender.engine.rankers.naive_bayes import NaiveBayesRanker
from recommender.engine.rules.measures import RuleMeasure
from recommender.engine.similar_items import SimilarItems, SimilarItemsConfig
from reviewsite.numeric.config import ModelConfig, ModelSpec, option, parse_options

DEFAULT_MODEL_NAME = "blend"

RANKER_SPECS: dict[str, ModelSpec[Ranker]] = {
    DEFAULT_MODEL_NAME: ModelSpec(HybridRanker, HybridConfig()),
    "farams": ModelSpec(FaramsRanker, FaramsConfig()),
    # The thesis compares FARAMS with these five, each of which is a configuration of it.
    "far": ModelSpec(FaramsRanker, FaramsConfig(categories=False)),
    "ms": ModelSpec(FaramsRanker, FaramsConfig(crisp=True)),
    "ar": ModelSpec(FaramsRanker, FaramsConfig(crisp=True, categories=False)),
    "mar": ModelSpec(FaramsRanker, FaramsConfig(crisp=True, one_threshold=True, above_mean=True)),
    "asarm": ModelSpec(
        FaramsRanker,
        FaramsConfig(
            crisp=True,
            categories=False,
            raters_only=True,
            score=(RuleMeasure.SUPPORT, RuleMeasure.CONFIDENCE),
        ),
    ),
    "clare": ModelSpec(ClareRanker, ClareConfig()),
    "naive-bayes": ModelSpec(NaiveBayesRanker),
    "popular": ModelSpec(PopularityRanker),
    "random": ModelSpec(RandomRanker),
}

PREDICTOR_SPECS: dict[str, ModelSpec[Predictor]] = {
    DEFAULT_MODEL_NAME: ModelSpec(GaussianProcessPredictor, GaussianProcessConfig()),
    "user-knn": ModelSpec(UserKNNPredictor, UserKNNConfig()),
    "item-knn": ModelSpec(ItemKNNPredictor, ItemKNNConfig()),
    "category-mean": ModelSpec(CategoryMeanPredictor),
    "review-item-knn": ModelSpec(ReviewItemKNNPredictor, ReviewItemKNNConfig()),
    "review-category-knn": ModelSpec(ReviewCategoryKNNPredictor, ReviewCategoryKNNConfig()),
    "review-features": ModelSpec(ReviewFeaturesPredictor, ProfileConfig()),
    "majority": ModelSpec(MajorityPredictor),
    "random": ModelSpec(RandomPredictor),
}

SIMILAR_ITEMS_SPEC = ModelSpec(SimilarItems, SimilarItemsConfig())


class DefaultModelSpecs(NamedTuple):
    ranker: ModelSpec[Ranker]
    predictor: ModelSpec[Predictor]


@dataclass(frozen=True, kw_only=True)
class _DefaultModelOptions(ModelConfig):
    """The union of the options of the default ranker and the default predictor."""

    without: tuple[str, ...] = option(
        (), choices=tuple(dict.fromkeys(COMPONENT_NAMES + KERNEL_NAMES))
    )


def configure_default_models(options_text: str) -> DefaultModelSpecs:
    """Apply `options_text` to the ranker and the predictor that share `DEFAULT_MODEL_NAME`.

    Each name in `without=` applies to whichever of the two has such a component, so `content`
    applies to both. Raises `ConfigError` for a name that neither has, or for any other option.
    """
    excluded_names = _DefaultModelOptions().with_options(parse_options(options_text)).without
    return DefaultModelSpecs(
        ranker=RANKER_SPECS[DEFAULT_MODEL_NAME].with_config(
            without=[name for name in excluded_names if name in COMPONENT_NAMES]
        ),
        predictor=PREDICTOR_SPECS[DEFAULT_MODEL_NAME].with_config(
            without=[name for name in excluded_names if name in KERNEL_NAMES]
        ),
    )
