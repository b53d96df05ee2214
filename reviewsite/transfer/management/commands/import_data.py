import gc
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import Any

from reviewsite.accounts.services import get_or_create_local_member
from reviewsite.catalogue.commands import CatalogueCommand
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.progress import create_progress_bar
from reviewsite.transfer.formats.detection import (
    detect_dataset,
    open_input_files,
    read_member_export,
    validate_schema_type,
)
from reviewsite.transfer.importers.dataset import DatasetImporter
from reviewsite.transfer.importers.member_history import (
    WRITE_BATCH_SIZE,
    plan_entries,
    write_entries,
)
from reviewsite.transfer.importers.results import HistoryReport
from reviewsite.transfer.importers.writer import ImportWriter
from reviewsite.transfer.models import UploadEntry
from reviewsite.transfer.parsers import ScaleBounds, ScaleConfig

_MAX_UNPACKED_BYTES = 20 * 10**9
_MAX_EXAMPLES = 5
_GC_THRESHOLD = 100_000
"""An import allocates millions of rows and no reference cycles, so it collects rarely."""
_AMBIGUOUS_SKIP_REASON = (
    "It could be more than one item, or a new one. Its owner can say which in an upload."
)


class Command(CatalogueCommand):
    help = "Load a file, folder or zip: the site's own files, MovieLens, or one person's export."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        super().add_arguments(parser)
        parser.add_argument("--member", metavar="NAME", help="the owner of a personal export")
        parser.add_argument("--source", metavar="NAME", help="keeps the ids of data sets apart")
        parser.add_argument(
            "--scale", nargs=2, type=float, metavar=("LOW", "HIGH"), help="the file's own scale"
        )
        parser.add_argument("--dry-run", action="store_true", help="check, and change nothing")

    def run(self, catalogue: Catalogue, options: dict[str, Any]) -> None:
        gc.set_threshold(_GC_THRESHOLD)
        file_scale = ScaleBounds(*options["scale"]) if options["scale"] else None
        with open_input_files(options["path"], _MAX_UNPACKED_BYTES) as files:
            if options["member"] is None:
                scale_config = ScaleConfig(min_stars=catalogue.star_step, file_scale=file_scale)
                dataset = detect_dataset(files, scale_config)
                validate_schema_type(dataset, catalogue)
                importer = DatasetImporter(dataset, catalogue, options["source"])
                self._import_dataset(importer, options["dry_run"])
            else:
                export = read_member_export(files, file_scale)
                validate_schema_type(export, catalogue)
                entries = plan_entries(export, catalogue)
                self._import_entries(entries, options["member"], options["dry_run"])
                self._print_skipped_entries(entries)

    def _import_dataset(self, importer: DatasetImporter, is_dry_run: bool) -> None:
        importer.validate()
        report = importer.report
        if is_dry_run:
            self.write_status(
                f"Would load {report.item_count:,} items and {report.review_count:,} reviews."
            )
        else:
            importer.write()
            self._print_counts(
                "Items", report.item_count, report.items_created, report.items_changed
            )
            self._print_counts(
                "Reviews", report.review_count, report.reviews_created, report.reviews_changed
            )
        if report.empty_row_count:
            self.write_status(
                f"Rows skipped for having neither stars nor text: {report.empty_row_count:,}."
            )
        if counts := report.unknown_item_counts:
            examples = ", ".join(repr(item_id) for item_id, _ in counts.most_common(_MAX_EXAMPLES))
            self.write_status(
                f"Rows skipped for naming an unknown item: {counts.total():,} ({examples})."
            )

    def _import_entries(
        self, entries: Sequence[UploadEntry], username: str, is_dry_run: bool
    ) -> None:
        entries = [entry for entry in entries if entry.action in UploadEntry.IMPORTED_ACTIONS]
        if is_dry_run:
            self.write_status(f"Would load {len(entries):,} titles.")
            return
        member = get_or_create_local_member(username)
        report = HistoryReport()
        with create_progress_bar("Loading", len(entries), "titles") as progress_bar:
            for batch in batched(entries, WRITE_BATCH_SIZE):
                write_entries(member, batch, ImportWriter(), report, as_proposals=False)
                progress_bar.update(len(batch))
        review_count = sum(bool(entry.review_data) for entry in entries)
        self._print_counts("Items", len(entries), report.items_created, changed_count=0)
        self._print_counts("Reviews", review_count, report.reviews_created, report.reviews_changed)
        self.write_status(f"To see: {report.watchlist_entries_created:,} added.")

    def _print_skipped_entries(self, entries: Sequence[UploadEntry]) -> None:
        titles_by_reason = defaultdict(list)
        for entry in entries:
            if entry.action not in UploadEntry.IMPORTED_ACTIONS:
                titles_by_reason[entry.skip_reason or _AMBIGUOUS_SKIP_REASON].append(str(entry))
        for reason, titles in titles_by_reason.items():
            examples = "; ".join(titles[:_MAX_EXAMPLES])
            if len(titles) > _MAX_EXAMPLES:
                examples += "; …"
            self.write_status(f"Skipped {len(titles):,}. {reason} ({examples})")

    def _print_counts(
        self, label: str, row_count: int, created_count: int, changed_count: int
    ) -> None:
        unchanged_count = row_count - created_count - changed_count
        self.write_status(
            f"{label}: {created_count:,} added, {changed_count:,} updated, "
            f"{unchanged_count:,} already there."
        )
