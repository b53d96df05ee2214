"""Discard validation results whose text metric was not measured on held-out reviews."""

from typing import Any

from django.db import migrations


def clear_validation_results(apps: Any, schema_editor: Any) -> None:
    states = apps.get_model("recommender", "TrainingState").objects
    states.update(validation_results=[], validated_at=None, validated_data_version=0)


class Migration(migrations.Migration):
    dependencies = [("recommender", "0006_move_training_failures")]

    operations = [migrations.RunPython(clear_validation_results, migrations.RunPython.noop)]
