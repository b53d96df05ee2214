"""Step 1 of 3 in giving each training run a row.

The steps are separate because PostgreSQL cannot alter a table in the transaction that changed its
foreign keys.
"""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0001_initial"),
        ("snapshots", "0002_staff_tools"),
    ]

    operations = [
        migrations.CreateModel(
            name="TrainingRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("succeeded", "Succeeded"),
                            ("failed", "Failed"),
                            ("interrupted", "Interrupted"),
                            ("rolled_back", "Rolled Back"),
                        ],
                        default="running",
                        max_length=20,
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("data_version", models.BigIntegerField()),
                ("selections", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
                (
                    "catalogue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="training_runs",
                        to="catalogue.catalogue",
                    ),
                ),
            ],
            options={"ordering": ["-id"]},
        ),
        migrations.RenameField(model_name="snapshot", old_name="run", new_name="run_started_at"),
        migrations.AddField(
            model_name="snapshot",
            name="run",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="snapshots",
                to="snapshots.trainingrun",
            ),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="format_version",
            field=models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
    ]
