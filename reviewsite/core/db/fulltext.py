"""Full-text queries: FTS5 on SQLite, a GIN index on PostgreSQL.

Migrations create the indexes, with SQL of their own. The database keeps an index in sync with its
table, however rows are written. SQLite does so with triggers, which are dropped when a migration
rebuilds the table. Such a migration must recreate them; `list_missing_triggers` detects one that
does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.expressions import RawSQL

_TRIGGER_EVENTS = ("insert", "delete", "update")
_ASCII_PUNCTUATION_PATTERN = "[!-/:-@[-`{-~]"


@dataclass(frozen=True)
class FullTextIndex:
    """The index `<table>_words`, over the concatenated `columns` of `table`."""

    table: str
    columns: tuple[str, ...]
    use_stemming: bool = False
    """Whether words match by their English stems."""

    @property
    def name(self) -> str:
        return f"{self.table}_words"

    def match_words(self, words: Sequence[str], last_is_prefix: bool = False) -> RawSQL:
        """Return a subquery, for `id__in`, of the rows that contain all of `words`."""
        return self.match_query(self.build_query(words, last_is_prefix))

    def build_query(self, words: Sequence[str], last_is_prefix: bool = False) -> str:
        """Return a query for all of `words`, in the database's own syntax.

        `words` must contain no punctuation. With `last_is_prefix`, the last one matches any word
        that starts with it.
        """
        if connection.vendor == "sqlite":
            query = " ".join(f'"{word}"' for word in words)
            return f"{query}*" if last_is_prefix else query
        query = " & ".join(f"'{word}'" for word in words)
        return f"{query}:*" if last_is_prefix else query

    def match_query(self, query: str) -> RawSQL:
        """Return a subquery, for `id__in`, of the rows that match a `query` from `build_query`.

        The database normalises the case and accents of `query` as it did those of the rows.
        """
        if connection.vendor == "sqlite":
            return RawSQL(f"SELECT rowid FROM {self.name} WHERE {self.name} MATCH %s", [query])
        tsquery = f"to_tsquery({self._text_search_config}, {_build_unaccent_sql('%s')})"
        matching_ids = f"SELECT id FROM {self.table} WHERE {self.tsvector_sql} @@ {tsquery}"
        # The array is an optimisation fence. Without it, the planner may skip the GIN index and
        # recompute the tsvector of every row.
        return RawSQL(f"SELECT unnest(ARRAY({matching_ids}))", [query])

    @property
    def tsvector_sql(self) -> str:
        """The indexed expression on PostgreSQL, which must equal the one in the migration.

        As in FTS5, accents are removed and punctuation separates words. PostgreSQL's parser would
        otherwise take "a/b" for a file path.
        """
        document = " || ' ' || ".join(f'"{column}"' for column in self.columns)
        unaccented = _build_unaccent_sql(document)
        words = f"regexp_replace({unaccented}, '{_ASCII_PUNCTUATION_PATTERN}', ' ', 'g')"
        return f"to_tsvector({self._text_search_config}, {words})"

    @property
    def _text_search_config(self) -> str:
        return "'english'" if self.use_stemming else "'simple'"


def list_missing_triggers(database: BaseDatabaseWrapper) -> list[str]:
    """Return the names of the triggers that the FTS5 tables of `database` need and lack."""
    if database.vendor != "sqlite":
        return []
    with database.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_schema WHERE sql LIKE '% USING fts5(%'")
        index_names = [name for (name,) in cursor.fetchall()]
        cursor.execute("SELECT name FROM sqlite_schema WHERE type = 'trigger'")
        existing_triggers = {name for (name,) in cursor.fetchall()}
    required_triggers = {f"{name}_{event}" for name in index_names for event in _TRIGGER_EVENTS}
    return sorted(required_triggers - existing_triggers)


def _build_unaccent_sql(expression: str) -> str:
    """Return PostgreSQL SQL that removes the combining accents from the text `expression`."""
    decomposed = f"normalize({expression}, NFD)"
    return rf"normalize(regexp_replace({decomposed}, '[\u0300-\u036f]', '', 'g'), NFC)"
