from dataclasses import dataclass, make_dataclass
from enum import StrEnum

import numpy as np
import pytest
from scipy.sparse import csr_array

from reviewsite.numeric.types import CSRArray, FloatArray
from reviewsite.snapshots.serialisation import (
    SchemaMismatchError,
    deserialise_model,
    get_model_schema,
    serialise_model,
)
from tests.factories import round_trip_model


class Loss(StrEnum):
    SQUARED = "squared"
    HINGE = "hinge"


@dataclass(frozen=True, kw_only=True)
class ExampleConfig:
    loss: Loss = Loss.HINGE
    losses: tuple[Loss, ...] = (Loss.SQUARED, Loss.HINGE)
    penalties: tuple[float, ...] = (0.5, 2.0)
    names: tuple[str, ...] = ()
    rank: int = 3
    use_bias: bool = True


@dataclass(frozen=True)
class ExampleModel:
    biases: FloatArray
    weights: CSRArray
    config: ExampleConfig


def test_round_trip_preserves_values_and_types():
    model = ExampleModel(np.arange(3.0), csr_array(np.eye(2, 3)), ExampleConfig())
    loaded = round_trip_model(model)
    np.testing.assert_array_equal(loaded.biases, model.biases, strict=True)
    np.testing.assert_array_equal(loaded.weights.toarray(), np.eye(2, 3))
    assert repr(loaded.config) == repr(model.config)


@pytest.mark.parametrize(
    ("field_names", "message"),
    [
        (["mean", "deviation"], r"missing \['model.deviation'\], unexpected \['model.scale'\]"),
        (["mean"], r"missing \[\], unexpected \['model.scale'\]"),
        (["mean", "scale", "shift"], r"missing \['model.shift'\], unexpected \[\]"),
    ],
    ids=["renamed", "removed", "added"],
)
def test_arrays_of_a_changed_class_are_rejected(field_names, message):
    old_class = make_dataclass("Scaler", [("mean", float), ("scale", float)])
    new_class = make_dataclass("Scaler", [(name, float) for name in field_names])
    with pytest.raises(SchemaMismatchError, match=message):
        deserialise_model(new_class, dict(serialise_model(old_class(1.0, 2.0))))


def test_unsupported_field_type_is_named():
    with pytest.raises(TypeError, match=r"model\.counts has the type dict"):
        get_model_schema(make_dataclass("Counter", [("counts", dict[str, int])]))
