from dataclasses import FrozenInstanceError, dataclass
from enum import StrEnum

import numpy as np
import pytest

from reviewsite.numeric.config import ConfigError, ModelConfig, ModelSpec, hyperparameter, option


class Metric(StrEnum):
    COSINE = "cosine"
    PEARSON = "pearson"


@dataclass(frozen=True, kw_only=True)
class SolverConfig(ModelConfig):
    tolerance: float = hyperparameter(0.1, gt=0, lt=1)


@dataclass(frozen=True, kw_only=True)
class ExampleConfig(ModelConfig):
    centre: bool = option(False)
    depth: int = option(1, ge=1, le=8)
    penalty: float = option(0.5, ge=0)
    metrics: tuple[Metric, ...] = option((Metric.COSINE,), min_length=1)
    without: tuple[str, ...] = option((), choices=("bias", "content"), in_form=False)
    half_lives: tuple[float, ...] = hyperparameter((1.5, 8.0), gt=0)
    solver: SolverConfig = hyperparameter(SolverConfig())


@dataclass(frozen=True)
class ExampleModel:
    data: str
    config: ExampleConfig

    @classmethod
    def fit(cls, data, config):
        return cls(data, config)


SPEC = ModelSpec(ExampleModel, ExampleConfig())


def test_options_are_converted_to_the_declared_types():
    options = "centre=YES depth=8 penalty=2 metrics=pearson,cosine without=bias"
    config = SPEC.with_options(options).config
    assert config == ExampleConfig(
        centre=True,
        depth=8,
        penalty=2.0,
        metrics=(Metric.PEARSON, Metric.COSINE),
        without=("bias",),
    )
    assert config.metrics[0] is Metric.PEARSON


@pytest.mark.parametrize("options", ["", "without="])
def test_empty_options_keep_the_defaults(options):
    assert SPEC.with_options(options) == SPEC


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("depth", "expected name=value; got 'depth'"),
        ("depth=0", "depth must be at least 1 and at most 8; got 0"),
        ("depth=9", "depth must be at least 1 and at most 8; got 9"),
        ("depth=1.5", "depth must be an integer; got '1.5'"),
        ("penalty=nan", "penalty must be a finite number; got nan"),
        ("penalty=inf", "penalty must be a finite number; got inf"),
        ("centre=maybe", "centre must be true or false; got 'maybe'"),
        ("metrics=", "metrics must be a list of 1 or more values; got []"),
        ("metrics=cosine,dice", "metrics must be one of cosine, pearson; got 'dice'"),
        ("without=all", "without must be one of bias, content; got 'all'"),
        (
            "half_lives=2",
            "unknown option 'half_lives' (valid options: centre, depth, penalty, metrics, without)",
        ),
    ],
)
def test_invalid_option_error_names_the_field_and_value(options, expected_message):
    with pytest.raises(ConfigError) as error:
        SPEC.with_options(options)
    assert str(error.value) == expected_message


@pytest.mark.parametrize(
    ("changes", "expected_message"),
    [
        ({"depth": True}, "depth must be an integer; got True"),
        ({"centre": 1}, "centre must be true or false; got 1"),
        ({"half_lives": 2.0}, "half_lives must be a tuple; got 2.0"),
        ({"half_lives": (1, 0)}, "half_lives must be greater than 0; got 0"),
        ({"solver": None}, "solver must be a SolverConfig; got None"),
    ],
)
def test_invalid_typed_value_is_rejected(changes, expected_message):
    with pytest.raises(ConfigError) as error:
        SPEC.with_config(**changes)
    assert str(error.value) == expected_message


@pytest.mark.parametrize("tolerance", [0, 1])
def test_strict_bounds_exclude_their_limits(tolerance):
    with pytest.raises(ConfigError, match="tolerance must be greater than 0 and less than 1"):
        SolverConfig(tolerance=tolerance)


def test_numpy_scalars_become_python_numbers():
    config = ExampleConfig(depth=np.int64(2), penalty=np.float64(0.25))
    assert type(config.depth) is int
    assert (config.penalty * np.ones(1, np.float32)).dtype == np.float32


def test_config_is_frozen():
    with pytest.raises(FrozenInstanceError):
        ExampleConfig().depth = 2


def test_form_fields_exclude_hyperparameters_and_hidden_options():
    fields = ExampleConfig.get_form_fields()
    assert [(field.name, field.value_type, field.is_tuple, field.choices) for field in fields] == [
        ("centre", bool, False, ()),
        ("depth", int, False, ()),
        ("penalty", float, False, ()),
        ("metrics", Metric, True, ("cosine", "pearson")),
    ]


def test_model_without_hyperparameters_accepts_no_option():
    with pytest.raises(ConfigError, match=r"unknown option 'depth' \(valid options: none\)"):
        ModelSpec(ExampleModel).with_options("depth=2")


def test_spec_fits_the_model_with_its_config():
    assert SPEC.with_config(depth=3).fit("data") == ExampleModel("data", ExampleConfig(depth=3))
