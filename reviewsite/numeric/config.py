"""Frozen, validated model configs, and the pairing of a model class with a config.

A config is a dataclass that derives from `ModelConfig`. Each field declares its default and its
valid range, and the docstring below the field explains it:

    @dataclass(frozen=True, kw_only=True)
    class KNNConfig(ModelConfig):
        neighbour_count: int = hyperparameter(50, ge=1)
        pearson: bool = option(False)

A field has one of the types `bool`, `int`, `float`, `str` or a `StrEnum`, is a tuple of one of
these, or is a nested config. Field names are public in two ways. They are array keys in model
files, so renaming one needs a new model format version. The name of an `option` is also typed by
users and stored in the database.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cache
from numbers import Integral, Real
from typing import Any, Protocol, Self, TypedDict, Unpack, get_args, get_origin, get_type_hints

_BOOLEAN_LITERALS = {"true": True, "yes": True, "false": False, "no": False}
_TYPE_DESCRIPTIONS: dict[type, str] = {
    bool: "true or false",
    int: "an integer",
    float: "a finite number",
    str: "a string",
}


class ConfigError(ValueError):
    """A config value or an option string is invalid. The message names the field and the value."""


class Constraints(TypedDict, total=False):
    """Limits on a field's value. For a tuple, all but `min_length` apply to each element."""

    ge: float
    gt: float
    le: float
    lt: float
    choices: Collection[str]
    min_length: int


def hyperparameter[T](default: T, **constraints: Unpack[Constraints]) -> T:
    """Declare a config field that only Python code can set."""
    return field(default=default, metadata={"constraints": constraints})


def option[T](default: T, *, in_form: bool = True, **constraints: Unpack[Constraints]) -> T:
    """Declare a config field that users can set with `--options`.

    The admin's form also shows it, unless `in_form` is false.
    """
    metadata = {"constraints": constraints, "is_option": True, "in_form": in_form}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class ConfigField:
    """The declaration of one field of a config class."""

    name: str
    value_type: type
    """The field's type or, if `is_tuple`, the type of its elements."""
    is_tuple: bool
    constraints: Constraints
    is_option: bool
    in_form: bool

    @property
    def choices(self) -> tuple[str, ...]:
        """The valid values of an enum or a restricted string. Empty for any other field."""
        if issubclass(self.value_type, StrEnum):
            return tuple(member.value for member in self.value_type)
        return tuple(self.constraints.get("choices", ()))

    def parse_value(self, text: str) -> Any:
        """Convert an option's `text` to a validated value. Commas separate a tuple's elements."""
        if self.is_tuple:
            return self.clean_value([self._parse_scalar(part) for part in text.split(",") if part])
        return self.clean_value(self._parse_scalar(text))

    def clean_value(self, value: object) -> object:
        """Return `value` converted to the declared type, or raise `ConfigError`."""
        if not self.is_tuple:
            return self._clean_scalar(value)
        if not isinstance(value, tuple | list):
            raise self._build_error("a tuple", value)
        if len(value) < (min_length := self.constraints.get("min_length", 0)):
            raise self._build_error(f"a list of {min_length} or more values", value)
        return tuple(map(self._clean_scalar, value))

    def _parse_scalar(self, text: str) -> object:
        """Return `text` itself if it cannot be converted, for `_clean_scalar` to reject."""
        if self.value_type is bool:
            return _BOOLEAN_LITERALS.get(text.lower(), text)
        try:
            return self.value_type(text) if self.value_type in (int, float) else text
        except ValueError:
            return text

    def _clean_scalar(self, value: Any) -> object:
        if choices := self.choices:
            if value not in choices:
                raise self._build_error(f"one of {', '.join(choices)}", value)
            return self.value_type(str(value))
        if not self._has_valid_type(value):
            description = _TYPE_DESCRIPTIONS.get(self.value_type, f"a {self.value_type.__name__}")
            raise self._build_error(description, value)
        if self.value_type not in (int, float):
            return value
        self._check_bounds(value)
        # A NumPy scalar would change the dtype of every float32 array that it multiplies.
        return self.value_type(value)

    def _has_valid_type(self, value: object) -> bool:
        if isinstance(value, bool):
            return self.value_type is bool
        if self.value_type is float:
            return isinstance(value, Real) and math.isfinite(value)
        return isinstance(value, Integral if self.value_type is int else self.value_type)

    def _check_bounds(self, value: float) -> None:
        bounds = self.constraints
        requirements: dict[str, bool] = {}
        if "ge" in bounds:
            requirements[f"at least {bounds['ge']}"] = value >= bounds["ge"]
        if "gt" in bounds:
            requirements[f"greater than {bounds['gt']}"] = value > bounds["gt"]
        if "le" in bounds:
            requirements[f"at most {bounds['le']}"] = value <= bounds["le"]
        if "lt" in bounds:
            requirements[f"less than {bounds['lt']}"] = value < bounds["lt"]
        if not all(requirements.values()):
            raise self._build_error(" and ".join(requirements), value)

    def _build_error(self, requirement: str, value: object) -> ConfigError:
        return ConfigError(f"{self.name} must be {requirement}; got {value!r}")


@dataclass(frozen=True, kw_only=True)
class ModelConfig:
    """The base of all configs, and itself the config of a model with no hyperparameters.

    Construction validates every field and converts it to its declared type, so a config that is
    read from a model file equals the one that was written. For a rule that spans fields, override
    `__post_init__`, call `super()` first, and raise `ConfigError`.
    """

    def __post_init__(self) -> None:
        for config_field in self._get_fields():
            value = config_field.clean_value(getattr(self, config_field.name))
            object.__setattr__(self, config_field.name, value)

    @classmethod
    def get_option_fields(cls) -> list[ConfigField]:
        """Return the fields that `--options` can set, in declaration order."""
        return [config_field for config_field in cls._get_fields() if config_field.is_option]

    @classmethod
    def get_form_fields(cls) -> list[ConfigField]:
        """Return the options that the admin's form shows, in declaration order."""
        return [option_field for option_field in cls.get_option_fields() if option_field.in_form]

    def with_options(self, options: Mapping[str, str]) -> Self:
        """Return a copy with `options` applied. They are as `parse_options` returns them."""
        by_name = {option_field.name: option_field for option_field in self.get_option_fields()}
        if unknown_names := options.keys() - by_name.keys():
            valid_names = ", ".join(by_name) or "none"
            raise ConfigError(
                f"unknown option {min(unknown_names)!r} (valid options: {valid_names})"
            )
        changes = {name: by_name[name].parse_value(text) for name, text in options.items()}
        return replace(self, **changes)

    @classmethod
    @cache
    def _get_fields(cls) -> tuple[ConfigField, ...]:
        annotations = get_type_hints(cls)
        config_fields = []
        for declaration in fields(cls):
            annotation = annotations[declaration.name]
            is_tuple = get_origin(annotation) is tuple
            config_fields.append(
                ConfigField(
                    name=declaration.name,
                    value_type=get_args(annotation)[0] if is_tuple else annotation,
                    is_tuple=is_tuple,
                    constraints=declaration.metadata.get("constraints", {}),
                    is_option=declaration.metadata.get("is_option", False),
                    in_form=declaration.metadata.get("in_form", False),
                )
            )
        return tuple(config_fields)


class Trainable(Protocol):
    @classmethod
    def fit(cls, data: Any, config: Any, /) -> Self: ...


@dataclass(frozen=True)
class ModelSpec[ModelT: Trainable]:
    """A model class and the config to fit it with. Registries map model names to these."""

    model_class: type[ModelT]
    config: ModelConfig = field(default_factory=ModelConfig)

    def with_options(self, options_text: str) -> Self:
        """Return a copy with `options_text` applied, such as "longest_body=2 dislikes=yes"."""
        return replace(self, config=self.config.with_options(parse_options(options_text)))

    def with_config(self, **changes: Any) -> Self:
        """Return a copy with config fields replaced by typed values. They need not be options."""
        return replace(self, config=replace(self.config, **changes))

    def fit(self, data: Any) -> ModelT:
        return self.model_class.fit(data, self.config)


def parse_options(options_text: str) -> dict[str, str]:
    """Split "longest_body=2 score=support,confidence" into names and unconverted values."""
    options = {}
    for assignment in options_text.split():
        name, separator, text = assignment.partition("=")
        if not separator:
            raise ConfigError(f"expected name=value; got {assignment!r}")
        options[name] = text
    return options
