"""The hyperparameters of the default ranker, with one config for each of its parts."""

from dataclasses import dataclass
from enum import StrEnum

from recommender.engine.item_features import ItemFeatureConfig
from recommender.engine.rules.mining import DEFAULT_MAX_RULES_PER_HEAD
from reviewsite.numeric.config import ConfigError, ModelConfig, hyperparameter, option


class Component(StrEnum):
    """The scorers whose weights are tuned, in the order of every array that has a component axis.

    Users type the values in `without=`.
    """

    EASE = "ease"
    SEQUENTIAL_SHORT = "sequential_short"
    SEQUENTIAL_LONG = "sequential_long"
    ASSOCIATION_RULES = "association_rules"
    CONTENT = "content"
    TRENDING = "trending"
    POPULARITY = "popularity"


COMPONENT_NAMES = tuple(component.value for component in Component)


@dataclass(frozen=True, kw_only=True)
class FeedbackConfig(ModelConfig):
    dislike_threshold: float = hyperparameter(0.45, ge=0, lt=1)
    """The degree of Like up to which a rating is a dislike: just below mid-scale."""
    history_length_exponent: float = hyperparameter(0.5, ge=0)
    """Normalised likes are divided by (1 + the sum of the member's likes) ** this."""
    age_exponent: float = hyperparameter(0.1, ge=0)
    """Recency weights are divided by (1 + the rating's age in days) ** this."""


@dataclass(frozen=True, kw_only=True)
class EASEConfig(ModelConfig):
    l2_penalties: tuple[float, ...] = hyperparameter((540.0, 180.0, 60.0), gt=0, min_length=1)
    """The penalties that tuning tries, strongest first. With no holdout, the last is used."""
    penalty_exponent: float = hyperparameter(0.5, ge=0)
    """An item's penalty grows with this power of its diagonal element of the Gram matrix."""
    label_weight: float = hyperparameter(12.0, ge=0)
    """The weight of label similarity in the Gram matrix, in members."""
    activity_exponent: float = hyperparameter(0.1, ge=0)
    """A member's row is weighted by (median rating count / their rating count) ** this."""
    dislike_weight: float = hyperparameter(0.25, ge=0)
    """The input weight of a dislike, relative to a top rating. It uses negative weights only."""


@dataclass(frozen=True, kw_only=True)
class SequentialConfig(ModelConfig):
    half_life: float = hyperparameter(1.5, gt=0)
    """The number of later ratings after which a rating's weight has halved."""
    reverse_weight: float = hyperparameter(0.0, ge=0)
    """The weight of also training on reversed sequences, predicting an item from its successors."""
    window_half_lives: float = hyperparameter(3.0, gt=0)
    """The length of the context window in training, in half-lives."""
    l2_penalty_per_half_life: float = hyperparameter(80.0, gt=0)
    """The L2 penalty is this times `half_life`, because a longer window has more inputs."""
    penalty_exponent: float = hyperparameter(0.3, ge=0)
    """As in `EASEConfig`."""
    max_events: int = hyperparameter(150_000, ge=1)
    """The maximum number of dated ratings that are sampled as targets."""


@dataclass(frozen=True, kw_only=True)
class AssociationRuleConfig(ModelConfig):
    body_popularity_exponent: float = hyperparameter(0.6, ge=0)
    """A rule's support count is divided by (1 + its body's like count) ** this."""
    head_popularity_exponent: float = hyperparameter(0.3, ge=0)
    """It is also divided by (1 + its head's like count) ** this."""
    activity_exponent: float = hyperparameter(0.25, ge=0)
    """As in `EASEConfig`."""
    max_rules_per_head: int = hyperparameter(DEFAULT_MAX_RULES_PER_HEAD, ge=1)
    """The number of best-supported rules kept for each head."""


@dataclass(frozen=True, kw_only=True)
class ContentConfig(ModelConfig):
    title_weight: float = hyperparameter(3.0, ge=0)
    """The weight of title similarity, relative to label similarity."""
    similarity_exponent: float = hyperparameter(2.0, gt=0)
    """Similarity is raised to this power, so that only near neighbours have much weight."""
    popularity_exponent: float = hyperparameter(0.3, ge=0)
    """The weight of a target item is multiplied by its popularity ** this."""


@dataclass(frozen=True, kw_only=True)
class PopularityConfig(ModelConfig):
    activity_exponent: float = hyperparameter(0.5, ge=0)
    """As in `EASEConfig`."""
    single_rating_weight: float = hyperparameter(0.2, ge=0)
    """The weight of a member who has only one rating."""
    like_multiplier: float = hyperparameter(2.0, gt=0)
    """An item's popularity is 1 + this * its weighted like count."""


@dataclass(frozen=True, kw_only=True)
class TrendingConfig(ModelConfig):
    period_count: int = hyperparameter(400, ge=1)
    """The approximate number of periods, each with equally many ratings, on a large site."""
    min_ratings_per_period: int = hyperparameter(25, ge=1)
    """Gives a small site fewer periods."""
    decay_periods: float = hyperparameter(2.0, gt=0)
    """A period's weight falls by a factor of e at this distance from the member's period."""
    window_periods: int = hyperparameter(16, ge=0)
    """Periods at a greater distance than this have no weight."""
    history_length_exponent: float = hyperparameter(0.25, ge=0)
    """Scores are divided by (1 + the sum of the member's likes) ** this."""


@dataclass(frozen=True, kw_only=True)
class ColdStartConfig(ModelConfig):
    l2_penalty: float = hyperparameter(12.0, gt=0)
    """The penalty of the kernel ridge regression."""
    raw_like_weight: float = hyperparameter(0.3, ge=0)
    """The regression target is the member's EASE scores plus this times their own likes."""
    prior_weight: float = hyperparameter(0.1, ge=0)
    """The weight of the mean member's likes, which is added to every member's target."""
    relative_top_score: float = hyperparameter(0.25, ge=0)
    """A member's top new item scores about this fraction of their top warm item."""
    calibration_member_count: int = hyperparameter(100, ge=1)
    """The maximum number of members sampled to estimate the top score."""


@dataclass(frozen=True, kw_only=True)
class TuningConfig(ModelConfig):
    initial_weights: tuple[float, ...] = hyperparameter((7.0, 4.0, 5.0, 4.0, 3.0, 3.0, 4.0), ge=0)
    """The prior mean of each `Component`'s weight, and its value if there is no holdout."""
    weight_l2_penalty: float = hyperparameter(0.04, ge=0)
    """Penalises the squared distance of the weights from `initial_weights`."""
    min_popularity_exponent: float = hyperparameter(-0.3, le=0)
    """The total score is multiplied by popularity ** an exponent, tuned from this up to 0."""
    exponent_l2_penalty: float = hyperparameter(10.0, ge=0)
    """Penalises the square of that exponent."""
    sigmoid_scale: float = hyperparameter(1.5, gt=0)
    """Multiplies score differences in the sigmoid that approximates a rank."""
    rank_decay: float = hyperparameter(25.0, gt=0)
    """The smooth cut-off of NDCG: the gain falls by a further factor of e over this many ranks."""
    fold_count: int = hyperparameter(4, ge=2)
    """The number of folds of members. Folds are used until there are enough holdout cases."""
    max_holdout_cases: int = hyperparameter(4000, ge=1)
    """The maximum number of held-out likes."""
    max_holdout_scores: int = hyperparameter(100_000_000, ge=1)
    """The maximum of held-out likes times items, which bounds the time on a large catalogue."""
    early_rating_weight: float = hyperparameter(0.25, ge=0)
    """How strongly the holdout oversamples members' early ratings. 0 samples uniformly."""
    top_negative_count: int = hyperparameter(60, ge=1)
    """The number of hard negatives per case that rank highest under the initial weights."""
    discounted_negative_count: int = hyperparameter(30, ge=1)
    """The number that rank highest under `min_popularity_exponent`."""
    component_negative_count: int = hyperparameter(25, ge=1)
    """The number, for each component, that rank highest when that component is boosted."""
    component_boost: float = hyperparameter(2.0, ge=0)
    """The weight that such a boost adds, as a multiple of the sum of `initial_weights`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.initial_weights) != len(Component):
            raise ConfigError(
                f"initial_weights must have {len(Component)} values; got {self.initial_weights}"
            )


@dataclass(frozen=True, kw_only=True)
class AttributionConfig(ModelConfig):
    candidates_per_item: int = hyperparameter(3, ge=1)
    """The number of a member's ratings that are ablated for each recommended item."""
    personal_score_ratio: float = hyperparameter(1.25, ge=0)
    """A rating is cited only if the total score exceeds the non-personalised part times this."""
    preference_factor: float = hyperparameter(3.0, ge=1)
    """Multiplies the score delta of a like, and of an item sharing an attribute with a new one."""
    min_content_fraction: float = hyperparameter(1 / 3, ge=0, le=1)
    """A shared label is cited if content scorers cause more than this fraction of the delta."""


@dataclass(frozen=True, kw_only=True)
class HybridConfig(ModelConfig):
    without: tuple[Component, ...] = option((), in_form=False)
    """Components whose weight is fixed at 0, for ablation studies."""

    max_head_items: int = hyperparameter(3000, ge=1)
    """The number of most-rated items that dense weight matrices cover. Memory is its square."""
    long_tail_content_weight: float = hyperparameter(0.5, ge=0)
    """The weight of `LongTailContentScorer`, where the tuned weights sum to 1."""
    calibration_score_count: int = hyperparameter(400_000, ge=1)
    """Components are normalised on a sample of members that has about this many scores."""
    calibration_member_count: int = hyperparameter(30, ge=1)
    """The size of that sample, if the catalogue is so large that it would be smaller."""

    features: ItemFeatureConfig = hyperparameter(ItemFeatureConfig())
    feedback: FeedbackConfig = hyperparameter(FeedbackConfig())
    ease: EASEConfig = hyperparameter(EASEConfig())
    sequential_short: SequentialConfig = hyperparameter(SequentialConfig())
    sequential_long: SequentialConfig = hyperparameter(
        SequentialConfig(half_life=8.0, reverse_weight=0.4)
    )
    association_rules: AssociationRuleConfig = hyperparameter(AssociationRuleConfig())
    content: ContentConfig = hyperparameter(ContentConfig())
    trending: TrendingConfig = hyperparameter(TrendingConfig())
    popularity: PopularityConfig = hyperparameter(PopularityConfig())
    cold_start: ColdStartConfig = hyperparameter(ColdStartConfig())
    tuning: TuningConfig = hyperparameter(TuningConfig())
    attribution: AttributionConfig = hyperparameter(AttributionConfig())
