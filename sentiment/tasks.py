import logging

from celery import shared_task

from reviewsite.core.queue.dispatch import ANALYSE_REVIEWS_TASK
from sentiment.services import analyse_pending_reviews

logger = logging.getLogger(__name__)

_MIN_REVIEWS_FOR_INFO_LOG = 100


@shared_task(name=ANALYSE_REVIEWS_TASK)  # type: ignore[untyped-decorator]
def analyse_reviews() -> None:
    if review_count := analyse_pending_reviews(wait=False):
        log_level = logging.INFO if review_count >= _MIN_REVIEWS_FOR_INFO_LOG else logging.DEBUG
        logger.log(log_level, "Reviews analysed: %d.", review_count)
