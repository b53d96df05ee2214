"""A minimal HTTP client with cookies."""

import time
from http import HTTPStatus
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit


class HTTPClient:
    """Reuses one connection, as a browser does, and adds little overhead to a measurement.

    It does not follow redirects, and exits on an error status.
    """

    def __init__(self, base_url: str) -> None:
        self._connection = HTTPConnection(urlsplit(base_url).netloc)
        self._cookies = SimpleCookie()

    def get(self, path: str) -> str:
        return self._send_request("GET", path)

    def post(self, path: str, **fields: str) -> str:
        """Submit a form. An earlier response must have set the CSRF cookie."""
        csrf_field = {"csrfmiddlewaretoken": self._cookies["csrftoken"].value}
        return self._send_request("POST", path, urlencode(fields | csrf_field))

    def measure_get(self, path: str) -> float:
        """Return the latency of a GET request, in milliseconds."""
        start_time = time.perf_counter()
        self.get(path)
        return (time.perf_counter() - start_time) * 1000

    def _send_request(self, method: str, path: str, body: str | None = None) -> str:
        cookies = (f"{name}={morsel.value}" for name, morsel in self._cookies.items())
        headers = {"Cookie": "; ".join(cookies)}
        if body:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise SystemExit(f"{method} {path} returned status {response.status}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        return response.read().decode()
