"""Helpers for a Django storage in which every file belongs to a database row."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.files.storage import Storage
from django.db.models import QuerySet
from django.utils import timezone


def list_file_names(storage: Storage) -> list[str]:
    """Return the names of the files at the top level of `storage`."""
    try:
        _directory_names, file_names = storage.listdir("")
    except FileNotFoundError:  # The directory is created with its first file.
        return []
    return file_names


def delete_orphaned_files(storage: Storage, queryset: QuerySet[Any], older_than: timedelta) -> None:
    """Delete the files of `storage` that are not in the `file` column of `queryset`.

    A file is stored before its row is committed, so only files `older_than` this age are deleted.
    """
    for name in set(list_file_names(storage)) - set(queryset.values_list("file", flat=True)):
        with suppress(FileNotFoundError):
            if timezone.now() - storage.get_modified_time(name) > older_than:
                storage.delete(name)
