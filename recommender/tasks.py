"""The Celery task that keeps every catalogue's models current. It is idempotent."""

import logging
from collections.abc import Callable
from datetime import timedelta

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from recommender.models import Stage, TrainingState
from recommender.services.comparison import run_requested_comparison
from recommender.services.scheduling import train_if_due
from recommender.services.training import (
    acquire_training_lock,
    fold_in_new_items,
    train_thesis_rankers,
)
from recommender.services.validation import validate_if_due
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.queue.dispatch import TRAIN_MODELS_TASK
from reviewsite.snapshots.services import MAX_ERROR_LENGTH

logger = logging.getLogger(__name__)

RETRY_DELAY = timedelta(minutes=10)

_STAGE_FUNCTIONS: dict[Stage, Callable[[Catalogue], None]] = {
    Stage.FOLD_IN: fold_in_new_items,
    Stage.TRAINING: train_if_due,
    Stage.THESIS_RANKERS: train_thesis_rankers,
    Stage.VALIDATION: validate_if_due,
    Stage.COMPARISON: run_requested_comparison,
}


@shared_task(name=TRAIN_MODELS_TASK)  # type: ignore[untyped-decorator]
def run_training_stages() -> None:
    """Run each stage for every catalogue that another process is not training.

    Stages are the outer loop, so that the quick fold-in never waits for another catalogue's run.
    """
    for stage in _STAGE_FUNCTIONS:
        for catalogue in Catalogue.objects.all():
            with acquire_training_lock(catalogue, wait=False) as acquired:
                if acquired:
                    _run_stage(stage, catalogue)


def _run_stage(stage: Stage, catalogue: Catalogue) -> None:
    """Run `stage` unless it is backing off, and record an exception as a `StageFailure`."""
    failure = catalogue.stage_failures.filter(stage=stage).first()
    is_backing_off = failure is not None and timezone.now() < failure.retry_at
    if is_backing_off and not TrainingState.get_or_default(catalogue).requested_at:
        return
    try:
        _STAGE_FUNCTIONS[stage](catalogue)
    except InterfaceError, OperationalError:
        raise  # The database is unavailable. The next task run retries without a delay.
    except Exception as error:  # The old models keep serving, and other catalogues still train.
        logger.exception("Stage %s failed for catalogue %s.", stage.value, catalogue.slug)
        catalogue.stage_failures.update_or_create(
            stage=stage,
            defaults={
                "error": repr(error)[:MAX_ERROR_LENGTH],
                "retry_at": timezone.now() + RETRY_DELAY,
            },
        )
    else:
        # `train_if_due` also returns when no run is due, so only a successful run clears its row.
        if failure and stage != Stage.TRAINING:
            failure.delete()
