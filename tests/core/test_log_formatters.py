import logging

import pytest

from reviewsite.core.log_formatters import RedactingFormatter


@pytest.mark.parametrize(
    "message",
    [
        "Cannot connect to redis://:hunter2@host:6379/0",
        "postgres://me:hunter2@x@host/site is down",
        "Internal Server Error: /accounts/reset/MQ/hunter2/",
        "Forbidden (CSRF cookie not set.): /accounts/first/staff:hunter2/",
        f"Bearer rs_hunter2{'x' * 36}",
    ],
)
def test_secrets_are_redacted_from_the_message_and_the_traceback(message):
    exc_info = (ValueError, ValueError(message), None)
    output = RedactingFormatter().format(
        logging.makeLogRecord({"msg": message, "exc_info": exc_info})
    )
    assert "hunter2" not in output
    assert output.count(message[:7]) == 2
