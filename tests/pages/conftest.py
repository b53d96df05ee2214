import logging

import pytest
from django.http import QueryDict
from django.template import VariableDoesNotExist

UNCHECKED_TEMPLATE_PREFIXES = ("admin/", "django/", "sitemap", "staff/")


class UndefinedVariableRecorder(logging.Handler):
    """Collects the failed lookups that Django logs, including those in `if` and `for` tags."""

    def __init__(self):
        super().__init__()
        self.failed_lookups = set()

    def emit(self, record):
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, VariableDoesNotExist):
            return
        variable_name, template_name = record.args
        _, container = error.params
        is_optional_input = isinstance(container, QueryDict)
        if not (is_optional_input or template_name.startswith(UNCHECKED_TEMPLATE_PREFIXES)):
            self.failed_lookups.add(f"{variable_name} in {template_name}")


@pytest.fixture(autouse=True)
def undefined_variables():
    """Fail any test in which a page's template reads an undefined variable or attribute."""
    logger = logging.getLogger("django.template")
    original_level = logger.level
    recorder = UndefinedVariableRecorder()
    logger.addHandler(recorder)
    logger.setLevel(logging.DEBUG)
    logger.propagate = False
    yield recorder.failed_lookups
    logger.propagate = True
    logger.setLevel(original_level)
    logger.removeHandler(recorder)
    assert recorder.failed_lookups == set()
