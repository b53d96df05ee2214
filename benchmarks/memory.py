"""The memory and disk use of a running site, on Linux.

Memory is the sum of proportional set sizes (PSS), so a page that processes share counts once.
"""

import re
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.http_client import HTTPClient
from benchmarks.tables import Row
from benchmarks.temporary_site import BenchmarkSite
from reviewsite.operations.supervisor import PROCESS_TYPES

HEADER = ("Measure", "Size (MB)")

_START_UP_SECONDS = 15
_BROWSE_PAGE_COUNT = 40
_ITEMS_PER_BROWSE_PAGE = 5


def measure_memory(
    empty_site: BenchmarkSite, site: BenchmarkSite, catalogue_slug: str
) -> Iterator[Row]:
    with empty_site.serve(*PROCESS_TYPES) as base_url:
        HTTPClient(base_url).get("/")
        time.sleep(_START_UP_SECONDS)
        yield "Memory of an empty site, with every process", _format_megabytes(_sum_child_memory())
    with site.serve("web") as base_url:
        request_count = _browse_catalogue(base_url, catalogue_slug)
        label = f"Memory of `serve --only web`, after {request_count} pages"
        yield label, _format_megabytes(_sum_child_memory())
    for label, pattern in (("SQLite database", "site.sqlite3"), ("Models", "model-copies/*")):
        byte_count = sum(path.stat().st_size for path in site.data_directory.glob(pattern))
        yield f"{label}, on disk", _format_megabytes(byte_count)


def _browse_catalogue(base_url: str, catalogue_slug: str) -> int:
    """Fetch browse pages and their first items, and return the number of requests."""
    item_link = re.compile(rf'href="(/{catalogue_slug}/[-\w%]+/)"')
    request_count = 0
    for page_number in range(1, _BROWSE_PAGE_COUNT + 1):
        client = HTTPClient(base_url)  # a new connection, so that every web process serves some
        html = client.get(f"/{catalogue_slug}/?page={page_number}")
        item_paths = list(dict.fromkeys(item_link.findall(html)))[:_ITEMS_PER_BROWSE_PAGE]
        for path in item_paths:
            client.get(path)
        request_count += 1 + len(item_paths)
    return request_count


def _format_megabytes(byte_count: int) -> str:
    return f"{byte_count / 2**20:,.0f}"


def _sum_child_memory() -> int:
    """Return the total PSS, in bytes, of all descendants of this process."""
    rollups = (
        (process_directory / "smaps_rollup").read_text()
        for process_directory in _find_descendants(Path("/proc/self"))
    )
    return 1024 * sum(int(re.findall(r"Pss: +(\d+)", rollup)[0]) for rollup in rollups)


def _find_descendants(process_directory: Path) -> Iterator[Path]:
    for children_file in process_directory.glob("task/*/children"):
        for pid in children_file.read_text().split():
            child_directory = Path("/proc", pid)
            yield child_directory
            yield from _find_descendants(child_directory)
