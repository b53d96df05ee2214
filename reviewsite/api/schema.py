"""Customisation of the OpenAPI schema that drf-spectacular generates."""

from typing import Any, override

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension

_STRING_SCHEMA = {"type": "string"}
_ERROR_SCHEMA = {
    "type": "object",
    "required": ["code", "message", "fields"],
    "properties": {
        "code": _STRING_SCHEMA,
        "message": _STRING_SCHEMA,
        "fields": {
            "type": "object",
            "additionalProperties": {"type": "array", "items": _STRING_SCHEMA},
        },
    },
}
_ERROR_DESCRIPTIONS = {
    400: "The request is wrong, and `fields` says where.",
    401: "It needs a member, or the token is not valid.",
    403: "This member may not, or the CSRF token is missing.",
    404: "There is no such thing that this member may see.",
    409: "It cannot be done as things stand.",
    411: "The body came in chunks.",
    413: "The body is too large.",
    415: "The body is not JSON.",
    429: "Too many requests. Wait for `Retry-After` seconds.",
}
_REQUEST_BODY_STATUS_CODES = (411, 413, 415)
_URI_TOO_LONG_RESPONSE = {
    "description": "The address has over 8,000 characters. The web server itself says so.",
    "content": {"text/html": {"schema": _STRING_SCHEMA}},
}


class AutoSchema(openapi.AutoSchema):
    """Derives summaries from operation ids, and documents query serializers and list wrappers."""

    view: Any

    @override
    def get_summary(self) -> str:
        return self.get_operation_id().replace("_", " ").capitalize()

    @override
    def get_override_parameters(self) -> list[Any]:
        serializer_class = self.view.get_query_serializer_class()
        return [serializer_class] if serializer_class else []

    @override
    def get_paginated_name(self, serializer_name: str) -> str:
        return f"{self.view.pagination_class.component_name_prefix}{serializer_name}"


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "reviewsite.api.authentication.BearerTokenAuthentication"
    name = "token"

    @override
    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def add_error_responses(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """A postprocessing hook that documents the error responses on every operation."""
    result["components"]["schemas"]["Error"] = _ERROR_SCHEMA
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path_item in result["paths"].values():
        for operation in path_item.values():
            responses = operation["responses"]
            responses["414"] = _URI_TOO_LONG_RESPONSE
            for status_code, description in _ERROR_DESCRIPTIONS.items():
                if status_code not in _REQUEST_BODY_STATUS_CODES or "requestBody" in operation:
                    responses[str(status_code)] = {"description": description, "content": content}
    return result
