"""Run by test_migrations.py in a subprocess, whose database is empty."""

import json
from datetime import UTC, datetime, timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from recommender.models import StageFailure, TrainingState
from reviewsite.snapshots.models import Snapshot, TrainingRun

RELEASED_MIGRATIONS = [
    ("recommender", "0003_comparison"),
    ("snapshots", "0002_staff_tools"),
    ("staff", "0001_groups"),
]
FIRST_RUN_START = datetime(2026, 1, 1, tzinfo=UTC)


def migrate_released_rows():
    """Create rows in the released schema, apply all migrations, and print the rows as JSON."""
    create_released_rows(MigrationExecutor(connection).migrate(RELEASED_MIGRATIONS).apps)
    call_command("migrate", verbosity=0)
    runs = [
        {
            "catalogue": run.catalogue.slug,
            "state": run.state,
            "start_hour": run.started_at.hour,
            "seconds": run.finished_at and run.duration.total_seconds(),
            "data_version": run.data_version,
            "selections": [model.label for model in run.get_selected_models()],
            "files": sorted(run.snapshots.values_list("file", flat=True)),
        }
        for run in TrainingRun.objects.order_by("id")
    ]
    state = TrainingState.objects.get()
    rows = {
        "runs": runs,
        "format_versions": list(set(Snapshot.objects.values_list("format_version", flat=True))),
        "failures": [[failure.stage, str(failure)] for failure in StageFailure.objects.all()],
        "is_paused": state.is_paused,
        "validation": [state.validation_results, state.validated_data_version],
    }
    print(json.dumps(rows))


def create_released_rows(apps):
    catalogues = apps.get_model("catalogue", "Catalogue").objects
    snapshots = apps.get_model("snapshots", "Snapshot").objects

    def create_snapshot(file, slug, job, start_hour, data_version, choices=()):
        started_at = FIRST_RUN_START + timedelta(hours=start_hour)
        snapshots.create(
            catalogue=catalogues.get(slug=slug),
            job=job,
            name="blend",
            file=file,
            run=started_at,
            choices=choices,
            changes=data_version,
            seconds=5,
        )
        snapshots.filter(file=file).update(created_at=started_at + timedelta(seconds=5))

    choices = [["recommend", "far", "longest_body=2"]]
    create_snapshot("a", "movies", "recommend", 0, 100)
    create_snapshot("b", "movies", "relate", 0, 100)
    create_snapshot("c", "movies", "recommend", 1, 120, choices)
    create_snapshot("d", "movies", "relate", 1, 120, choices)
    create_snapshot("unfinished", "movies", "analyse", 2, 130, choices)
    create_snapshot("folded-in", "movies", "recommend", 1, 120, choices)
    create_snapshot("e", "attractions", "relate", 0, 7)
    apps.get_model("recommender", "Upkeep").objects.create(
        catalogue=catalogues.get(slug="movies"),
        is_held=True,
        figures=[{"job": "analyse", "trials": 3358, "scores": [["blend", 0.578]]}],
        validated_changes=120,
        started_at=FIRST_RUN_START,
        failure="Measuring the models failed, with MemoryError()",
    )
