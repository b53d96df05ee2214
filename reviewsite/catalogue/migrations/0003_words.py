"""Create the full-text indexes of items and attributes.

The SQL is frozen here, so that later changes to `FullTextIndex` cannot alter this migration.
"""

from functools import partial
from typing import Any

from django.db import migrations

DROP_SQL = {
    "sqlite": [
        "DROP TRIGGER IF EXISTS {table}_words_insert",
        "DROP TRIGGER IF EXISTS {table}_words_delete",
        "DROP TRIGGER IF EXISTS {table}_words_update",
        "DROP TABLE IF EXISTS {table}_words",
    ],
    "postgresql": ["DROP INDEX IF EXISTS {table}_words"],
}
CREATE_SQL = {
    "sqlite": [
        """
        CREATE VIRTUAL TABLE {table}_words USING fts5(
            words, content='', columnsize=0, tokenize='unicode61 remove_diacritics 2'
        )
        """,
        """
        INSERT INTO {table}_words (rowid, words)
        SELECT id, "search_key" FROM {table} WHERE trim("search_key") != ''
        """,
        """
        CREATE TRIGGER {table}_words_insert AFTER INSERT ON {table}
        WHEN trim(new."search_key") != '' BEGIN
            INSERT INTO {table}_words (rowid, words) SELECT new.id, new."search_key";
        END
        """,
        """
        CREATE TRIGGER {table}_words_delete AFTER DELETE ON {table}
        WHEN trim(old."search_key") != '' BEGIN
            INSERT INTO {table}_words ({table}_words, rowid, words)
            SELECT 'delete', old.id, old."search_key";
        END
        """,
        """
        CREATE TRIGGER {table}_words_update AFTER UPDATE OF search_key ON {table} BEGIN
            INSERT INTO {table}_words ({table}_words, rowid, words)
            SELECT 'delete', old.id, old."search_key" WHERE trim(old."search_key") != '';
            INSERT INTO {table}_words (rowid, words)
            SELECT new.id, new."search_key" WHERE trim(new."search_key") != '';
        END
        """,
    ],
    "postgresql": [
        r"""
        CREATE INDEX {table}_words ON {table} USING gin (to_tsvector('simple', regexp_replace(
            normalize(regexp_replace(normalize("search_key", NFD), '[\u0300-\u036f]', '', 'g'), NFC),
            '[!-/:-@[-`{-~]', ' ', 'g'
        )))
        """
    ],
}


def create_index(table: str, apps: Any, schema_editor: Any) -> None:
    drop_index(table, apps, schema_editor)
    for statement in CREATE_SQL[schema_editor.connection.vendor]:
        schema_editor.execute(statement.replace("{table}", table))


def drop_index(table: str, apps: Any, schema_editor: Any) -> None:
    for statement in DROP_SQL[schema_editor.connection.vendor]:
        schema_editor.execute(statement.replace("{table}", table))


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0002_films_and_attractions")]
    operations = [
        migrations.RunPython(partial(create_index, table), partial(drop_index, table))
        for table in ("catalogue_item", "catalogue_attribute")
    ]
