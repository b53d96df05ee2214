"""Bulk inserts and updates, in SQL that both SQLite and PostgreSQL accept.

The ORM's `bulk_create` and `bulk_update` build a model instance per row and an expression per
value, which takes several times longer than the statements themselves.

A row here is a mapping from column name (`item_id`, not `item`) to value. All rows of one call
must have the same keys. No field conversion or default is applied, so each value must be one that
the database driver accepts: adapt datetimes with `connection.ops`, and serialise JSON.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import batched, chain
from operator import itemgetter
from typing import Any

from django.db import connection
from django.db.models import Model

type NamedRow = Mapping[str, Any]
type _Values = tuple[Any, ...]

_ROWS_PER_STATEMENT = 500


def insert_rows(
    model: type[Model], rows: Iterable[NamedRow], constants: NamedRow | None = None
) -> None:
    """Insert `rows`. `constants` holds further columns, whose values are the same in every row."""
    constants = constants or {}
    constant_values = tuple(constants.values())
    for batch in batched(rows, _ROWS_PER_STATEMENT):
        columns = list(batch[0])
        values = _extract_values(batch, columns)
        if constant_values:
            values = [row_values + constant_values for row_values in values]
        column_list = _join_columns([*columns, *constants])
        _execute_with_values(f"INSERT INTO {_quote_table(model)} ({column_list}) {{}}", values)


def update_rows(model: type[Model], rows: Iterable[NamedRow]) -> None:
    """For each of `rows`, set its other columns on the stored row that has its `id`."""
    _update_by_id(model, list(rows), assignment="{column} = %s")


def increment_rows(model: type[Model], rows: Iterable[NamedRow]) -> None:
    """For each of `rows`, add its other columns to those of the stored row that has its `id`."""
    _update_by_id(model, list(rows), assignment="{column} = {column} + %s")


def upsert_counters(
    model: type[Model], rows: Iterable[NamedRow], *, unique_columns: Sequence[str]
) -> None:
    """Insert `rows`. On a conflict on `unique_columns`, add the other columns to the stored row."""
    if not (rows := list(rows)):
        return
    table = _quote_table(model)
    counter_columns = [column for column in rows[0] if column not in unique_columns]
    columns = [*unique_columns, *counter_columns]
    assignments = ", ".join(
        f"{column} = {table}.{column} + excluded.{column}"
        for column in map(_quote_name, counter_columns)
    )
    sql_template = (
        f"INSERT INTO {table} ({_join_columns(columns)}) {{}} "
        f"ON CONFLICT ({_join_columns(unique_columns)}) DO UPDATE SET {assignments}"
    )
    # Sorting makes all writers lock rows in the same order, which prevents deadlocks.
    for batch in batched(sorted(_extract_values(rows, columns)), _ROWS_PER_STATEMENT):
        _execute_with_values(sql_template, batch)


def select_ids(model: type[Model], rows: Iterable[NamedRow]) -> list[int]:
    """Return the ids of the stored rows that equal one of `rows` in all of its columns.

    Joining against a VALUES list costs one index lookup per row. CROSS JOIN makes SQLite keep
    that list as the outer loop.
    """
    ids: list[int] = []
    for batch in batched(rows, _ROWS_PER_STATEMENT):
        columns = list(batch[0])
        # Both databases name the columns of a VALUES list column1, column2 and so on.
        condition = " AND ".join(
            f"stored.{_quote_name(column)} = requested.column{position}"
            for position, column in enumerate(columns, start=1)
        )
        sql_template = (
            f"SELECT stored.id FROM ({{}}) requested CROSS JOIN {_quote_table(model)} stored "
            f"WHERE {condition}"
        )
        results = _execute_with_values(sql_template, _extract_values(batch, columns))
        ids.extend(pk for (pk,) in results)
    return ids


def update_planner_statistics() -> None:
    """Run ANALYZE after a bulk load, or PostgreSQL plans for empty tables until autovacuum runs."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE (SKIP_LOCKED)")


def _update_by_id(model: type[Model], rows: Sequence[NamedRow], assignment: str) -> None:
    """Run one UPDATE per row. `assignment` is the SET clause of one column, as a format string."""
    if not rows:
        return
    columns = [column for column in rows[0] if column != "id"]
    assignments = ", ".join(assignment.format(column=_quote_name(column)) for column in columns)
    sql = f"UPDATE {_quote_table(model)} SET {assignments} WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(sql, _extract_values(rows, [*columns, "id"]))


def _extract_values(rows: Collection[NamedRow], columns: Sequence[str]) -> list[_Values]:
    """Return each row's values in the order of `columns`, which must be exactly its keys."""
    if max(map(len, rows)) > len(columns):  # A missing key raises KeyError below.
        unexpected_columns = sorted(set(chain.from_iterable(rows)) - set(columns))
        raise ValueError(f"rows have unexpected columns {unexpected_columns}; expected {columns}")
    values: Iterator[Any] = map(itemgetter(*columns), rows)
    return list(values) if len(columns) > 1 else [(value,) for value in values]


def _execute_with_values(sql_template: str, values: Sequence[_Values]) -> list[_Values]:
    """Execute `sql_template` with a VALUES list in place of `{}`, and return any result rows."""
    row_placeholders = f"({','.join(['%s'] * len(values[0]))})"
    sql = sql_template.format(f"VALUES {','.join([row_placeholders] * len(values))}")
    with connection.cursor() as cursor:
        cursor.execute(sql, list(chain.from_iterable(values)))
        return cursor.fetchall() if cursor.description else []


def _quote_name(name: str) -> str:
    return f'"{name}"'


def _quote_table(model: type[Model]) -> str:
    return _quote_name(model._meta.db_table)


def _join_columns(columns: Iterable[str]) -> str:
    return ", ".join(map(_quote_name, columns))
