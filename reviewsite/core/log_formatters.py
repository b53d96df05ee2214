import logging
import re

# Each alternative captures the text that precedes its secret.
_SECRET_PATTERN = re.compile(
    r"""(?x)
      (://[^\s/:@]*:) \S+ (?=@)                                         # a password in a URL
    | (/accounts/(?:first|reset|confirm-email|password/reset/key)/) \S+ # a one-time link's token
    | \b(rs_) [\w-]{40,}                                                # an API token
    """
)


class RedactingFormatter(logging.Formatter):
    """Replace passwords and tokens with `***`, in the message and in any traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATTERN.sub(r"\1\2\3***", super().format(record))
