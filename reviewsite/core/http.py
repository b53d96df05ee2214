"""HTTP helpers shared by the public pages and the admin."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme

type ViewFunction = Callable[..., HttpResponse]


def get_referrer_path(request: HttpRequest, default: str = "/") -> str:
    """Return the path and query of the `Referer` header if it is on this host, else `default`.

    The result is safe to redirect to. The path is checked on its own too, because a browser reads
    one such as `//example.org/` as another host.
    """
    referrer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referrer, request.get_host()):
        path = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
        if path.startswith("/") and url_has_allowed_host_and_scheme(path, None):
            return path
    return default
