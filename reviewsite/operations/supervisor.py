"""The process supervisor behind `serve`: it runs gunicorn, the Celery workers and Celery beat."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Event
from typing import Self

from django.conf import settings

from reviewsite.core.exceptions import InputError

logger = logging.getLogger(__name__)

PROCESS_TYPES = ("web", "reading", "training", "importing", "timer")
"""The values of `serve --only`: gunicorn, a Celery worker for each queue, and Celery beat."""

_SHUTDOWN_TIMEOUT_SECONDS = 4
_POLL_INTERVAL_SECONDS = 2
_LISTEN_BACKLOG = 2048
_CELERY_COMMAND = ("celery", "--quiet", "--app", "reviewsite.celery", "--skip-checks")


def open_listening_socket(host: str, port: int) -> socket.socket:
    """Bind the socket that gunicorn inherits. Call this first, to report a port conflict early."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_LISTEN_BACKLOG)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port} ({getattr(error, 'strerror', error)}). "
            "Choose another port with --port N, or with PORT=N after make."
        ) from None
    # gunicorn sets TCP_NODELAY too late for connections made during start-up. Nagle's algorithm
    # would delay each of their responses by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Supervisor:
    """A context manager that starts a child process for each of `process_types`.

    However the block exits, every child and its process group is terminated. `listener` is
    required if `process_types` includes "web".
    """

    def __init__(
        self,
        process_types: Sequence[str],
        listener: socket.socket | None,
        web_worker_count: int,
        extra_environment: Mapping[str, str],
    ) -> None:
        self._process_types = process_types
        self._listener = listener
        self._web_worker_count = web_worker_count
        self._environment = {**os.environ, **extra_environment, "DATA_DIR": str(settings.DATA_DIR)}
        self._processes: list[subprocess.Popen[bytes]] = []
        self._shutdown_requested = Event()

    def __enter__(self) -> Self:
        for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(signal_number, lambda *_: self._shutdown_requested.set())
        self._processes.extend(map(self._start_process, self._process_types))
        return self

    def __exit__(self, *exc_info: object) -> None:
        deadline = time.monotonic() + _SHUTDOWN_TIMEOUT_SECONDS
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
            _kill_process_group(process)  # Tasks are idempotent: an interrupted one runs again.

    def run_until_signalled(self) -> None:
        """Restart any child that exits, until SIGINT, SIGTERM or SIGHUP is received."""
        while not self._shutdown_requested.wait(_POLL_INTERVAL_SECONDS):
            for index, process_type in enumerate(self._process_types):
                process = self._processes[index]
                if (exit_code := process.poll()) is not None:
                    logger.error("The %s process exited with code %s.", process_type, exit_code)
                    _kill_process_group(process)
                    self._processes[index] = self._start_process(process_type)

    def _start_process(self, process_type: str) -> subprocess.Popen[bytes]:
        inherited_fds = []
        if process_type == "web" and self._listener:
            inherited_fds = [self._listener.fileno()]
            command = _build_gunicorn_command(self._listener.fileno(), self._web_worker_count)
        elif process_type == "timer":
            command = [*_CELERY_COMMAND, "beat"]
        else:
            command = _build_worker_command(queue=process_type)
        # Only training multiplies matrices large enough to gain from BLAS threads.
        thread_limit = {} if process_type == "training" else {"OPENBLAS_NUM_THREADS": "1"}
        return subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=settings.PACKAGE_DIR.parent,
            env=self._environment | thread_limit,
            stdin=subprocess.DEVNULL,
            pass_fds=inherited_fds,
            start_new_session=True,  # Ctrl-C reaches only the supervisor, which stops the rest.
        )


def _build_gunicorn_command(listener_fd: int, worker_count: int) -> list[str]:
    return [
        "gunicorn",
        "reviewsite.wsgi",
        f"--bind=fd://{listener_fd}",
        "--preload",
        f"--workers={worker_count}",
        "--threads=4",
        "--limit-request-line=8190",  # The API accepts long lists of ids in query strings.
        "--no-control-socket",
        "--graceful-timeout=2",
        "--log-level=warning",
    ]


def _build_worker_command(queue: str) -> list[str]:
    return [
        *_CELERY_COMMAND,
        "worker",
        "--pool=solo",
        "--without-heartbeat",
        "--without-mingle",
        "--without-gossip",
        "--queues",
        queue,
    ]


def _kill_process_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
