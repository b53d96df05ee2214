"""Validation rules that the catalogue's services and forms share."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, ProhibitNullCharactersValidator

from reviewsite.catalogue.models import MAX_ATTRIBUTE_VALUE_LENGTH, Attribute, Item


class ErrorCollector:
    """Collects validation errors by field name, so that a service can report them together."""

    def __init__(self) -> None:
        self._errors: dict[str, list[ValidationError]] = {}

    @contextmanager
    def capture(self, field_name: str | None = None) -> Iterator[None]:
        """Record a `ValidationError` under `field_name`, or under its own keys if `None`."""
        try:
            yield
        except ValidationError as error:
            keyed_error = ValidationError({field_name: error}) if field_name else error
            keyed_error.update_error_dict(self._errors)

    def raise_if_any(self) -> None:
        if self._errors:
            raise ValidationError(self._errors)


def clean_text(text: str, max_length: int, *, required: bool = False) -> str:
    """Strip `text` and validate it, with the messages of a form's `CharField`."""
    text = text.strip()
    if required and not text:
        raise ValidationError("This field is required.", code="required")
    MaxLengthValidator(max_length)(text)
    ProhibitNullCharactersValidator()(text)
    return text


def clean_attribute_values(values: Iterable[str]) -> list[str]:
    """Strip and validate `values`, and drop the blank and repeated ones, preserving order."""
    cleaned_values = (clean_text(value, MAX_ATTRIBUTE_VALUE_LENGTH) for value in values)
    return list(dict.fromkeys(filter(None, cleaned_values)))


def validate_category_ids(category_ids: Iterable[int], valid_ids: Collection[int]) -> None:
    for category_id in category_ids:
        if category_id not in valid_ids:
            raise ValidationError(
                f"Select a valid choice. {category_id} is not one of the available choices.",
                code="invalid_choice",
            )


def validate_unique_slug(item: Item, slug: str) -> None:
    if item.catalogue.items.filter(slug=slug).exclude(id=item.id).exists():
        raise ValidationError("Another item of this catalogue has this slug.", code="unique")


def validate_unique_value(attribute: Attribute, value: str) -> None:
    if attribute.type.attributes.filter(value=value).exclude(id=attribute.id).exists():
        raise ValidationError(
            "There is such a value already. Merge the two in the list.", code="unique"
        )
