import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0004_staff_tools"),
        ("recommender", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Upkeep",
            fields=[
                (
                    "catalogue",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="catalogue.catalogue",
                    ),
                ),
                ("asked_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("is_held", models.BooleanField(default=False)),
                ("failure", models.TextField(blank=True)),
                ("figures", models.JSONField(default=list)),
                ("validated_at", models.DateTimeField(null=True)),
                ("validated_changes", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.AlterField(
            model_name="choice",
            name="options",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
