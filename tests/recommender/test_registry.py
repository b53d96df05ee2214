"""The registered models' configs: their public options, their validation and their storage."""

from dataclasses import fields

import pytest

from recommender.engine.predictors.gaussian_process import KernelTuningConfig
from recommender.engine.predictors.kernels import KERNEL_NAMES, KernelConfig
from recommender.engine.rankers.blend.config import COMPONENT_NAMES, TuningConfig
from recommender.engine.registry import (
    PREDICTOR_SPECS,
    RANKER_SPECS,
    SIMILAR_ITEMS_SPEC,
    configure_default_models,
)
from reviewsite.numeric.config import ConfigError
from tests.factories import round_trip_model
from tests.recommender.factories import (
    build_sequential_dataset,
    build_two_cluster_dataset,
    predict_rating,
    recommend_items,
)

FARAMS_OPTIONS = [
    "crisp",
    "categories",
    "longest_body",
    "least_confidence",
    "dislikes",
    "score",
    "one_threshold",
    "above_mean",
    "raters_only",
]
PROFILE_OPTIONS = ["extraction", "weighting", "share_kept", "by_phrase"]
FORM_OPTIONS_BY_MODEL = {
    **dict.fromkeys(["farams", "far", "ms", "ar", "mar", "asarm"], FARAMS_OPTIONS),
    **dict.fromkeys(["review-item-knn", "review-category-knn", "review-features"], PROFILE_OPTIONS),
    "clare": ["score", "opinions"],
    "user-knn": ["pearson", "full_overlap"],
}
NAMED_SPECS = [*RANKER_SPECS.items(), *PREDICTOR_SPECS.items(), ("similar", SIMILAR_ITEMS_SPEC)]
CONFIGURABLE_SPECS = [
    pytest.param(spec, id=name) for name, spec in NAMED_SPECS if fields(spec.config)
]


@pytest.mark.parametrize(("name", "spec"), NAMED_SPECS)
def test_public_option_names(name, spec):
    expected = FORM_OPTIONS_BY_MODEL.get(name, [])
    assert [field.name for field in spec.config.get_form_fields()] == expected
    option_names = [field.name for field in spec.config.get_option_fields()]
    assert option_names == (["without"] if name == "blend" else expected)


@pytest.mark.parametrize("spec", CONFIGURABLE_SPECS)
def test_model_file_stores_the_config(spec):
    assert round_trip_model(spec.fit(build_two_cluster_dataset())).config == spec.config


def test_model_file_stores_changed_options():
    spec = RANKER_SPECS["far"].with_options("longest_body=2 score=support,correlation")
    config = round_trip_model(spec.fit(build_two_cluster_dataset())).config
    assert config.longest_body == 2
    assert config.score == ("support", "correlation")
    assert config.categories is False


@pytest.mark.parametrize(
    ("name", "options", "expected_message"),
    [
        ("farams", "longest_body=9", "longest_body must be at least 1 and at most 8; got 9"),
        ("farams", "least_confidence=2", "least_confidence must be at least 0 and at most 1"),
        ("farams", "raters_only=yes", "raters_only=True requires crisp=True"),
        ("mar", "crisp=no", "above_mean=True requires crisp=True"),
        ("mar", "longest_body=2", "one_threshold=True requires longest_body=1; got longest_body=2"),
        ("asarm", "longest_body=3", "raters_only=True requires longest_body=1; got longest_body=3"),
        ("clare", "score=", "score must be a list of 1 or more values"),
        ("blend", "without=user_bias", "without must be one of ease, .*; got 'user_bias'"),
        ("user-knn", "full_overlap=0", "full_overlap must be at least 1; got 0"),
        ("review-features", "share_kept=0", "share_kept must be greater than 0 and at most 1"),
    ],
)
def test_invalid_options_are_rejected(name, options, expected_message):
    with pytest.raises(ConfigError, match=expected_message):
        (PREDICTOR_SPECS | RANKER_SPECS)[name].with_options(options)


@pytest.mark.parametrize(
    ("config_class", "changes", "expected_message"),
    [
        (TuningConfig, {"initial_weights": (1.0,)}, "initial_weights must have 7 values"),
        (KernelTuningConfig, {"initial_weights": (1.0,)}, "initial_weights must have 5 values"),
        (KernelConfig, {"bias_iterations": 4}, "less than bias_iterations=4; got 4"),
    ],
)
def test_inconsistent_hyperparameters_are_rejected(config_class, changes, expected_message):
    with pytest.raises(ConfigError, match=expected_message):
        config_class(**changes)


def test_without_zeroes_the_named_weights_of_each_default_model():
    specs = configure_default_models("without=ease,content,latent_rbf")
    dataset = build_sequential_dataset()
    component_weights = specs.ranker.fit(dataset).weighted_sum.component_weights
    kernel_weights = specs.predictor.fit(dataset).kernel_weights
    components = zip(COMPONENT_NAMES, component_weights, strict=True)
    kernels = zip(KERNEL_NAMES, kernel_weights, strict=True)
    assert [name for name, weight in components if not weight] == ["ease", "content"]
    assert [name for name, weight in kernels if not weight] == ["latent_rbf", "content"]


def test_default_models_without_options_are_the_registered_ones():
    assert configure_default_models("") == (RANKER_SPECS["blend"], PREDICTOR_SPECS["blend"])


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("without=knn", "without must be one of ease, .*, latent_rbf; got 'knn'"),
        ("crisp=yes", r"unknown option 'crisp' \(valid options: without\)"),
    ],
)
def test_default_models_reject_invalid_options(options, expected_message):
    with pytest.raises(ConfigError, match=expected_message):
        configure_default_models(options)


def test_default_models_still_answer_without_any_component():
    specs = configure_default_models(f"without={','.join(COMPONENT_NAMES + KERNEL_NAMES)}")
    dataset = build_sequential_dataset()
    assert len(recommend_items(specs.ranker.fit(dataset), {1: 5}, k=10)) == 10
    assert 1 <= predict_rating(specs.predictor.fit(dataset), {1: 5}, 2) <= 5
