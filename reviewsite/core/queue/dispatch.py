"""Enqueueing Celery tasks by name, so that a lower layer need not import the layer that runs them.

A message has no arguments and only triggers its task: the database records the pending work.
"""

import logging
from functools import partial

from django.db import transaction

lazy from reviewsite.celery import app

logger = logging.getLogger(__name__)

# The values are released: they can be in a broker's queues during an upgrade.
ANALYSE_REVIEWS_TASK = "sentiment.read_reviews"
TRAIN_MODELS_TASK = "recommender.train"
IMPORT_UPLOADS_TASK = "transfer.import_uploads"
MAINTENANCE_TASK = "operations.keep_house"

# Publishing runs inside a web request, so it must fail fast when the broker is unreachable.
_PUBLISH_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_connect_timeout": 0.25,
    "socket_timeout": 0.25,
}


def enqueue_on_commit(task_name: str) -> None:
    """Publish `task_name` once the current transaction commits.

    A broker error is logged, not raised: Celery beat also sends every task periodically.
    """
    transaction.on_commit(partial(_publish_task, task_name))


def _publish_task(task_name: str) -> None:
    try:
        with app.connection_for_write(transport_options=_PUBLISH_TRANSPORT_OPTIONS) as connection:
            app.send_task(task_name, connection=connection, retry=False, ignore_result=True)
    except Exception as error:  # The write is committed, so no broker error may fail the request.
        logger.warning("Could not enqueue task %s: %s", task_name, error)
