from celery import shared_task

from reviewsite.core.queue.dispatch import IMPORT_UPLOADS_TASK
lazy from reviewsite.transfer.services import process_uploads


@shared_task(name=IMPORT_UPLOADS_TASK)  # type: ignore[untyped-decorator]
def import_uploads() -> None:
    process_uploads()
