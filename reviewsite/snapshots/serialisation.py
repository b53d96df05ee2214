"""Conversion between model dataclasses and named arrays, without pickle.

A field is an array, a CSR matrix, a `bool`, `int`, `float`, `str` or `StrEnum`, a tuple of such
scalars, or a nested dataclass. Its key is the dotted path of field names, such as
`model.items.ids`.

Field names are therefore part of the file format. After adding, removing, renaming or retyping a
field, increment `file_format.FORMAT_VERSION`. Two checks catch an omission: a file whose keys
differ from its class's is rejected and the model is retrained, and
tests/snapshots/test_model_schemas.py compares every model's keys with a recorded list.
"""

from collections.abc import Collection, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeAliasType, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from reviewsite.snapshots.file_format import NamedArrays

_ROOT_KEY = "model"
_CSR_ATTRIBUTES = ("data", "indices", "indptr", "shape")
_SCALAR_TYPES = (bool, int, float, str)


class SchemaMismatchError(ValueError):
    """The keys of some arrays differ from those that a model class declares."""


def serialise_model(model: object) -> Iterator[tuple[str, NDArray[Any]]]:
    """Yield the key and the array of each field of `model`, depth first."""
    return _serialise_value(model, _ROOT_KEY)


def deserialise_model[T](model_class: type[T], arrays: NamedArrays) -> T:
    """Build a `model_class` that shares memory with `arrays`, after validating their keys."""
    validate_keys(model_class, arrays.keys())
    return cast(T, _deserialise_value(model_class, arrays, _ROOT_KEY))


def validate_keys(model_class: type, keys: Collection[str]) -> None:
    """Raise `SchemaMismatchError` unless `keys` are exactly those of `model_class`."""
    expected_keys = get_model_schema(model_class).keys()
    actual_keys = set(keys)
    if actual_keys != expected_keys:
        raise SchemaMismatchError(
            f"the array keys do not match the fields of {model_class.__name__}: "
            f"missing {sorted(expected_keys - actual_keys)}, "
            f"unexpected {sorted(actual_keys - expected_keys)}"
        )


def get_model_schema(model_class: type) -> dict[str, str]:
    """Return each key of `model_class` with its stored type, such as "array" or "float"."""
    return dict(_describe_value(model_class, _ROOT_KEY))


def _serialise_value(value: Any, key: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _serialise_value(getattr(value, field.name), f"{key}.{field.name}")
    elif isinstance(value, csr_array):
        value.sum_duplicates()  # Otherwise SciPy may do it in place, in read-only memory.
        for attribute in _CSR_ATTRIBUTES:
            yield f"{key}.{attribute}", np.asarray(getattr(value, attribute))
    else:
        yield key, np.asarray(value)


def _deserialise_value(annotation: Any, arrays: NamedArrays, key: str) -> Any:
    value_type = _get_runtime_type(annotation)
    if _is_dataclass_type(value_type):
        values = {
            name: _deserialise_value(field_annotation, arrays, f"{key}.{name}")
            for name, field_annotation in _get_field_annotations(value_type).items()
        }
        return value_type(**values)
    if value_type is csr_array:
        data, indices, indptr, shape = (arrays[f"{key}.{name}"] for name in _CSR_ATTRIBUTES)
        row_count, column_count = shape.tolist()
        return csr_array((data, indices, indptr), shape=(row_count, column_count))
    if value_type is tuple:
        element_type = get_args(_resolve_alias(annotation))[0]
        return tuple(map(element_type, arrays[key].tolist()))
    if issubclass(value_type, _SCALAR_TYPES):
        return value_type(arrays[key].item())
    return arrays[key]


def _describe_value(annotation: Any, key: str) -> Iterator[tuple[str, str]]:
    value_type = _get_runtime_type(annotation)
    if _is_dataclass_type(value_type):
        for name, field_annotation in _get_field_annotations(value_type).items():
            yield from _describe_value(field_annotation, f"{key}.{name}")
    elif value_type is csr_array:
        for attribute in _CSR_ATTRIBUTES:
            yield f"{key}.{attribute}", "array"
    elif value_type is np.ndarray:
        yield key, "array"
    else:
        stored_types = (base for base in (*_SCALAR_TYPES, tuple) if issubclass(value_type, base))
        if (stored_type := next(stored_types, None)) is None:
            raise TypeError(f"{key} has the type {annotation}, which a model file cannot store")
        yield key, stored_type.__name__


def _is_dataclass_type(value_type: type) -> bool:
    """As `is_dataclass`, whose type guard would make `value_type` a possible instance."""
    return is_dataclass(value_type)


@cache
def _get_field_annotations(dataclass_type: Any) -> dict[str, Any]:
    annotations = get_type_hints(dataclass_type)
    return {field.name: annotations[field.name] for field in fields(dataclass_type)}


def _get_runtime_type(annotation: Any) -> Any:
    """Strip aliases and type arguments: `NDArray[np.int64]` gives `np.ndarray`."""
    annotation = _resolve_alias(annotation)
    origin = get_origin(annotation)
    return annotation if origin is None else _get_runtime_type(origin)


def _resolve_alias(annotation: Any) -> Any:
    while isinstance(annotation, TypeAliasType):
        annotation = annotation.__value__
    return annotation
