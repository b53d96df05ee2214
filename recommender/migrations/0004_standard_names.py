from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("recommender", "0003_comparison"),
        # It grants a permission on Choice, which it looks up by that name.
        ("staff", "0001_groups"),
    ]
    operations = [
        migrations.RenameModel("Choice", "ModelSelection"),
        migrations.RenameModel("Upkeep", "TrainingState"),
        migrations.RenameField("trainingstate", "asked_at", "requested_at"),
        migrations.RenameField("trainingstate", "is_held", "is_paused"),
        migrations.RenameField("trainingstate", "figures", "validation_results"),
        migrations.RenameField("trainingstate", "validated_changes", "validated_data_version"),
        migrations.RenameField("comparison", "asked_at", "requested_at"),
        migrations.RenameField("comparison", "seconds", "duration_seconds"),
        migrations.RenameField("comparison", "failure", "error"),
        migrations.AlterField(
            "modelselection",
            "catalogue",
            models.ForeignKey(
                "catalogue.catalogue", models.CASCADE, related_name="model_selections"
            ),
        ),
    ]
