"""M1 to M8 (6.5): predicting one hidden review of each member, whose text is hidden too."""

from dataclasses import replace
from itertools import product

from recommender.engine.aspect_mentions import ExtractionMethod
from recommender.engine.aspect_profiles import FeatureWeighting
from recommender.engine.predictors.categories import ReviewFeaturesPredictor
from recommender.engine.protocols import Predictor
from recommender.evaluation.aggregation import ABSTENTION_NOTE, MetricCollector
from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.dataset import EvaluationData, require_count
from recommender.evaluation.holdout import Holdout, find_reviews
from recommender.evaluation.metrics import SplitMetrics
from recommender.evaluation.progress import iterate_with_progress
from recommender.evaluation.results import Axis, ExperimentResult
from recommender.model_types import PREDICTOR
from reviewsite.numeric.sparse import replace_data

FEATURE_PERCENTAGES = (1, 2, 5, *range(10, 101, 10))
DEFAULT_SPLIT_COUNT = 5
MIN_REVIEWS_WITH_FEATURES = 100
WIDE_NEIGHBOUR_COUNT = 50
"""M5's neighbourhood size in 6.5.3. In 6.4.3, and on the site, it is 5."""

_M5_SPEC = PREDICTOR.get_spec("review-category-knn")
_M6_SPEC = PREDICTOR.get_spec("review-features")
_SPECS = {
    "M1 user-knn": PREDICTOR.get_spec("user-knn"),
    "M2 item-knn": PREDICTOR.get_spec("item-knn"),
    "M3 category-mean": PREDICTOR.get_spec("category-mean"),
    "M4 review-item-knn": PREDICTOR.get_spec("review-item-knn"),
    "M5 review-category-knn": _M5_SPEC,
    f"M5 review-category-knn, {WIDE_NEIGHBOUR_COUNT} nearest": _M5_SPEC.with_config(
        neighbour_count=WIDE_NEIGHBOUR_COUNT
    ),
    "M6 review-features, 1%": _M6_SPEC.with_config(share_kept=0.01),
    "M6 review-features, 100%": _M6_SPEC,
    "M7 majority": PREDICTOR.get_spec("majority"),
    "M8 random": PREDICTOR.get_spec("random"),
}


def run_experiment(data: EvaluationData, config: ExperimentConfig) -> ExperimentResult:
    _require_enough_data(data)
    split_count = config.split_count or DEFAULT_SPLIT_COUNT
    description = (
        f"Errors in stars on one hidden review of each member, in {split_count} splits. "
        f"{ABSTENTION_NOTE}"
    )
    orientation = MetricCollector(
        "orientation",
        "M6 by orientations or by ratings",
        f"{description} Shifted orientations have the mean of the training ratings.",
        Axis("Features kept"),
    )
    selection = MetricCollector(
        "selection", "M6’s weighting and selection", description, Axis("Features kept, %", "log")
    )
    models = MetricCollector("models", "The eight predictors", description)
    for split_index in range(split_count):
        holdout = data.hold_out_one_per_member(config.create_rng(split_index))
        progress_label = f"Split {split_index + 1} of {split_count}"
        for weighting in iterate_with_progress(
            progress_label, list(FeatureWeighting), "weightings"
        ):
            variants = _fit_m6_variants(holdout, weighting)
            for percentage in FEATURE_PERCENTAGES:
                predictor = variants["orientations"].with_share_kept(percentage / 100)
                selection.add_split(
                    weighting.value, _evaluate_model(holdout, predictor), percentage
                )
            for percentage, label in product((1, 100), variants):
                predictor = variants[label].with_share_kept(percentage / 100)
                condition = f"{weighting}, {percentage}%"
                orientation.add_split(label, _evaluate_model(holdout, predictor), condition)
        for label, spec in iterate_with_progress(progress_label, _SPECS.items()):
            models.add_split(label, _evaluate_model(holdout, spec.fit(holdout.train_dataset)))
    collectors = (orientation, selection, models)
    return ExperimentResult([collector.build_table() for collector in collectors])


def _require_enough_data(data: EvaluationData) -> None:
    require_count(len(data.dataset.categories), 2, "categories with items in them")
    mentions = data.dataset.load_mentions(ExtractionMethod.NEAREST)
    review_indices, is_present = find_reviews(data.reviews, mentions.member_ids, mentions.item_ids)
    review_count = len(set(review_indices[is_present].tolist()))
    require_count(review_count, MIN_REVIEWS_WITH_FEATURES, "reviews that name a feature")


def _fit_m6_variants(
    holdout: Holdout, weighting: FeatureWeighting
) -> dict[str, ReviewFeaturesPredictor]:
    """Return M6 with all features, for each source of the values in members' profiles.

    Orientations are centred on the middle of the scale, however high the ratings are. Shifting them
    to the ratings' mean shows how much of their error is only that bias.
    """
    spec = _M6_SPEC.with_config(weighting=weighting)
    by_orientations = spec.with_config(by_phrase=True).fit(holdout.train_dataset)
    by_ratings = spec.with_config(by_phrase=False).fit(holdout.train_dataset)
    assert isinstance(by_orientations, ReviewFeaturesPredictor)
    assert isinstance(by_ratings, ReviewFeaturesPredictor)
    profiles = by_orientations.member_profiles
    shift = (by_ratings.member_profiles.data - profiles.data).sum() / max(len(profiles.data), 1)
    shifted_profiles = replace_data(profiles, profiles.data + shift)
    return {
        "ratings": by_ratings,
        "orientations": by_orientations,
        "orientations, shifted": replace(by_orientations, member_profiles=shifted_profiles),
    }


def _evaluate_model(holdout: Holdout, predictor: Predictor) -> SplitMetrics:
    test = holdout.test_reviews
    predictions = holdout.predict_ratings(predictor)
    return SplitMetrics.from_predictions(predictions, test.stars, test.member_ids)
