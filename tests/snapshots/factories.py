from datetime import timedelta

from django.utils import timezone

from reviewsite.snapshots.models import TrainingRun


def backdate_training_runs(seconds):
    """Make every training run last one second, and finish `seconds` ago."""
    finished_at = timezone.now() - timedelta(seconds=seconds)
    started_at = finished_at - timedelta(seconds=1)
    TrainingRun.objects.update(started_at=started_at, finished_at=finished_at)
