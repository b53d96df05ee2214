"""Staff's actions on a catalogue's models: select one, request training, and roll back."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.model_types import ModelType
from recommender.models import TrainingState
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.exceptions import InputError
from reviewsite.core.queue.dispatch import TRAIN_MODELS_TASK, enqueue_on_commit
from reviewsite.snapshots.models import TrainingRun
from reviewsite.snapshots.selectors import get_active_run, get_previous_run
from reviewsite.snapshots.services import roll_back_to_run


@transaction.atomic
def select_model(catalogue: Catalogue, model_type: ModelType[Any], name: str, options: str) -> None:
    """Save the selection and request a training run, after which the model serves."""
    model_type.get_spec(name, options)  # Raises InputError for an invalid name or options.
    catalogue.model_selections.update_or_create(
        job=model_type.job, defaults={"model": name, "options": options}
    )
    request_training(catalogue)


def request_training(catalogue: Catalogue) -> None:
    if not catalogue.items.exists():
        raise InputError(f"{catalogue} has no items to train on yet.")
    TrainingState.upsert(catalogue, requested_at=timezone.now())
    enqueue_on_commit(TRAIN_MODELS_TASK)


def get_rollback_target(catalogue: Catalogue) -> TrainingRun | None:
    """Return the previous run, if every job still has a default model from it or before it."""
    return get_previous_run(catalogue, DEFAULT_MODEL_NAME)


@transaction.atomic
def roll_back_models(catalogue: Catalogue, run_id: int | None) -> None:
    """Restore the models and the selections of the previous run, and pause automatic training.

    `run_id` is the run that staff saw. Raise `InputError` if that is no longer the previous one.
    """
    run = get_rollback_target(catalogue)
    if run is None or run.id != run_id:
        raise InputError("That version is no longer the previous one, so nothing was changed.")
    if get_active_run(catalogue):
        raise InputError("A training is running. Go back once it has ended.")
    TrainingState.upsert(
        catalogue,
        is_paused=True,
        requested_at=None,
        validation_results=[],
        validated_data_version=0,
    )
    catalogue.model_selections.all().delete()
    for selected in run.get_selected_models():
        catalogue.model_selections.create(
            job=selected.job, model=selected.name, options=selected.options
        )
    roll_back_to_run(run)
