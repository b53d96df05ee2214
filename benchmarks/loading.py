"""Compare `import_data` with a plain `executemany` of the same reviews into the same table.

Usage: python -m benchmarks.loading DIRECTORY
"""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tables import print_table
from benchmarks.temporary_site import BenchmarkSite

HEADER = ("`import_data` (s)", "Peak memory (MB)", "`executemany` (s)", "Ratio")


def main(dataset_directory: str) -> None:
    with TemporaryDirectory() as data_directory:
        site = BenchmarkSite(Path(data_directory))
        site.run_command("migrate")
        usage = site.run_command(
            "import_data", Path(dataset_directory).resolve(), "--catalogue=movies"
        )
        baseline_seconds = measure_executemany(site.data_directory / "site.sqlite3")
    row = (
        f"{usage.seconds:.1f}",
        f"{usage.peak_megabytes:,.0f}",
        f"{baseline_seconds:.1f}",
        f"{usage.seconds / baseline_seconds:.2f}",
    )
    print_table(HEADER, [row])


def measure_executemany(database_path: Path) -> float:
    """Return the seconds taken to reinsert all reviews from memory, in one transaction."""
    with closing(sqlite3.connect(database_path)) as connection:
        connection.execute("PRAGMA synchronous=NORMAL")
        connection.execute("PRAGMA cache_size=-32768")
        connection.execute("PRAGMA foreign_keys=ON")
        columns = "member_id, item_id, stars, title, text, written_at"
        rows = connection.execute(f"SELECT {columns} FROM reviews_review ORDER BY id").fetchall()
        with connection:
            connection.execute("DELETE FROM reviews_review")
        connection.execute("VACUUM")
        start_time = time.perf_counter()
        with connection:
            connection.executemany(
                f"INSERT INTO reviews_review ({columns}) VALUES (?,?,?,?,?,?)", rows
            )
        return time.perf_counter() - start_time


if __name__ == "__main__":
    main(*sys.argv[1:])
