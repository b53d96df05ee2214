"""Concurrent HTTP clients that post reviews and browse, and record which writes succeeded."""

import random
import time
from collections import defaultdict
from dataclasses import dataclass
from threading import Event, Thread
from uuid import uuid4

import requests

from tests.faults.datasets import SENTENCES
from tests.servers import wait_until

CSRF_TOKEN = "t" * 32


@dataclass(frozen=True)
class FailedRequest:
    start_time: float
    method: str
    path: str
    outcome: int | str
    """The unexpected status code, or the name of the exception."""


def create_http_client(session_key):
    client = requests.Session()
    client.cookies.update({"sessionid": session_key, "csrftoken": CSRF_TOKEN})
    client.headers.update({"X-CSRFToken": CSRF_TOKEN, "Connection": "close"})
    return client


class LoadGenerator:
    """A context manager that runs `client_count` threads, each logged in as a different member."""

    def __init__(self, deployment, client_count, pause_seconds=0.0):
        self.failures = []
        self.latencies = []
        self.saved_count = 0
        self._deployment = deployment
        self._pause_seconds = pause_seconds
        self._stop_requested = Event()
        self._acceptable_texts = defaultdict(lambda: {None})
        """By (member id, item id): the last acknowledged text, and any unacknowledged since."""
        self._items = deployment.execute_sql(
            "SELECT id, slug FROM catalogue_item ORDER BY id LIMIT 30"
        )
        sessions = list(deployment.session_keys.items())[:client_count]
        self._threads = [Thread(target=self._run_client, args=session) for session in sessions]

    def __enter__(self):
        for review_key, text in self._fetch_stored_texts().items():
            self._acceptable_texts[review_key] = {text}
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exc_info):
        self._stop_requested.set()
        for thread in self._threads:
            thread.join()

    def wait_for_saves(self, count):
        """Block until `count` more reviews have been acknowledged."""
        target_count = self.saved_count + count
        wait_until(lambda: self.saved_count >= target_count)

    def list_lost_writes(self):
        """Return the (member id, item id) of each review whose stored text is not acceptable."""
        stored_texts = self._fetch_stored_texts()
        return [
            review_key
            for review_key, texts in self._acceptable_texts.items()
            if stored_texts.get(review_key) not in texts
        ]

    def _fetch_stored_texts(self):
        member_ids = ",".join(map(str, self._deployment.session_keys))
        rows = self._deployment.execute_sql(
            f"SELECT member_id, item_id, text FROM reviews_review WHERE member_id IN ({member_ids})"
        )
        return {(member_id, item_id): text for member_id, item_id, text in rows}

    def _run_client(self, member_id, session_key):
        client = create_http_client(session_key)
        rng = random.Random(member_id)
        while not self._stop_requested.wait(self._pause_seconds):
            item_id, slug = rng.choice(self._items)
            review = {"stars": rng.randint(1, 5), "text": f"{rng.choice(SENTENCES)} {uuid4()}"}
            self._acceptable_texts[member_id, item_id].add(review["text"])
            if rng.random() < 0.5:
                path = f"/movies/{slug}/review/"
                is_saved = self._send_request(client, "POST", path, 302, data=review)
            else:
                payload = review | {"item": item_id}
                is_saved = self._send_request(client, "POST", "/api/v1/reviews/", json=payload)
            if is_saved:
                self._acceptable_texts[member_id, item_id] = {review["text"]}
                self.saved_count += 1
            read_paths = [
                "/",
                "/movies/",
                f"/movies/{slug}/",
                "/search/?q=music",
                "/taste/",
                "/api/v1/recommendations/?catalogue=movies",
            ]
            self._send_request(client, "GET", rng.choice(read_paths))

    def _send_request(self, client, method, path, expected_status=200, **options):
        """Send a request to a random machine, and return whether it had `expected_status`."""
        url = random.choice(self._deployment.sites).url + path
        start_time = time.monotonic()
        try:
            outcome = client.request(method, url, allow_redirects=False, **options).status_code
        except requests.RequestException as error:
            outcome = type(error).__name__
        self.latencies.append(time.monotonic() - start_time)
        if outcome != expected_status:
            self.failures.append(FailedRequest(start_time, method, path, outcome))
            time.sleep(0.1)
        return outcome == expected_status
