import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalogue", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=40)),
                ("file", models.CharField(max_length=32, unique=True)),
                (
                    "changes",
                    models.BigIntegerField(help_text="The catalogue's changes when training began"),
                ),
                ("seconds", models.FloatField(help_text="How long the training had taken by then")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "catalogue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="catalogue.catalogue",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
