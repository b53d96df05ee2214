"""The backup format: one zip, which either database and any later release can restore.

backup.json               The manifest
tables/<table>.jsonl      One JSON array of rows per line. A row is an array of values, in the
                          order of the table's columns in the manifest
files/<storage>/<name>    The files that rows refer to, by their alias in `STORAGES`
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage, storages
from django.db import models

from reviewsite.core.exceptions import InputError
from reviewsite.operations.backup.migration_state import MigrationKey

FORMAT_VERSION = 1
MANIFEST_ENTRY_NAME = "backup.json"


@dataclass(frozen=True)
class TableInfo:
    columns: list[str]
    """The attribute names of the model's fields, with the primary key first."""
    row_count: int


@dataclass(frozen=True)
class Manifest:
    applied_migrations: list[MigrationKey]
    """These define the schema of the backed-up tables."""
    tables: dict[str, TableInfo]

    @property
    def total_row_count(self) -> int:
        return sum(table.row_count for table in self.tables.values())

    def to_json(self) -> str:
        tables = {
            table_name: {"columns": table.columns, "rows": table.row_count}
            for table_name, table in self.tables.items()
        }
        return json.dumps(
            {"format": FORMAT_VERSION, "migrations": self.applied_migrations, "tables": tables}
        )

    @classmethod
    def from_json(cls, payload: bytes) -> Self:
        data = json.loads(payload)
        if data["format"] != FORMAT_VERSION:
            raise InputError(
                f"Unsupported backup format {data['format']!r}; expected {FORMAT_VERSION}. "
                "The backup is from a later release: upgrade first."
            )
        return cls(
            applied_migrations=[(app_label, name) for app_label, name in data["migrations"]],
            tables={
                table_name: TableInfo(columns=table["columns"], row_count=table["rows"])
                for table_name, table in data["tables"].items()
            },
        )


@dataclass(frozen=True)
class FileColumn:
    """A column whose values are the names of files in `storages[storage_alias]`."""

    model: type[models.Model]
    name: str
    storage_alias: str
    is_optional: bool
    is_image: bool


def get_table_entry_name(table_name: str) -> str:
    return f"tables/{table_name}.jsonl"


def get_file_entry_prefix(storage_alias: str) -> str:
    return f"files/{storage_alias}/"


def list_file_columns(models_by_table: Mapping[str, type[models.Model]]) -> list[FileColumn]:
    """Return the file columns of `models_by_table`, which may hold historical models.

    A column counts if it is a `FileField` in the given model or in the current one, because an
    older migration state may declare it as a `CharField`.
    """
    file_fields = {
        (model._meta.db_table, field.column): field
        for model in (*models_by_table.values(), *apps.get_models())
        for field in model._meta.local_fields
        if isinstance(field, models.FileField)
    }
    return [
        FileColumn(
            model=model,
            name=field.attname,
            storage_alias=_get_storage_alias(file_field),
            is_optional=file_field.blank,
            is_image=isinstance(file_field, models.ImageField),
        )
        for table_name, model in models_by_table.items()
        for field in model._meta.local_fields
        if (file_field := file_fields.get((table_name, field.column)))
    ]


def _get_storage_alias(field: models.FileField) -> str:
    if field.storage is default_storage:
        return "default"
    for alias in settings.STORAGES:
        if storages[alias] is field.storage:
            return alias
    raise LookupError(f"the storage of {field} is not in settings.STORAGES")
