"""Create the full-text index of reviews.

The SQL is frozen here, so that later changes to `FullTextIndex` cannot alter this migration.
"""

from typing import Any

from django.db import migrations

DROP_SQL = {
    "sqlite": [
        "DROP TRIGGER IF EXISTS reviews_review_words_insert",
        "DROP TRIGGER IF EXISTS reviews_review_words_delete",
        "DROP TRIGGER IF EXISTS reviews_review_words_update",
        "DROP TABLE IF EXISTS reviews_review_words",
    ],
    "postgresql": ["DROP INDEX IF EXISTS reviews_review_words"],
}
CREATE_SQL = {
    "sqlite": [
        """
        CREATE VIRTUAL TABLE reviews_review_words USING fts5(
            words, content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2'
        )
        """,
        """
        INSERT INTO reviews_review_words (rowid, words)
        SELECT id, "title" || ' ' || "text" FROM reviews_review
        WHERE trim("title" || ' ' || "text") != ''
        """,
        """
        CREATE TRIGGER reviews_review_words_insert AFTER INSERT ON reviews_review
        WHEN trim(new."title" || ' ' || new."text") != '' BEGIN
            INSERT INTO reviews_review_words (rowid, words)
            SELECT new.id, new."title" || ' ' || new."text";
        END
        """,
        """
        CREATE TRIGGER reviews_review_words_delete AFTER DELETE ON reviews_review
        WHEN trim(old."title" || ' ' || old."text") != '' BEGIN
            INSERT INTO reviews_review_words (reviews_review_words, rowid, words)
            SELECT 'delete', old.id, old."title" || ' ' || old."text";
        END
        """,
        """
        CREATE TRIGGER reviews_review_words_update AFTER UPDATE OF title, text ON reviews_review
        BEGIN
            INSERT INTO reviews_review_words (reviews_review_words, rowid, words)
            SELECT 'delete', old.id, old."title" || ' ' || old."text"
            WHERE trim(old."title" || ' ' || old."text") != '';
            INSERT INTO reviews_review_words (rowid, words)
            SELECT new.id, new."title" || ' ' || new."text"
            WHERE trim(new."title" || ' ' || new."text") != '';
        END
        """,
    ],
    "postgresql": [
        r"""
        CREATE INDEX reviews_review_words ON reviews_review USING gin (to_tsvector('english', regexp_replace(
            normalize(regexp_replace(normalize("title" || ' ' || "text", NFD), '[\u0300-\u036f]', '', 'g'), NFC),
            '[!-/:-@[-`{-~]', ' ', 'g'
        )))
        """
    ],
}


def create_index(apps: Any, schema_editor: Any) -> None:
    drop_index(apps, schema_editor)
    for statement in CREATE_SQL[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop_index(apps: Any, schema_editor: Any) -> None:
    for statement in DROP_SQL[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]
    operations = [migrations.RunPython(create_index, drop_index)]
