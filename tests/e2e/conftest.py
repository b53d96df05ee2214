"""Fixtures for end-to-end tests: a site in its own processes, and Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.live_site import LiveSite
from tests.servers import require_executable

expect.set_options(timeout=20_000)

DEVICE_OPTIONS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


@pytest.fixture(scope="package")
def demo_site(tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("demo"), "--demo", RATE_LIMIT="100000") as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    executable_path = require_executable("chromium")
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable_path, args=flags)


@pytest.fixture
def open_page(browser):
    """A function that opens a page on `base_url`, in a new browser context.

    A console error, an uncaught exception or a request to another origin fails the test.
    """
    errors = []

    def record_console_error(message):
        # The API responds with 409 while a model is retrained, as after an account is deleted.
        if message.type == "error" and "status of 409" not in message.text:
            errors.append(message.text)

    def open_page(base_url, device="desktop", **context_options):
        def record_external_request(request):
            if not request.url.startswith(base_url):
                errors.append(request.url)

        context = browser.new_context(
            base_url=base_url, **DEVICE_OPTIONS[device], **context_options
        )
        page = stack.enter_context(context).new_page()
        page.on("console", record_console_error)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", record_external_request)
        return page

    with ExitStack() as stack:
        yield open_page
    assert errors == []


@pytest.fixture(params=DEVICE_OPTIONS)
def page(demo_site, open_page, request):
    """A page on the demo site, once for each device."""
    return open_page(demo_site.url, request.param)
