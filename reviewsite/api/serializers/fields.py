"""Serializer fields that several resources use."""

from functools import cached_property
from operator import attrgetter
from typing import Any, override

from django.http import QueryDict
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import SkipField, empty

from reviewsite.catalogue.selectors import get_catalogue_or_none

MAX_ID = 2**53
"""The largest integer that JavaScript represents exactly."""


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **kwargs)


class IdListField(serializers.ListField):
    """A list of ids. A query string may repeat the parameter, or separate ids with commas."""

    def __init__(self, *, max_length: int, **kwargs: Any) -> None:
        super().__init__(child=IdField(), max_length=max_length, **kwargs)

    @override
    def get_value(self, dictionary: Any) -> Any:
        values = super().get_value(dictionary)
        if isinstance(dictionary, QueryDict) and isinstance(values, list):
            return [raw_id for value in values for raw_id in value.split(",") if raw_id]
        return values


class CatalogueField(serializers.SlugField):
    """Accepts a catalogue's slug. Its validated value is the `Catalogue`."""

    @override
    def run_validation(self, data: Any = empty) -> Any:
        slug = super().run_validation(data)
        if not slug:
            raise SkipField
        if catalogue := get_catalogue_or_none(slug):
            return catalogue
        raise serializers.ValidationError("There is no such catalogue.")


@extend_schema_field(str)
class AbsoluteURLField(serializers.ReadOnlyField):
    """Prefixes the request's origin to the path that the attribute or method `source` gives."""

    def __init__(self, source: str = "get_absolute_url") -> None:
        super().__init__(source=source)
        self._get_source = attrgetter(source)

    @cached_property
    def _origin(self) -> str:
        return str(self.context["request"].build_absolute_uri("/")).removesuffix("/")

    @override
    def get_attribute(self, instance: Any) -> Any:
        """DRF's own lookup inspects a method's signature for each row, which is slow."""
        value = self._get_source(instance)
        return value() if callable(value) else value

    @override
    def to_representation(self, value: str) -> str:
        return f"{self._origin}{value}"
