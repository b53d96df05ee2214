"""Deciding when the worker retrains a catalogue."""

import logging
from datetime import timedelta

from django.utils import timezone

from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.models import TrainingState
from recommender.selectors import get_selected_models
from recommender.services.training import (
    THESIS_RANKER_NAMES,
    compute_data_version,
    get_erasure_time,
    get_serving_specs,
    train_catalogue,
)
from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots.models import TrainingRun
from reviewsite.snapshots.registry import ModelRegistry
from reviewsite.snapshots.selectors import get_last_successful_run
from reviewsite.snapshots.services import mark_abandoned_runs
from sentiment.training import PUBLISHED_MODEL_CLASSES

logger = logging.getLogger(__name__)

MAJOR_CHANGE_PERCENT = 1
"""A change of the data version by at least this percentage is major."""
MAJOR_COOLDOWN_FACTOR = 10
MINOR_COOLDOWN_FACTOR = 100
"""The cooldown after a run is its duration times the factor for the size of the change."""
_MIN_RUN_DURATION = timedelta(seconds=1)


def train_if_due(catalogue: Catalogue) -> None:
    """Train `catalogue` if `is_training_due`. The caller holds the training lock."""
    mark_abandoned_runs(catalogue)
    if not is_training_due(catalogue):
        return
    started_at = timezone.now()
    logger.info("Training %s.", catalogue.slug)
    try:
        train_catalogue(catalogue, retained_names=THESIS_RANKER_NAMES)
        elapsed_seconds = (timezone.now() - started_at).total_seconds()
        logger.info("Trained %s in %d s.", catalogue.slug, elapsed_seconds)
    finally:
        # A failed run also consumes the request, which would otherwise bypass the retry delay.
        state = TrainingState.objects.filter(catalogue=catalogue, requested_at__lte=started_at)
        state.update(requested_at=None)


def is_training_due(catalogue: Catalogue) -> bool:
    """Return whether the worker should train `catalogue` now.

    Training is due at once if staff requested it or a required model cannot be loaded. Otherwise
    it is due when the data has changed and the cooldown has passed. A pause after a rollback blocks
    that, unless a member's data must be erased from the models.
    """
    state = TrainingState.get_or_default(catalogue)
    has_erased_data = get_erasure_time(catalogue) is not None
    is_paused = state.is_paused and not has_erased_data
    last_run = get_last_successful_run(catalogue)
    if state.requested_at or last_run is None or not _can_load_models(catalogue, is_paused):
        return catalogue.items.exists()
    if is_paused:
        return False
    version_delta = abs(compute_data_version(catalogue) - last_run.data_version)
    if not (has_erased_data or version_delta):
        return False
    is_major_change = 100 * version_delta >= MAJOR_CHANGE_PERCENT * last_run.data_version
    return _has_cooled_down(last_run, is_urgent=is_major_change or has_erased_data)


def _can_load_models(catalogue: Catalogue, only_defaults: bool) -> bool:
    specs = get_serving_specs(get_selected_models(catalogue))
    model_classes = dict(PUBLISHED_MODEL_CLASSES)
    model_classes.update((key, spec.model_class) for key, spec in specs.items())
    registry = ModelRegistry(catalogue)
    return all(
        registry.is_loadable(job, name, model_class)
        for (job, name), model_class in model_classes.items()
        if name == DEFAULT_MODEL_NAME or not only_defaults
    )


def _has_cooled_down(run: TrainingRun, is_urgent: bool) -> bool:
    factor = MAJOR_COOLDOWN_FACTOR if is_urgent else MINOR_COOLDOWN_FACTOR
    cooldown = factor * max(run.duration, _MIN_RUN_DURATION)
    return timezone.now() >= run.started_at + run.duration + cooldown
