"""The wall time and peak memory of management commands, including interpreter start-up."""

import csv
import gzip
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from benchmarks.tables import Row
from benchmarks.temporary_site import BenchmarkSite, CommandUsage

HEADER = ("Command", "Time (s)", "Peak memory (MB)")

_INPUT_ROW_COUNTS = (1, 2000)


def measure_site_build(
    site: BenchmarkSite, dataset_directory: Path, catalogue_slug: str
) -> Iterator[Row]:
    """Migrate the empty `site`, then measure its import and first training."""
    site.run_command("migrate")
    usage = site.run_command("import_data", dataset_directory, f"--catalogue={catalogue_slug}")
    yield _format_row("`import_data`", usage)
    yield _format_row("`train`, analysing every review", site.run_command("train"))


def measure_commands(
    site: BenchmarkSite, dataset_directory: Path, catalogue_slug: str, work_directory: Path
) -> Iterator[Row]:
    """Measure the other commands on a trained `site`, writing their files in `work_directory`."""
    catalogue_option = f"--catalogue={catalogue_slug}"
    input_path = work_directory / "input.csv"
    for row_count in _INPUT_ROW_COUNTS:
        _write_input_file(input_path, dataset_directory, row_count)
        for name in ("predict", "analyse"):
            label = f"`{name}`, {row_count:,} {'row' if row_count == 1 else 'rows'}"
            yield _format_row(label, site.run_command(name, input_path, catalogue_option))
    yield _format_row("`migrate`, with nothing to apply", site.run_command("migrate"))
    yield _format_row(
        "`recommend`, for every member", site.run_command("recommend", catalogue_option)
    )
    usage = site.run_command("export_data", work_directory / "export", catalogue_option)
    yield _format_row("`export_data`", usage)
    backup_path = work_directory / "backup.zip"
    yield _format_row("`backup`", site.run_command("backup", backup_path))
    restored_site = BenchmarkSite(work_directory / "restored")
    yield _format_row("`restore`, into SQLite", restored_site.run_command("restore", backup_path))


def _format_row(label: str, usage: CommandUsage) -> Row:
    return label, f"{usage.seconds:.1f}", f"{usage.peak_megabytes:,.0f}"


def _write_input_file(path: Path, dataset_directory: Path, row_count: int) -> None:
    """Write the dataset's first `row_count` reviews as input for both `predict` and `analyse`."""
    with (
        _open_reviews(dataset_directory) as reviews_file,
        path.open("w", encoding="utf-8", newline="") as input_file,
    ):
        writer = csv.DictWriter(
            input_file, ["user", "item", "title", "text"], extrasaction="ignore"
        )
        writer.writeheader()
        writer.writerows(islice(csv.DictReader(reviews_file), row_count))


def _open_reviews(dataset_directory: Path) -> IO[str]:
    if (compressed_path := dataset_directory / "reviews.csv.gz").exists():
        return gzip.open(compressed_path, "rt", encoding="utf-8", newline="")
    return (dataset_directory / "reviews.csv").open(encoding="utf-8", newline="")
