"""Step 2 of 3: snapshots of one catalogue with the same start time become one `TrainingRun`."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db import migrations

# Every training published this job last, so a run without it did not finish.
_FINAL_JOB = "relate"


def create_runs(apps: Any, schema_editor: Any) -> None:
    snapshot_model = apps.get_model("snapshots", "Snapshot")
    run_model = apps.get_model("snapshots", "TrainingRun")
    ordered_snapshots = snapshot_model.objects.order_by("catalogue_id", "run_started_at", "id")
    for _, group in groupby(ordered_snapshots, attrgetter("catalogue_id", "run_started_at")):
        snapshots = list(group)
        first = snapshots[0]
        final = next((snapshot for snapshot in snapshots if snapshot.job == _FINAL_JOB), None)
        run = run_model.objects.create(
            catalogue_id=first.catalogue_id,
            state="succeeded" if final else "interrupted",
            started_at=first.run_started_at,
            finished_at=final.created_at if final else None,
            data_version=first.changes,
            selections=[
                {"job": job, "model": model, "options": options}
                for job, model, options in first.choices
            ],
        )
        snapshot_ids = [snapshot.id for snapshot in snapshots]
        snapshot_model.objects.filter(id__in=snapshot_ids).update(run=run)


class Migration(migrations.Migration):
    dependencies = [("snapshots", "0003_training_run")]

    operations = [migrations.RunPython(create_runs, migrations.RunPython.noop)]
