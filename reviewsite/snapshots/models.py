from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots.selections import SelectedModel
lazy from reviewsite.snapshots.file_format import FORMAT_VERSION


class TrainingRun(models.Model):
    """One attempt to train all of a catalogue's models."""

    class State(models.TextChoices):
        RUNNING = "running"
        SUCCEEDED = "succeeded"
        FAILED = "failed"
        """Training raised the exception in `error`."""
        INTERRUPTED = "interrupted"
        """The process was stopped, or lost its database connection."""
        ROLLED_BACK = "rolled_back"
        """It succeeded, and staff then returned to an earlier run."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="training_runs")
    state = models.CharField(max_length=20, choices=State, default=State.RUNNING)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    """Null while it is running, and if its process was killed."""
    data_version = models.BigIntegerField()
    """The catalogue's data version at `started_at`."""
    selections = models.JSONField(default=list)
    """The models that staff had selected, each as `SelectedModel.to_json` returns it."""
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Training run {self.id} ({self.state})"

    @property
    def duration(self) -> timedelta:
        """The time from `started_at` to `finished_at`, or to now if that is null."""
        return (self.finished_at or timezone.now()) - self.started_at

    def get_selected_models(self) -> list[SelectedModel]:
        return [SelectedModel.from_json(selection) for selection in self.selections]


class SnapshotQuerySet(models.QuerySet["Snapshot"]):
    def compatible(self) -> Self:
        """Keep the snapshots whose file format this release can read."""
        return self.filter(format_version=FORMAT_VERSION)


class Snapshot(models.Model):
    """One published model file. The newest compatible snapshot of a job and name is current.

    A snapshot is served as soon as it exists, whatever the state of its run.
    """

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="snapshots")
    run = models.ForeignKey(TrainingRun, models.CASCADE, related_name="snapshots")
    """A snapshot that only folds in new items belongs to the last successful run."""
    job = models.CharField(max_length=20)
    name = models.CharField(max_length=40)
    file = models.CharField(max_length=32, unique=True)
    """The file's name in the `models` storage."""
    format_version = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = SnapshotQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.name} for {self.job}"
