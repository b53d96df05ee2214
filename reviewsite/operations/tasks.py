import logging

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from reviewsite.core.queue.dispatch import MAINTENANCE_TASK
from reviewsite.operations.backup.schedule import create_backup_if_due

logger = logging.getLogger(__name__)


@shared_task(name=MAINTENANCE_TASK)  # type: ignore[untyped-decorator]
def run_maintenance() -> None:
    """Delete expired sessions, and create a scheduled backup if one is due."""
    SessionStore.clear_expired()
    if backup_path := create_backup_if_due():
        logger.info("Created the scheduled backup %s.", backup_path)
