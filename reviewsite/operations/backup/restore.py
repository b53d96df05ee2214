"""Restoring a backup into an empty site, atomically."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.files import File
from django.core.files.storage import storages
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction

from reviewsite.core.db import bulk
from reviewsite.core.exceptions import InputError
from reviewsite.core.progress import create_progress_bar
from reviewsite.operations.backup.archive import (
    MANIFEST_ENTRY_NAME,
    Manifest,
    get_file_entry_prefix,
    get_table_entry_name,
    list_file_columns,
)
from reviewsite.operations.backup.migration_state import (
    flush_tables,
    get_historical_models,
    list_applied_migrations,
    migrate_empty_database,
)

_USER_DATA_MODEL_LABELS = ("accounts.Member", "catalogue.Item", "catalogue.Category")
"""A site is empty if these have no rows. Migrations fill some other tables."""

_CONVERTED_FIELD_TYPES = (models.DateField, models.JSONField)
"""The values of all other fields can go from JSON to the database driver unchanged."""


def restore_backup(path: Path) -> None:
    """Load the backup at `path` into the schema that it was made with, then migrate.

    Later migrations may therefore rename or restructure any table or column.
    """
    if _has_user_data():
        raise InputError("This site is not empty. Set DATA_DIR or DATABASE_URL to a new one.")
    try:
        with ZipFile(path) as archive:
            if MANIFEST_ENTRY_NAME not in archive.namelist():
                raise InputError(f"{path} is not a backup: it has no {MANIFEST_ENTRY_NAME}.")
            _load_archive(archive, Manifest.from_json(archive.read(MANIFEST_ENTRY_NAME)))
    except (OSError, BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise InputError(f"Could not read {path}, so nothing was restored: {error}.") from None
    except (DataError, IntegrityError) as error:
        raise InputError(f"The database rejected a row, so nothing was restored: {error}") from None
    call_command("migrate", verbosity=0, interactive=False)
    _clear_dangling_file_names()
    bulk.update_planner_statistics()


def _has_user_data() -> bool:
    return any(
        model._base_manager.exists()
        for model in get_historical_models(list_applied_migrations()).values()
        if model._meta.label in _USER_DATA_MODEL_LABELS
    )


def _load_archive(archive: ZipFile, manifest: Manifest) -> None:
    models_by_table = get_historical_models(manifest.applied_migrations)
    migrate_empty_database(manifest.applied_migrations)
    with (
        transaction.atomic(),
        create_progress_bar("Restoring", manifest.total_row_count, "rows") as progress_bar,
    ):
        # Remove the rows that the migrations created. The backup has its own versions of them.
        flush_tables(models_by_table)
        for table_name, table in manifest.tables.items():
            model = models_by_table[table_name]
            for rows in _read_row_batches(archive, model, table.columns):
                bulk.insert_rows(model, rows)
                progress_bar.update(len(rows))
        _reset_sequences(list(models_by_table.values()))
        _restore_files(archive, models_by_table)


def _read_row_batches(
    archive: ZipFile, model: type[models.Model], attribute_names: Sequence[str]
) -> Iterator[list[dict[str, Any]]]:
    """Yield the archived rows of `model` in batches, ready for `bulk.insert_rows`."""
    fields: list[Any] = [model._meta.get_field(name) for name in attribute_names]
    columns = [field.column for field in fields]
    converted_fields = [field for field in fields if isinstance(field, _CONVERTED_FIELD_TYPES)]
    database = transaction.get_connection()  # `connection` is a proxy, resolved on every access.
    with archive.open(get_table_entry_name(model._meta.db_table)) as lines:
        for line in lines:
            rows = [dict(zip(columns, values, strict=True)) for values in json.loads(line)]
            for field in converted_fields:
                for row in rows:
                    if (value := row[field.column]) is not None:
                        row[field.column] = field.get_db_prep_save(field.to_python(value), database)
            yield rows


def _reset_sequences(restored_models: Sequence[type[models.Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), restored_models):
            cursor.execute(statement)


def _restore_files(archive: ZipFile, models_by_table: Mapping[str, type[models.Model]]) -> None:
    storage_aliases = {column.storage_alias for column in list_file_columns(models_by_table)}
    for storage_alias in sorted(storage_aliases):
        prefix = get_file_entry_prefix(storage_alias)
        for entry_name in archive.namelist():
            if entry_name.startswith(prefix):
                with archive.open(entry_name) as entry:
                    _overwrite_file(storage_alias, entry_name.removeprefix(prefix), File(entry))


def _overwrite_file(storage_alias: str, file_name: str, content: File[bytes]) -> None:
    try:
        storages[storage_alias].delete(file_name)
        storages[storage_alias].save(file_name, content)
    except BadZipFile, zlib.error:  # The archive is at fault, not the storage.
        raise
    except Exception as error:  # Storage backends have no common exception type.
        raise InputError(f"Could not store {file_name} ({error}). Check STORAGE_URL.") from error


def _clear_dangling_file_names() -> None:
    """Blank each optional file column whose file was deleted or replaced during the backup."""
    for column in list_file_columns(get_historical_models(list_applied_migrations())):
        if not column.is_optional:
            continue
        rows = column.model._base_manager.exclude(**{column.name: ""})
        for pk, file_name in rows.values_list("pk", column.name):
            if file_name and not storages[column.storage_alias].exists(file_name):
                rows.filter(pk=pk).update(**{column.name: ""})
