"""Plain Django views that give errors from outside DRF the same body as DRF's."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt

from reviewsite.api.exceptions import ErrorBody

_API_PATH_PREFIX = "/api/v1/"


@csrf_exempt
def handle_not_found(request: HttpRequest) -> JsonResponse:
    message = "There is no such address. Each ends in a slash, and /api/docs/ lists them."
    return JsonResponse(ErrorBody(code="not_found", message=message, fields={}), status=404)


def handle_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The site's `handler400`."""
    if not request.path.startswith(_API_PATH_PREFIX):
        return defaults.bad_request(request, exception)
    message = "The request has too many parameters, or is for another host."
    return JsonResponse(ErrorBody(code="bad_request", message=message, fields={}), status=400)


def handle_server_error(request: HttpRequest) -> HttpResponse:
    """The site's `handler500`."""
    if not request.path.startswith(_API_PATH_PREFIX):
        return defaults.server_error(request)
    message = "Something went wrong on our side."
    return JsonResponse(ErrorBody(code="error", message=message, fields={}), status=500)
