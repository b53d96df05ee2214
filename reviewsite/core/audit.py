"""The audit log of staff's changes, made in the admin or through the API.

It is stored in the admin's `LogEntry` table, so that an object's history page shows both.
"""

from collections.abc import Iterable

from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Model

__all__ = ["ADDITION", "CHANGE", "DELETION", "log_action"]


def log_action(
    actor: AbstractBaseUser, instances: Iterable[Model], message: str, action_flag: int = CHANGE
) -> None:
    """Add one entry for each of `instances`. Call it in the transaction that makes the change."""
    LogEntry.objects.log_actions(actor.pk, instances, action_flag, message)
