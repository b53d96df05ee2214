"""Timestamped backups in `BACKUP_DIR`, and the schedule that `BACKUP_HOURS` enables."""

import time
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from reviewsite.core.locks import acquire_lock
from reviewsite.operations.backup.dump import PARTIAL_SUFFIX, create_backup

_SCHEDULED_PREFIX = "scheduled"
_SECONDS_PER_HOUR = 3600


def create_timestamped_backup(prefix: str, directory: Path | None = None) -> Path:
    """Write `<prefix>-<UTC time>.zip` in `directory`, by default `BACKUP_DIR`. Return its path."""
    path = Path(directory or settings.BACKUP_DIR, f"{prefix}-{timezone.now():%Y%m%d-%H%M%S}.zip")
    create_backup(path)
    return path


def create_backup_if_due() -> Path | None:
    """Create a scheduled backup if the newest is `BACKUP_HOURS` old, and return its path.

    Once it is complete, all but the newest `BACKUPS_KEPT` scheduled backups are deleted. Other
    backups are never deleted.
    """
    if not settings.BACKUP_HOURS:
        return None
    with acquire_lock("backing-up", wait=False) as acquired:
        if not acquired:
            return None
        previous_paths = sorted(settings.BACKUP_DIR.glob(f"{_SCHEDULED_PREFIX}-*.zip"))
        if previous_paths and _get_age_hours(previous_paths[-1]) < settings.BACKUP_HOURS:
            return None
        for partial_path in settings.BACKUP_DIR.glob(f"{_SCHEDULED_PREFIX}-*{PARTIAL_SUFFIX}"):
            partial_path.unlink()
        path = create_timestamped_backup(_SCHEDULED_PREFIX)
        for expired_path in [*previous_paths, path][: -settings.BACKUPS_KEPT]:
            expired_path.unlink()
        return path


def _get_age_hours(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / _SECONDS_PER_HOUR
