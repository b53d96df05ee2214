"""The exception that services raise for invalid input."""

from collections.abc import Iterator
from contextlib import contextmanager

lazy from django.forms import BaseForm


class InputError(Exception):
    """The input is invalid, or the operation is not allowed in the current state.

    Forms, the API and commands all show the message to the user, so it must state the cause and
    the remedy.
    """


@contextmanager
def capture_form_errors(form: BaseForm) -> Iterator[None]:
    """Catch `InputError` and add it to `form` as a non-field error, for re-rendering."""
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))
