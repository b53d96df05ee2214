"""Queries for training runs and snapshots."""

from django.db.models import QuerySet

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.snapshots.models import Snapshot, TrainingRun


def get_last_successful_run(catalogue: Catalogue) -> TrainingRun | None:
    """Return the newest run that succeeded and was not rolled back."""
    return catalogue.training_runs.filter(state=TrainingRun.State.SUCCEEDED).first()


def get_active_run(catalogue: Catalogue) -> TrainingRun | None:
    return catalogue.training_runs.filter(state=TrainingRun.State.RUNNING).first()


def get_previous_run(catalogue: Catalogue, model_name: str) -> TrainingRun | None:
    """Return the run before the newest one that published a model called `model_name`.

    Return None unless every job still has a compatible snapshot of that name from before the
    newest run, so that a rollback leaves no job without a model.
    """
    snapshots = list(catalogue.snapshots.compatible().filter(name=model_name).select_related("run"))
    newest_run_id = max((snapshot.run_id for snapshot in snapshots), default=None)
    older_snapshots = [snapshot for snapshot in snapshots if snapshot.run_id != newest_run_id]
    if {snapshot.job for snapshot in older_snapshots} != {snapshot.job for snapshot in snapshots}:
        return None
    return max((snapshot.run for snapshot in older_snapshots), key=lambda run: run.id, default=None)


@compiled_query
def list_snapshot_files(catalogue_id: int) -> QuerySet[Snapshot, tuple[str, str, str]]:
    """Select the job, name and file of each compatible snapshot, oldest first."""
    snapshots = Snapshot.objects.compatible().filter(catalogue=catalogue_id).order_by("id")
    return snapshots.values_list("job", "name", "file")
