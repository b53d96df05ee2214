"""A site with a SQLite database of its own, driven in a child process.

Only public entry points are used: management commands, URLs, Celery task names and SQL. One
process serves all calls, since starting Django takes longer than most of them.
"""

import io
import json
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from multiprocessing import get_context

import django
from celery import current_app
from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
lazy import numpy as np  # the child process must configure NumPy before it is imported

RECORDING_TIME = datetime(2026, 6, 1, 12, tzinfo=UTC)
"""The site's clock when the files in `releases/` were recorded."""
TEST_TIME = RECORDING_TIME + timedelta(days=2)
"""The site's clock in tests: within the 14 days for which an upload can be undone."""


@dataclass(frozen=True)
class Response:
    status_code: int
    content: bytes
    location: str | None

    @property
    def text(self):
        return self.content.decode("utf-8-sig")

    def json(self):
        return json.loads(self.content)


class SiteProcess:
    """A context manager for a site in `data_directory`, whose clock begins at `start_time`."""

    def __init__(self, data_directory, start_time=TEST_TIME):
        simd_extensions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
        self._executor = ProcessPoolExecutor(
            max_workers=1,
            mp_context=get_context("spawn"),
            initializer=_start_django,
            initargs=(data_directory, start_time, simd_extensions),
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception_info):
        self._executor.shutdown()

    def run_command(self, *arguments):
        """Run a management command and return its standard output."""
        return self._call(_run_command, [str(argument) for argument in arguments])

    def run_task(self, task_name):
        """Run a Celery task synchronously."""
        self._call(_run_task, task_name)

    def execute_sql(self, statement, *parameters):
        return self._call(_execute_sql, statement, parameters)

    def request(self, method, url, data=None, *, username=None, files=None, headers=None):
        """Send a request, signed in as `username`, and raise if the status is 400 or above.

        `data` is sent as JSON to the API and as a form elsewhere. `files` maps each input name to
        (file name, content).
        """
        response = self._call(_send_request, method, url, data, username, files, headers)
        assert response.status_code < 400, f"{method} {url}: {response.status_code} {response.text}"
        return response

    def get(self, url, **options):
        response = self.request("GET", url, **options)
        assert response.status_code == 200, f"GET {url} redirects to {response.location}"
        return response

    def _call(self, function, *arguments):
        return self._executor.submit(function, *arguments).result()


def _start_django(data_directory, start_time, simd_extensions):
    # NumPy's SIMD sorts order ties differently on each CPU, which changes nearest neighbours.
    os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", " ".join(simd_extensions))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="reviewsite.settings",
        DATA_DIR=str(data_directory),
        DATABASE_URL="",
        LOG_LEVEL="warning",
    )
    # Each reading advances the clock, so that timestamps are distinct and ordered.
    ticks = count()
    timezone.now = lambda: start_time + timedelta(milliseconds=next(ticks))
    django.setup()


def _run_command(arguments):
    stdout = io.StringIO()
    call_command(*arguments, stdout=stdout, stderr=io.StringIO(), verbosity=0)
    return stdout.getvalue()


def _run_task(task_name):
    autodiscover_modules("tasks")
    current_app.tasks[task_name]()


def _execute_sql(statement, parameters):
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall()


def _send_request(method, url, data, username, files, headers):
    client = Client(SERVER_NAME="localhost", headers=headers)
    if username:
        client.force_login(get_user_model().objects.get(username=username))
    send = getattr(client, method.lower())
    if url.startswith("/api/") and method != "GET":
        response = send(url, data or {}, content_type="application/json")
    else:
        uploads = {name: SimpleUploadedFile(*file) for name, file in (files or {}).items()}
        response = send(url, (data or {}) | uploads)
    return Response(response.status_code, response.getvalue(), response.get("Location"))
