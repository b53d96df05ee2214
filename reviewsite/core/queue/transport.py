"""A Kombu transport that stores messages as files: the Celery broker of a single-machine site.

Kombu's `filesystem` transport lets a worker read a partly written message, and its queues grow
without bound while no worker runs. This transport publishes by atomic rename, and deduplicates:
a message replaces a queued one with the same task name and body.
"""

import hashlib
import json
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import virtual

type Message = dict[str, Any]


class Channel(virtual.Channel):
    """Each queue is a subdirectory of the `directory` transport option, with a file per message."""

    def _put(self, queue: str, message: Message, **options: object) -> None:
        deduplication_key = f"{message['headers'].get('task')} {message['body']}"
        digest = hashlib.sha256(deduplication_key.encode()).hexdigest()
        temporary_path = self._ensure_queue_directory(queue) / uuid4().hex
        temporary_path.write_text(json.dumps(message))
        temporary_path.replace(temporary_path.with_name(f"{digest}.json"))

    def _get(self, queue: str, timeout: float | None = None) -> Message:
        for queued_path in self._ensure_queue_directory(queue).glob("*.json"):
            try:
                claimed_path = queued_path.rename(queued_path.with_name(uuid4().hex))
            except FileNotFoundError:  # Another worker claimed the message first.
                continue
            payload = claimed_path.read_text()
            claimed_path.unlink()
            message: Message = json.loads(payload)
            return message
        raise Empty

    def _ensure_queue_directory(self, queue: str) -> Path:
        directory = Path(self.connection.client.transport_options["directory"], queue)
        directory.mkdir(parents=True, exist_ok=True)
        return directory


class Transport(virtual.Transport):
    Channel = Channel
    polling_interval = 0.05
    driver_type = "directory"
    driver_name = "directory"
