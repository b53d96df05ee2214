"""A thread-safe LRU cache, local to one process, whose callers build the keys."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any
from weakref import WeakSet

from cachetools import LRUCache

_instances: WeakSet[LocalCache[Any]] = WeakSet()


class LocalCache[T]:
    """Holds the `max_entries` most recently used values.

    Entries are never invalidated, so a key must include everything that its value depends on.
    No entry can then be stale, whichever process changed the data. Threads share the values, so
    callers must not mutate them.
    """

    def __init__(self, max_entries: int) -> None:
        self._entries = LRUCache[Hashable, T](max(max_entries, 1))
        self._lock = Lock()
        _instances.add(self)

    def get_or_compute(
        self,
        key: Hashable,
        compute: Callable[[], T],
        should_cache: Callable[[T], bool] | None = None,
    ) -> T:
        """Return the value for `key`. On a miss, store `compute()` if `should_cache` accepts it.

        `compute` runs outside the lock. If two threads miss together, the first stored value wins.
        """
        with self._lock:
            if key in self._entries:
                return self._entries[key]
        value = compute()
        if should_cache and not should_cache(value):
            return value
        with self._lock:
            return self._entries.setdefault(key, value)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


def clear_local_caches() -> None:
    """Empty every `LocalCache`. Tests need this, because each test reuses primary keys."""
    for local_cache in _instances:
        local_cache.clear()
