"""The latency of pages and the API over HTTP, for a member who has rated twenty items."""

import json
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from benchmarks.http_client import HTTPClient
from benchmarks.tables import Row

LATENCY_HEADER = ("Page", "Cold (ms)", "Cold ratio", "Warm (ms)", "Warm ratio", "Baseline (ms)")
ANALYSIS_DELAY_HEADER = ("Delay", "Median (ms)", "Maximum (ms)")

_REVIEW_TEXT = (
    "The views are wonderful and the story is gripping, but the ending was not very good. "
)
_ROUND_COUNT = 45
_WARM_UP_ROUND_COUNT = 5
_POLL_INTERVAL_SECONDS = 0.01
_ANALYSIS_TIMEOUT_SECONDS = 120


class _RatedItem(NamedTuple):
    id: int
    title: str
    path: str


@dataclass
class _Latencies:
    """One sample for each round, in milliseconds."""

    cold: list[float] = field(default_factory=list)
    warm: list[float] = field(default_factory=list)
    baseline: list[float] = field(default_factory=list)


def measure_latencies(base_url: str, catalogue_slug: str) -> Iterator[Row]:
    """Yield each page's median latencies, and their ratios to a baseline view in the same rounds.

    A cold request directly follows a rating, which invalidates the member's cached scores. A warm
    request repeats it.
    """
    client = HTTPClient(base_url)
    _sign_up(client)
    items = _rate_top_items(client, catalogue_slug)
    paths = {
        "Home": "/",
        "Browse": f"/{catalogue_slug}/",
        "The most reviewed item": items[0].path,
        "Search": f"/search/?{urlencode({'q': items[5].title})}",
        "`recommendations/`": f"/api/v1/recommendations/?catalogue={catalogue_slug}",
    }
    rating_path = f"{items[-1].path}rate/"
    latencies = {label: _Latencies() for label in paths}
    for round_index in range(_ROUND_COUNT):
        for label, path in paths.items():
            client.post(rating_path, stars="")
            client.post(rating_path, stars=str(4 + round_index % 2))
            latencies[label].cold.append(client.measure_get(path))
            latencies[label].warm.append(client.measure_get(path))
            baseline_path = "/api/baseline/" if path.startswith("/api/") else "/baseline/"
            client.get(baseline_path)
            latencies[label].baseline.append(client.measure_get(baseline_path))
    for label, samples in latencies.items():
        cold = median(samples.cold[_WARM_UP_ROUND_COUNT:])
        warm = median(samples.warm[_WARM_UP_ROUND_COUNT:])
        baseline = median(samples.baseline[_WARM_UP_ROUND_COUNT:])
        values = (cold, cold / baseline, warm, warm / baseline, baseline)
        yield label, *(f"{value:.1f}" for value in values)


def measure_analysis_delay(base_url: str, catalogue_slug: str) -> Row:
    """Measure the time from saving a review until the worker's analysis of it is served."""
    client = HTTPClient(base_url)
    _sign_up(client)
    item = _rate_top_items(client, catalogue_slug)[-1]
    client.post(f"{item.path}review/", text=_REVIEW_TEXT)
    member_id = json.loads(client.get("/api/v1/session/"))["member"]["id"]
    [review] = json.loads(client.get(f"/api/v1/reviews/?item={item.id}&member={member_id}"))[
        "results"
    ]
    delays = []
    for _ in range(_ROUND_COUNT):
        start_time = time.perf_counter()
        client.post(f"{item.path}review/", text=_REVIEW_TEXT + secrets.token_hex(2))
        _wait_for_analysis(client, review["id"])
        delays.append((time.perf_counter() - start_time) * 1000)
    max_delay = max(delays[_WARM_UP_ROUND_COUNT:])
    return "From saving a review to its analysis", f"{median(delays):.0f}", f"{max_delay:.0f}"


def _wait_for_analysis(client: HTTPClient, review_id: int) -> None:
    deadline = time.monotonic() + _ANALYSIS_TIMEOUT_SECONDS
    while not client.get(f"/reviews/{review_id}/read/"):  # empty while the review is pending
        if time.monotonic() > deadline:
            raise SystemExit(f"review {review_id} is pending after {_ANALYSIS_TIMEOUT_SECONDS} s")
        time.sleep(_POLL_INTERVAL_SECONDS)


def _sign_up(client: HTTPClient) -> None:
    username = f"benchmark{secrets.token_hex(3)}"
    password = secrets.token_hex()
    client.get("/accounts/signup/")
    client.post("/accounts/signup/", username=username, password1=password, password2=password)


def _rate_top_items(client: HTTPClient, catalogue_slug: str) -> list[_RatedItem]:
    """Give five stars to the twenty most reviewed items, and return them in that order."""
    results = json.loads(client.get(f"/api/v1/items/?catalogue={catalogue_slug}"))["results"]
    items = [_RatedItem(row["id"], row["title"], urlsplit(row["url"]).path) for row in results]
    for item in items:
        client.post(f"{item.path}rate/", stars="5")
    return items
