"""The API's exceptions, and the handler that gives every error the same JSON body."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.core import exceptions as django_exceptions
from django.forms import BaseForm
from django.http import Http404
from rest_framework import exceptions, status
from rest_framework.response import Response
lazy from rest_framework.views import exception_handler  # Its module imports this one, by settings.

from reviewsite.core.exceptions import InputError


class ErrorBody(TypedDict):
    code: str
    message: str
    fields: dict[str, list[str]]


class ConflictError(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT
    default_code = "conflict"


class LengthRequiredError(exceptions.APIException):
    status_code = status.HTTP_411_LENGTH_REQUIRED
    default_code = "length_required"
    default_detail = "Send the body with a Content-Length, and not in chunks."


class PayloadTooLargeError(exceptions.APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


def validate_form(form: BaseForm, field_names: Mapping[str, str] | None = None) -> None:
    """Raise `ValidationError` with the errors of `form`, if it has any.

    `field_names` maps the form's field names to the API's, where they differ.
    """
    if not form.is_valid():
        field_names = field_names or {}
        raise exceptions.ValidationError(
            {
                field_names.get(name, name): [str(message) for message in messages]
                for name, messages in form.errors.items()
            }
        )


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's `EXCEPTION_HANDLER`. It returns None for an unexpected `error`, which becomes a 500."""
    api_error = _convert_to_api_exception(error)
    if api_error is None:
        return None
    response = exception_handler(api_error, context)
    assert response is not None
    response.data = _build_error_body(api_error)
    return response


def _convert_to_api_exception(error: Exception) -> exceptions.APIException | None:
    """The messages of `Http404` and `PermissionDenied` are dropped, as they can name models."""
    match error:
        case exceptions.APIException():
            return error
        case InputError():
            return ConflictError(str(error))
        case django_exceptions.ValidationError():
            has_fields = hasattr(error, "error_dict")
            return exceptions.ValidationError(error.message_dict if has_fields else error.messages)
        case Http404():
            return exceptions.NotFound()
        case django_exceptions.PermissionDenied():
            return exceptions.PermissionDenied()
        case _:
            return None


def _build_error_body(error: exceptions.APIException) -> ErrorBody:
    """`message` joins the non-field errors and the first error of each field."""
    if not isinstance(error.detail, dict):
        message = " ".join(_flatten_messages(error.detail))
        return ErrorBody(code=error.default_code, message=message, fields={})
    fields = {str(name): _flatten_messages(detail) for name, detail in error.detail.items()}
    messages = [
        *fields.pop("non_field_errors", ()),
        *fields.pop(django_exceptions.NON_FIELD_ERRORS, ()),
    ]
    messages += (f"{name}: {field_messages[0]}" for name, field_messages in fields.items())
    return ErrorBody(code=error.default_code, message=" ".join(messages), fields=fields)


def _flatten_messages(detail: Any) -> list[str]:
    """Return the strings in `detail`, which nests lists and dicts to any depth."""
    if isinstance(detail, str):
        return [str(detail)]
    children = detail.values() if isinstance(detail, dict) else detail
    return [message for child in children for message in _flatten_messages(child)]
