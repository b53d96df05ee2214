"""Convert `TrainingState.failure` to a `StageFailure`. `TrainingRun` replaces `started_at`."""

from typing import Any

from django.db import migrations
from django.utils import timezone

_SEPARATOR = " failed, with "
_STAGES_BY_LABEL = {
    "Taking in new items": "fold_in",
    "Training": "training",
    "Training for comparison": "thesis_rankers",
    "Measuring the models": "validation",
    "Comparing the models": "comparison",
}


def create_stage_failures(apps: Any, schema_editor: Any) -> None:
    failure_model = apps.get_model("recommender", "StageFailure")
    for state in apps.get_model("recommender", "TrainingState").objects.exclude(failure=""):
        label, _, error = state.failure.partition(_SEPARATOR)
        failure_model.objects.create(
            catalogue_id=state.catalogue_id,
            stage=_STAGES_BY_LABEL.get(label, "training"),
            error=error or state.failure,
            retry_at=timezone.now(),
        )


class Migration(migrations.Migration):
    dependencies = [("recommender", "0005_stage_failure")]

    operations = [
        migrations.RunPython(create_stage_failures, migrations.RunPython.noop),
        migrations.RemoveField(model_name="trainingstate", name="failure"),
        migrations.RemoveField(model_name="trainingstate", name="started_at"),
    ]
