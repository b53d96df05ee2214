"""System checks of the database. `migrate` and `check --database default` run them."""

from collections.abc import Sequence
from typing import Any

from django.core import checks
from django.db import connections

from reviewsite.core.db.fulltext import list_missing_triggers


def check_fulltext_triggers(
    databases: Sequence[str] | None = None, **kwargs: Any
) -> list[checks.CheckMessage]:
    """Warn of missing FTS5 triggers. An error would block the `migrate` that restores them."""
    return [
        checks.Warning(
            f"The full-text trigger {trigger_name} is missing from database {alias!r}, "
            "so search results will become stale.",
            hint="SQLite drops triggers when a migration rebuilds their table. "
            "Add a migration that recreates the full-text index.",
            id="operations.W001",
        )
        for alias in databases or ()
        for trigger_name in list_missing_triggers(connections[alias])
    ]
