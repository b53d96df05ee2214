"""Migrating the database at start-up, with a backup to roll back to."""

from pathlib import Path

from django.core.management import call_command

from reviewsite.core.commands import has_unapplied_migrations
from reviewsite.core.locks import acquire_lock
from reviewsite.operations.backup.migration_state import list_applied_migrations
from reviewsite.operations.backup.schedule import create_timestamped_backup


def migrate_with_backup() -> Path | None:
    """Apply any pending migrations. Back up an existing database first, and return that path."""
    with acquire_lock("migrating"):  # Several machines may start concurrently.
        if not has_unapplied_migrations():
            return None
        is_new_database = not list_applied_migrations()
        backup_path = None if is_new_database else create_timestamped_backup("before-migrating")
        call_command("migrate", verbosity=0, interactive=False)
        return backup_path
