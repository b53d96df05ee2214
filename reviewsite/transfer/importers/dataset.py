"""Imports a dataset. Every row is validated first, so an invalid file changes nothing.

Rows are then written in short transactions, between which members' own writes proceed. The
import is idempotent, so an interrupted one can be run again.
"""

import pickle
import re
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import batched, islice
from tempfile import TemporaryFile

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue
from reviewsite.catalogue.selectors import get_merged_item_ids
from reviewsite.core.db.bulk import update_planner_statistics
from reviewsite.core.exceptions import InputError
from reviewsite.core.progress import create_progress_bar
from reviewsite.reviews.models import Review
from reviewsite.reviews.updates import ReviewKey
from reviewsite.transfer.formats.records import ReviewRow, SourceDataset, build_review_update
from reviewsite.transfer.importers.duplicates import DuplicateFinder
from reviewsite.transfer.importers.results import DatasetReport, SkippedRow
from reviewsite.transfer.importers.writer import ImportWriter

MAX_LINE_COUNT = 50_000_000
MAX_REPORTED_SKIPS = 1000

_SOURCE_NAME_PATTERN = re.compile(r"(?!site$)[\w.-]{1,30}")
_ITEM_BATCH_SIZE = 1000
_REVIEW_BATCH_SIZE = 10_000
_MAX_REVIEW_BATCH_SIZE = 30_000
"""SQLite accepts 32,766 parameters in a statement."""
_MIN_ROWS_FOR_STATISTICS = 10_000
"""After creating this many rows, the query planner's statistics are updated."""
_MIN_TITLE_CONFLICTS = 3
_EXPORT_SAMPLE_SIZE = 1000


class DatasetImporter:
    """Imports `dataset` into `catalogue`. Call `validate`, and then `write`.

    `source` is the namespace of the dataset's ids, as in `--source`. Passing it also disables
    the checks for a dataset that is being imported under the default source by mistake.
    """

    def __init__(
        self, dataset: SourceDataset, catalogue: Catalogue, source: str | None = None
    ) -> None:
        if source and not _SOURCE_NAME_PATTERN.fullmatch(source):
            raise InputError("--source takes up to 30 letters, digits and dashes, and not 'site'.")
        self.report = DatasetReport()
        self._dataset = dataset
        self._catalogue = catalogue
        self._source = source or dataset.source
        self._is_source_explicit = bool(source)
        self._member_source = f"{catalogue.slug}:{self._source}"
        self._duplicate_key_hashes: list[int] = []
        # Holds the pickled rows that passed validation, so that `write` need not parse them again.
        self._spool_file = TemporaryFile()  # noqa: SIM115 (closed when the importer is collected)
        weakref.finalize(self, self._spool_file.close)

    def validate(self) -> None:
        """Read every row and fill in the row counts of `report`, or raise `InputError`."""
        titles_by_id = {
            draft.source_id: draft.fields["title"] for draft in self._dataset.read_items()
        }
        self.report.item_count = len(titles_by_id)
        external_member_ids = self._validate_reviews(titles_by_id.keys() | self._load_item_pks())
        if self.report.unknown_item_counts and not self.report.review_count:
            first_unknown_id = next(iter(self.report.unknown_item_counts))
            raise InputError(
                f"No review is of a known item; the first names {first_unknown_id!r}. "
                "Load items.csv first, with the same --catalogue and --source."
            )
        if self._is_source_explicit:
            return
        if self._conflicts_with_stored_dataset(titles_by_id, external_member_ids):
            raise InputError(
                "These files look like another data set than the one loaded before, and use "
                "some of the same ids. Keep them apart with --source NAME, or say that they "
                f"are the same with --source {self._source}."
            )
        if self._is_export_of_catalogue():
            raise InputError(
                "These files look like an export of this very catalogue, and would double it. "
                f"If you mean to load them, give --source {self._source}."
            )

    def write(self, writer: ImportWriter | None = None) -> None:
        """Write the items and then the reviews, and count them in `report`."""
        writer = writer or ImportWriter()
        self._write_items(writer)
        self._write_reviews(writer)
        if self.report.items_created + self.report.reviews_created >= _MIN_ROWS_FOR_STATISTICS:
            update_planner_statistics()

    def _validate_reviews(self, external_item_ids: Set[str]) -> set[str]:
        """Count and spool the rows that can be imported, and return their member ids."""
        external_member_ids: set[str] = set()
        with (
            create_progress_bar("Checking", None, "rows") as progress_bar,
            DuplicateFinder() as duplicate_finder,
        ):
            for batch in batched(self._dataset.read_reviews(), _REVIEW_BATCH_SIZE):
                valid_rows = [
                    row
                    for row in batch
                    if row.external_item_id in external_item_ids and not row.is_empty
                ]
                if len(valid_rows) < len(batch):
                    self._report_skipped_rows(batch, external_item_ids)
                self.report.review_count += len(valid_rows)
                # Plain tuples pickle faster. Only this instance reads the file.
                pickle.dump(list(map(tuple, valid_rows)), self._spool_file)
                external_member_ids.update(row.external_member_id for row in valid_rows)
                duplicate_finder.add_values([_hash_review_key(row) for row in valid_rows])
                progress_bar.update(len(batch))
                if batch[-1].line_number > MAX_LINE_COUNT:
                    raise InputError(f"A file can have {MAX_LINE_COUNT:,} lines. Split it.")
            self._duplicate_key_hashes = duplicate_finder.find_duplicates()
        return external_member_ids

    def _report_skipped_rows(self, rows: Iterable[ReviewRow], external_item_ids: Set[str]) -> None:
        for row in rows:
            if row.is_empty:
                self.report.empty_row_count += 1
                reason = "It has neither stars nor text."
            elif row.external_item_id not in external_item_ids:
                self.report.unknown_item_counts[row.external_item_id] += 1
                reason = f"There is no item {row.external_item_id!r}."
            else:
                continue
            if len(self.report.skipped_rows) < MAX_REPORTED_SKIPS:
                self.report.skipped_rows.append(SkippedRow(row.line_number, reason))

    def _conflicts_with_stored_dataset(
        self, titles_by_id: Mapping[str, str], external_member_ids: Set[str]
    ) -> bool:
        """Whether the source already holds a different dataset that uses the same ids.

        It does if most shared item ids have unrelated titles, or if member ids are shared and no
        item id is.
        """
        stored_items = self._catalogue.items.filter(source=self._source)
        title_pairs = [
            (stored_title.casefold(), titles_by_id[source_id].casefold())
            for source_id, stored_title in stored_items.values_list("source_id", "title")
            if source_id in titles_by_id
        ]
        if title_pairs:
            conflict_count = sum(
                stored_title not in new_title and new_title not in stored_title
                for stored_title, new_title in title_pairs
            )
            return conflict_count >= _MIN_TITLE_CONFLICTS and conflict_count > len(title_pairs) / 2
        if not (titles_by_id and external_member_ids):
            return False
        stored_members = Member.objects.filter(source=self._member_source)
        return not external_member_ids.isdisjoint(
            stored_members.values_list("source_id", flat=True)
        )

    def _is_export_of_catalogue(self) -> bool:
        """Whether the import would duplicate the catalogue's own items, or their reviewers."""
        titles_by_slug = {
            draft.slug: draft.fields["title"]
            for draft in islice(self._dataset.read_items(), _EXPORT_SAMPLE_SIZE)
            if draft.slug
        }
        identical_items = [
            item
            for item in self._catalogue.items.filter(slug__in=titles_by_slug)
            if item.title == titles_by_slug[item.slug]
        ]
        if 2 * len(identical_items) <= len(titles_by_slug):
            return False
        if any(item.source != self._source for item in identical_items):
            return True
        reviews = Review.objects.filter(item__in=identical_items)
        return reviews.exclude(member__source=self._member_source).exists()

    def _write_items(self, writer: ImportWriter) -> None:
        with create_progress_bar("Loading items", self.report.item_count, "items") as progress_bar:
            for drafts in batched(self._dataset.read_items(), _ITEM_BATCH_SIZE):
                counts = writer.upsert_items(self._catalogue, self._source, drafts)
                self.report.items_created += counts.created
                self.report.items_changed += counts.changed
                progress_bar.update(len(drafts))

    def _write_reviews(self, writer: ImportWriter) -> None:
        item_pks = self._load_item_pks()
        member_pks: dict[str, int] = {}
        rows = (row for row in self._read_validated_rows() if row.external_item_id in item_pks)
        # A commit writes a page or two for each item that it touches, so a large catalogue is
        # faster with fewer, larger batches.
        batch_size = min(max(_REVIEW_BATCH_SIZE, len(item_pks) // 3), _MAX_REVIEW_BATCH_SIZE)
        review_count = self.report.review_count
        with create_progress_bar("Loading reviews", review_count, "reviews") as progress_bar:
            for batch in self._batch_rows(rows, batch_size):
                new_member_ids = dict.fromkeys(  # An ordered set, so that ids follow the file.
                    row.external_member_id
                    for row in batch
                    if row.external_member_id not in member_pks
                )
                member_pks |= writer.get_or_create_members(self._member_source, new_member_ids)
                self._write_review_batch(writer, batch, member_pks, item_pks)
                progress_bar.update(len(batch))

    def _write_review_batch(
        self,
        writer: ImportWriter,
        rows: Iterable[ReviewRow],
        member_pks: Mapping[str, int],
        item_pks: Mapping[str, int],
    ) -> None:
        updates = []
        edit_updates = []
        hidden_keys = []
        for row in rows:
            member_pk = member_pks[row.external_member_id]
            item_pk = item_pks[row.external_item_id]
            updates.append(build_review_update(member_pk, item_pk, row, row.date))
            if row.changed_at:  # The same values with a later date set `Review.changed_at`.
                edit_updates.append(build_review_update(member_pk, item_pk, row, row.changed_at))
            if row.is_hidden:
                hidden_keys.append(ReviewKey(member_pk, item_pk))
        counts = writer.save_reviews(updates + edit_updates, hidden_keys)
        self.report.reviews_created += counts.created
        self.report.reviews_changed += counts.changed

    def _read_validated_rows(self) -> Iterator[ReviewRow]:
        """Yield the spooled rows, or parse the file again if their dates may be wrong."""
        date_parser = self._dataset.date_parser
        if date_parser and date_parser.has_ambiguous_dates:
            yield from (row for row in self._dataset.read_reviews() if not row.is_empty)
            return
        end_offset = self._spool_file.tell()
        self._spool_file.seek(0)
        while self._spool_file.tell() < end_offset:
            yield from map(ReviewRow._make, pickle.load(self._spool_file))

    def _batch_rows(
        self, rows: Iterable[ReviewRow], batch_size: int
    ) -> Iterator[Sequence[ReviewRow]]:
        """Yield batches such that all rows of one member and item are in the same batch.

        Otherwise a second run would replay their changes one by one, and not be idempotent.
        """
        duplicate_groups: dict[int, list[ReviewRow]] = {
            key_hash: [] for key_hash in self._duplicate_key_hashes
        }
        if not duplicate_groups:
            yield from batched(rows, batch_size)
            return
        for batch in batched(rows, batch_size):
            unique_rows: list[ReviewRow] = []
            for row in batch:
                duplicate_groups.get(_hash_review_key(row), unique_rows).append(row)
            yield unique_rows
        for groups in batched(duplicate_groups.values(), _REVIEW_BATCH_SIZE // 2):
            yield [row for group in groups for row in group]

    def _load_item_pks(self) -> dict[str, int]:
        """Map ids in the file to primary keys: this source's ids, and the slugs of local items."""
        items = self._catalogue.items
        return {
            **get_merged_item_ids(self._catalogue, ""),
            **get_merged_item_ids(self._catalogue, self._source),
            **dict(items.filter(source="").values_list("slug", "id")),
            **dict(items.filter(source=self._source).values_list("source_id", "id")),
        }


def _hash_review_key(row: ReviewRow) -> int:
    """A collision is harmless: it only puts unrelated rows in the same batch."""
    return hash((row.external_member_id, row.external_item_id))
