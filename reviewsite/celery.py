"""The Celery application. A message only triggers a task: the database records the pending work."""

import os
from dataclasses import dataclass
from typing import Any

from celery import Celery, signals
from django.conf import settings

from reviewsite.core.queue.dispatch import (
    ANALYSE_REVIEWS_TASK,
    IMPORT_UPLOADS_TASK,
    MAINTENANCE_TASK,
    TRAIN_MODELS_TASK,
)
from reviewsite.core.queue.heartbeat import start_heartbeat_thread

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")


@dataclass(frozen=True)
class _PeriodicTask:
    name: str
    queue: str
    interval_seconds: int
    """How often Celery beat sends the task, which compensates for any lost message."""


# Review analysis has a dedicated queue, so that a long training run or import never delays it.
_PERIODIC_TASKS = [
    _PeriodicTask(ANALYSE_REVIEWS_TASK, queue="reading", interval_seconds=15),
    _PeriodicTask(IMPORT_UPLOADS_TASK, queue="importing", interval_seconds=15),
    _PeriodicTask(TRAIN_MODELS_TASK, queue="training", interval_seconds=10),
    _PeriodicTask(MAINTENANCE_TASK, queue="training", interval_seconds=60),
]

app = Celery("reviewsite")
app.conf.update(
    task_ignore_result=True,
    accept_content=["json"],
    task_routes={task.name: {"queue": task.queue} for task in _PERIODIC_TASKS},
    beat_schedule={
        task.name: {
            "task": task.name,
            "schedule": task.interval_seconds,
            "options": {"expires": 2 * task.interval_seconds},
        }
        for task in _PERIODIC_TASKS
    },
    beat_scheduler="celery.beat:Scheduler",  # In memory: a fixed schedule needs no state file.
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
)
if settings.REDIS_URL:
    app.conf.broker_url = settings.REDIS_URL
    app.conf.worker_prefetch_multiplier = 1  # A busy worker leaves messages to idle ones.
else:
    app.conf.broker_url = "memory://localhost"  # Kombu requires a URL; the transport overrides it.
    app.conf.broker_transport = "reviewsite.core.queue.transport:Transport"
    app.conf.broker_transport_options = {"directory": settings.DATA_DIR / "queues"}
    # With a prefetch limit, a worker that has no event loop pauses for seconds between messages.
    app.conf.worker_prefetch_multiplier = 0
app.autodiscover_tasks()


@signals.worker_ready.connect  # type: ignore[untyped-decorator]
def _start_worker_heartbeats(**kwargs: Any) -> None:
    for queue in app.amqp.queues.consume_from:
        start_heartbeat_thread(queue)


@signals.beat_init.connect  # type: ignore[untyped-decorator]
def _start_scheduler_heartbeat(**kwargs: Any) -> None:
    start_heartbeat_thread("timer")
