"""Heartbeats of the Celery workers and Celery beat, stored in the shared cache."""

import logging
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from threading import Thread
from typing import NoReturn

from django.core.cache import cache
from django.utils import timezone

logger = logging.getLogger(__name__)

WORKER_LABELS = {
    "reading": "Reading worker",
    "training": "Training worker",
    "importing": "Importing worker",
    "timer": "Timer",
}
"""Display labels by worker name. A name is a Celery queue, or `timer` for Celery beat."""

HEARTBEAT_INTERVAL_SECONDS = 10
HEARTBEAT_TIMEOUT_SECONDS = 6 * HEARTBEAT_INTERVAL_SECONDS


@dataclass(frozen=True)
class WorkerStatus:
    label: str
    last_heartbeat_at: datetime | None

    @property
    def is_alive(self) -> bool:
        if self.last_heartbeat_at is None:
            return False
        heartbeat_age = timezone.now() - self.last_heartbeat_at
        return heartbeat_age < timedelta(seconds=HEARTBEAT_TIMEOUT_SECONDS)


def start_heartbeat_thread(worker_name: str) -> None:
    """Record heartbeats from a daemon thread, so that a worker in a long task stays alive."""
    Thread(target=_run_heartbeat_loop, args=[worker_name], daemon=True).start()


def record_heartbeat(worker_name: str) -> None:
    cache.set(_get_cache_key(worker_name), time.time(), timeout=None)


def get_worker_status(worker_name: str) -> WorkerStatus:
    timestamp = cache.get(_get_cache_key(worker_name))
    return WorkerStatus(
        label=WORKER_LABELS[worker_name],
        last_heartbeat_at=None if timestamp is None else datetime.fromtimestamp(timestamp, UTC),
    )


def _run_heartbeat_loop(worker_name: str) -> NoReturn:
    while True:
        try:
            record_heartbeat(worker_name)
        except Exception as error:  # The cache may recover before the next heartbeat.
            logger.warning("Could not record the heartbeat of %s: %s", worker_name, error)
        time.sleep(HEARTBEAT_INTERVAL_SECONDS)


def _get_cache_key(worker_name: str) -> str:
    return f"heartbeat:{worker_name}"
