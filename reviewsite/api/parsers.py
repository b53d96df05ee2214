from collections.abc import Mapping
from typing import IO, Any, override

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

from reviewsite.api.exceptions import PayloadTooLargeError

MAX_BODY_BYTES = 300_000
"""Enough for the longest review, with each character escaped as a surrogate pair."""


class BoundedJSONParser(JSONParser):
    """Rejects a body that is over `MAX_BODY_BYTES`, or nested beyond the recursion limit."""

    @override
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        assert parser_context is not None
        if int(parser_context["request"].headers["Content-Length"]) > MAX_BODY_BYTES:
            raise PayloadTooLargeError(f"A body can have {MAX_BODY_BYTES:,} bytes.")
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError("The JSON is nested too deep.") from None
