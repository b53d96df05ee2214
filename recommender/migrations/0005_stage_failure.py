import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("recommender", "0004_standard_names")]

    operations = [
        migrations.CreateModel(
            name="StageFailure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("fold_in", "Taking in new items"),
                            ("training", "Training"),
                            ("thesis_rankers", "Training for comparison"),
                            ("validation", "Measuring the models"),
                            ("comparison", "Comparing the models"),
                        ],
                        max_length=20,
                    ),
                ),
                ("error", models.TextField()),
                ("retry_at", models.DateTimeField()),
                (
                    "catalogue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stage_failures",
                        to="catalogue.catalogue",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("catalogue", "stage"), name="one_failure_per_stage"
                    )
                ],
            },
        ),
    ]
