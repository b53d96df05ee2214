"""Recording training runs, and deleting runs and snapshots.

The caller of any function that starts or ends a run holds the catalogue's training lock.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

from django.db import Error, InterfaceError, OperationalError
from django.utils import timezone

from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots.models import Snapshot, TrainingRun
from reviewsite.snapshots.selections import SelectedModel
from reviewsite.snapshots.selectors import get_active_run
from reviewsite.snapshots.storage import delete_model_file, delete_orphaned_model_files

MAX_ERROR_LENGTH = 500
RUN_HISTORY_LENGTH = 100
"""Runs older than a catalogue's newest `RUN_HISTORY_LENGTH` are deleted unless they have models."""


@contextmanager
def record_training_run(
    catalogue: Catalogue, data_version: int, selected_models: Iterable[SelectedModel]
) -> Iterator[TrainingRun]:
    """Create a running `TrainingRun`, and set its final state from the outcome of the block."""
    mark_abandoned_runs(catalogue)
    _delete_old_runs(catalogue)
    run = catalogue.training_runs.create(
        data_version=data_version,
        selections=[selected_model.to_json() for selected_model in selected_models],
    )
    try:
        yield run
    except BaseException as error:
        # If the database is down, the row stays running until `mark_abandoned_runs` finds it.
        with suppress(Error):
            if _is_interruption(error):
                _finish_run(run, TrainingRun.State.INTERRUPTED)
            else:
                _finish_run(run, TrainingRun.State.FAILED, repr(error)[:MAX_ERROR_LENGTH])
        raise
    _finish_run(run, TrainingRun.State.SUCCEEDED)


def mark_abandoned_runs(catalogue: Catalogue) -> None:
    """Mark running runs as interrupted. The caller holds the lock, so their processes are gone."""
    if get_active_run(catalogue):  # Read first: on SQLite, even an empty update takes a write lock.
        running_runs = catalogue.training_runs.filter(state=TrainingRun.State.RUNNING)
        running_runs.update(state=TrainingRun.State.INTERRUPTED)


def roll_back_to_run(run: TrainingRun) -> None:
    """Delete the snapshots of all later runs, which makes those of `run` current again."""
    later_runs = TrainingRun.objects.filter(catalogue=run.catalogue_id, id__gt=run.id)
    later_runs.filter(state=TrainingRun.State.SUCCEEDED).update(state=TrainingRun.State.ROLLED_BACK)
    delete_snapshots(Snapshot.objects.filter(run__in=later_runs))


def delete_stale_snapshots(run: TrainingRun, retained_names: Collection[str]) -> None:
    """Delete the snapshots that the successful `run` makes obsolete, and orphaned files.

    A snapshot is obsolete if its file format is incompatible, or if it was trained on another data
    version than `run` and its name is not in `retained_names`.
    """
    snapshots = Snapshot.objects.filter(catalogue=run.catalogue_id)
    delete_snapshots(snapshots.exclude(id__in=snapshots.compatible()))
    delete_snapshots(
        snapshots.exclude(name__in=retained_names).exclude(run__data_version=run.data_version)
    )
    delete_orphaned_model_files()


def delete_snapshots(snapshots: Iterable[Snapshot]) -> None:
    """Delete each row and then its file, so that no row refers to a missing file."""
    for snapshot in snapshots:
        snapshot.delete()
        delete_model_file(snapshot.file)


def _is_interruption(error: BaseException) -> bool:
    return not isinstance(error, Exception) or isinstance(error, InterfaceError | OperationalError)


def _finish_run(run: TrainingRun, state: TrainingRun.State, error: str = "") -> None:
    run.state = state
    run.error = error
    run.finished_at = timezone.now()
    run.save(update_fields=["state", "error", "finished_at"])


def _delete_old_runs(catalogue: Catalogue) -> None:
    old_run_ids = list(catalogue.training_runs.values_list("id", flat=True)[RUN_HISTORY_LENGTH:])
    TrainingRun.objects.filter(id__in=old_run_ids, snapshots=None).delete()
