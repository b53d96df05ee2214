"""The schema at a given set of migrations, which may be older than this release's."""

from collections.abc import Collection

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from reviewsite.core.exceptions import InputError

type MigrationKey = tuple[str, str]
"""An app label and a migration name."""


def list_applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationExecutor(connection).loader.applied_migrations)


def get_historical_models(migrations: Collection[MigrationKey]) -> dict[str, type[Model]]:
    """Return the concrete models as they are after `migrations`, by table name."""
    loader = MigrationExecutor(connection).loader
    if unknown_migrations := set(migrations) - loader.graph.nodes.keys():
        raise InputError(
            f"Unknown migration {'.'.join(min(unknown_migrations))}. "
            "The data is from a later release: upgrade first."
        )
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def flush_tables(table_names: Collection[str]) -> None:
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(table_names)))


def migrate_empty_database(migrations: Collection[MigrationKey]) -> None:
    """Migrate to exactly `migrations`. If the database has any others, drop all tables first."""
    applied_migrations = list_applied_migrations()
    if not set(applied_migrations) <= set(migrations):
        # Reversing a migration can add a NOT NULL column, which fails if the table has rows.
        flush_tables(get_historical_models(applied_migrations))
        executor = MigrationExecutor(connection)
        executor.migrate([(app_label, None) for app_label in executor.loader.migrated_apps])
    executor = MigrationExecutor(connection)  # An executor caches the applied migrations.
    graph = executor.loader.graph
    in_dependency_order = sorted(migrations, key=lambda key: len(graph.forwards_plan(key)))
    latest_by_app_label = dict(in_dependency_order)
    executor.migrate(list(latest_by_app_label.items()))
