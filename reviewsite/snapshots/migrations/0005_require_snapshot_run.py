"""Step 3 of 3: drop the columns of `Snapshot` that `TrainingRun` holds."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("snapshots", "0004_create_runs_from_snapshots")]

    operations = [
        migrations.AlterField(
            model_name="snapshot",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="snapshots",
                to="snapshots.trainingrun",
            ),
        ),
        migrations.RemoveField(model_name="snapshot", name="run_started_at"),
        migrations.RemoveField(model_name="snapshot", name="choices"),
        migrations.RemoveField(model_name="snapshot", name="changes"),
        migrations.RemoveField(model_name="snapshot", name="seconds"),
    ]
