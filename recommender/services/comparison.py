"""Running the `compare` experiment in the worker, at staff's request."""

import logging
from typing import Any

from django.utils import timezone

from recommender.evaluation.config import ExperimentConfig
from recommender.evaluation.experiments import compare
from recommender.evaluation.loaders import load_evaluation_data
from recommender.models import Comparison
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.exceptions import InputError
from reviewsite.core.queue.dispatch import TRAIN_MODELS_TASK, enqueue_on_commit
from reviewsite.snapshots.services import MAX_ERROR_LENGTH

logger = logging.getLogger(__name__)


def request_comparison(catalogue: Catalogue) -> None:
    Comparison.objects.get_or_create(catalogue=catalogue)
    idle_comparison = Comparison.objects.filter(catalogue=catalogue, requested_at=None)
    if not idle_comparison.update(requested_at=timezone.now(), error=""):
        raise InputError("A comparison is already under way.")
    enqueue_on_commit(TRAIN_MODELS_TASK)


def run_requested_comparison(catalogue: Catalogue) -> None:
    """Run the pending comparison, if any. The caller holds the training lock.

    A request is attempted once. One that is already marked as started killed its worker, and
    could do so again.
    """
    comparison = Comparison.objects.filter(catalogue=catalogue)
    pending_comparison = comparison.filter(requested_at__isnull=False)
    if not pending_comparison.exists():
        return
    if pending_comparison.filter(started_at=None).update(started_at=timezone.now()):
        field_values = _run_comparison(catalogue)
    else:
        field_values = {"error": "The worker stopped before the comparison was done."}
    comparison.update(requested_at=None, started_at=None, **field_values)


def _run_comparison(catalogue: Catalogue) -> dict[str, Any]:
    """Return the values of the `Comparison` fields that the outcome changes."""
    started_at = timezone.now()
    try:
        result = compare.run_experiment(load_evaluation_data(catalogue), ExperimentConfig())
    except InputError as error:
        return {"error": str(error)}
    except Exception as error:  # Reported on the comparison page, and not as a training failure.
        logger.exception("The comparison failed for catalogue %s.", catalogue.slug)
        return {"error": f"The comparison failed, with {error!r}"[:MAX_ERROR_LENGTH]}
    finished_at = timezone.now()
    return {
        "tables": [table.to_json() for table in result.tables],
        "notes": result.notes,
        "finished_at": finished_at,
        "duration_seconds": (finished_at - started_at).total_seconds(),
        "error": "",
    }
