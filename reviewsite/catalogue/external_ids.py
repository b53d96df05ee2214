"""The ids by which CSV files and management commands refer to members and items."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.csv_escaping import escape_formula
from reviewsite.core.exceptions import InputError

LOCAL_SOURCE = "site"
"""The source of members and items that were not imported."""


class SourceRecord(NamedTuple):
    pk: int
    source: str
    source_id: str


def normalise_external_id(external_id: str) -> str:
    """Turn "12.0" into "12": spreadsheets and pandas often save an integer column as floats."""
    digits = external_id.removesuffix(".0")
    return digits if digits.isdecimal() else external_id


class ExternalIdMap:
    """A two-way mapping between primary keys and external ids.

    An imported row's external id is the one in its file. A local row's is its username or slug.
    An id that several sources use is qualified, as `source:id`.
    """

    def __init__(self, records: Iterable[SourceRecord]) -> None:
        records = list(records)
        import_counts = Counter(
            record.source_id for record in records if record.source != LOCAL_SOURCE
        )
        self._ambiguous_ids = {source_id for source_id, count in import_counts.items() if count > 1}
        self.external_ids: dict[int, str] = {}
        self._pks: dict[str, int] = {}
        for record in records:
            qualified_id = f"{record.source}:{record.source_id}"
            # Imported rows take precedence, so that signing up with an imported id as a username
            # does not change whom the operator's files refer to.
            conflicts = import_counts if record.source == LOCAL_SOURCE else self._ambiguous_ids
            is_qualified = record.source_id in conflicts
            self.external_ids[record.pk] = qualified_id if is_qualified else record.source_id
            self._pks[qualified_id] = record.pk
        self._pks.update((external_id, pk) for pk, external_id in self.external_ids.items())

    def to_csv_cells(self) -> dict[int, str]:
        """Map each primary key to its external id, escaped against formula injection."""
        return {pk: escape_formula(external_id) for pk, external_id in self.external_ids.items()}

    def find_pk(self, external_id: str) -> int | None:
        """Return the primary key for `external_id`. Raise `InputError` if it is ambiguous."""
        if external_id in self._ambiguous_ids:
            choices = " or ".join(
                qualified_id
                for qualified_id in self.external_ids.values()
                if qualified_id.endswith(f":{external_id}")
            )
            raise InputError(f"Several sources use the id {external_id!r}. Write {choices}.")
        return self._pks.get(external_id) or self._pks.get(normalise_external_id(external_id))


def load_member_id_map(catalogue: Catalogue) -> ExternalIdMap:
    members = Member.objects.all().for_catalogue(catalogue.slug).order_by("id")
    rows = members.values_list("id", "source", "source_id", "username")
    # `Member.source` is "<catalogue slug>:<source>".
    return ExternalIdMap(
        SourceRecord(pk, source.partition(":")[2] or LOCAL_SOURCE, source_id or username)
        for pk, source, source_id, username in rows
    )


def load_item_id_map(catalogue: Catalogue) -> ExternalIdMap:
    rows = catalogue.items.values_list("id", "source", "source_id", "slug")
    return ExternalIdMap(
        SourceRecord(pk, source or LOCAL_SOURCE, source_id or slug)
        for pk, source, source_id, slug in rows
    )
