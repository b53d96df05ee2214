"""Writing a backup of a running site. `archive` describes the format."""

import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import storages
from django.db import connection
from django.db.models import Model

from reviewsite.core.exceptions import InputError
from reviewsite.core.progress import create_progress_bar
from reviewsite.operations.backup.archive import (
    MANIFEST_ENTRY_NAME,
    FileColumn,
    Manifest,
    TableInfo,
    get_file_entry_prefix,
    get_table_entry_name,
    list_file_columns,
)
from reviewsite.operations.backup.migration_state import (
    get_historical_models,
    list_applied_migrations,
)

logger = logging.getLogger(__name__)

PARTIAL_SUFFIX = ".partial"

# A session key is a credential, and trained models are rebuilt after a restore.
_EXCLUDED_APP_LABELS = ("sessions", "snapshots")
_ROW_BATCH_SIZE = 2000


def create_backup(path: Path) -> None:
    """Write a backup to `path`, which appears atomically and is readable only by its owner."""
    if path.exists():
        raise InputError(f"{path} already exists.")
    partial_path = path.with_name(f"{path.name}{PARTIAL_SUFFIX}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(partial_path, "wb", opener=_open_owner_only) as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, _read_snapshot():
                _write_archive(archive)
            file.flush()
            os.fsync(file)
        partial_path.replace(path)
    except OSError as error:
        raise InputError(f"Could not write the backup to {path}: {error}.") from None
    finally:
        with suppress(OSError):
            partial_path.unlink()


def _write_archive(archive: ZipFile) -> None:
    if not (migrations := list_applied_migrations()):
        raise InputError("The database has no tables. Check DATA_DIR and DATABASE_URL.")
    models_by_table = {
        table_name: model
        for table_name, model in get_historical_models(migrations).items()
        if model._meta.app_label not in _EXCLUDED_APP_LABELS
    }
    # Files come first: they are outside the snapshot, and can be deleted at any time.
    for file_column in list_file_columns(models_by_table):
        _write_files(archive, file_column)
    manifest = Manifest(
        applied_migrations=migrations,
        tables={
            table_name: TableInfo(_list_columns(model), row_count=model._base_manager.count())
            for table_name, model in models_by_table.items()
        },
    )
    with create_progress_bar("Backing up", manifest.total_row_count, "rows") as progress_bar:
        for table_name, model in models_by_table.items():
            with archive.open(get_table_entry_name(table_name), "w", force_zip64=True) as entry:
                for rows in _read_row_batches(model):
                    entry.write(f"{json.dumps(rows, default=str)}\n".encode())
                    progress_bar.update(len(rows))
    archive.writestr(MANIFEST_ENTRY_NAME, manifest.to_json())


def _write_files(archive: ZipFile, column: FileColumn) -> None:
    """Copy the files that `column` names into `archive`, skipping any that are missing."""
    file_names = set(column.model._base_manager.values_list(column.name, flat=True)) - {"", None}
    missing_count = 0
    for file_name in file_names:
        try:
            _write_file(archive, column.storage_alias, file_name)
        except FileNotFoundError:
            missing_count += 1
    # An upload's file is deleted once it is parsed, so only a missing image is a fault.
    if missing_count and column.is_image:
        logger.warning(
            "The backup omits %d of %d pictures, which are missing from the storage.",
            missing_count,
            len(file_names),
        )


def _write_file(archive: ZipFile, storage_alias: str, file_name: str) -> None:
    entry_name = f"{get_file_entry_prefix(storage_alias)}{file_name}"
    with (
        storages[storage_alias].open(file_name) as stored_file,
        archive.open(entry_name, "w", force_zip64=True) as entry,
    ):
        shutil.copyfileobj(stored_file, entry)


def _list_columns(model: type[Model]) -> list[str]:
    """Return the attribute names of the fields of `model`, with the primary key first."""
    fields = (model._meta.pk, *model._meta.local_fields)
    return list(dict.fromkeys(field.attname for field in fields))


def _read_row_batches(model: type[Model]) -> Iterator[list[tuple[Any, ...]]]:
    """Yield all rows of `model` in batches, by keyset pagination on the primary key."""
    pk_column, *other_columns = _list_columns(model)
    all_rows = model._base_manager.order_by(pk_column).values_list(pk_column, *other_columns)
    remaining_rows = all_rows
    while batch := list(remaining_rows[:_ROW_BATCH_SIZE]):
        yield batch
        last_pk, *_ = batch[-1]
        remaining_rows = all_rows.filter(pk__gt=last_pk)


@contextmanager
def _read_snapshot() -> Iterator[None]:
    """Run the block in a read-only transaction with snapshot isolation.

    `atomic` is unsuitable: on SQLite it runs BEGIN IMMEDIATE, which blocks all writers.
    """
    mode = "" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _open_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
