"""Cache backends shared by all of a site's processes: SQLite, Redis, and failover between them.

Rate limits need an atomic `add` and `incr`, which Django's file and database caches lack. Values
are stored as JSON, not pickles, so that write access to the cache does not allow code execution.
"""

import json
import logging
import math
import sqlite3
import time
from collections.abc import Callable
from functools import cached_property
from random import random
from typing import Any, ClassVar
from weakref import finalize

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.redis import RedisCache
lazy from redis import RedisError

logger = logging.getLogger(__name__)

_SQLITE_BUSY_TIMEOUT_SECONDS = 10
_SQLITE_PURGE_PROBABILITY = 0.001
"""The probability that an operation first deletes all expired entries."""

_REDIS_TIMEOUT_SECONDS = 0.5
_REDIS_RETRY_INTERVAL_SECONDS = 5
_REDIS_INCREMENT_SCRIPT = """
if redis.call('EXISTS', KEYS[1]) == 1 then return redis.call('INCRBY', KEYS[1], ARGV[1]) end
"""


class SQLiteCache(BaseCache):
    """A cache in the SQLite file `location`. Each operation is one atomic statement."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._path = location

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        sql = "SELECT value FROM entries WHERE key = :key AND expires_at > :now"
        payload = self._execute(sql, key=self.make_key(key, version))
        return default if payload is None else json.loads(payload)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._write_entry(self.make_key(key, version), value, timeout, overwrite=True)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return self._write_entry(self.make_key(key, version), value, timeout, overwrite=False)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        sql = """
            UPDATE entries SET value = value + :delta WHERE key = :key AND expires_at > :now
            RETURNING value
        """
        payload = self._execute(sql, key=self.make_key(key, version), delta=delta)
        if payload is None:
            raise ValueError(f"cache key {key!r} not found")
        return int(payload)

    def delete(self, key: str, version: int | None = None) -> bool:
        sql = "DELETE FROM entries WHERE key = :key RETURNING 1"
        return self._execute(sql, key=self.make_key(key, version)) is not None

    def clear(self) -> None:
        self._execute("DELETE FROM entries")

    def _write_entry(self, key: str, value: Any, timeout: Any, *, overwrite: bool) -> bool:
        """Store `value` and return True, unless `key` is unexpired and `overwrite` is false."""
        sql = """
            INSERT INTO entries VALUES (:key, :value, :expires_at)
            ON CONFLICT DO UPDATE SET value = :value, expires_at = :expires_at
            WHERE :overwrite OR expires_at <= :now
            RETURNING 1
        """
        expires_at = self.get_backend_timeout(timeout)
        result = self._execute(
            sql,
            key=key,
            value=json.dumps(value),
            expires_at=math.inf if expires_at is None else expires_at,
            overwrite=overwrite,
        )
        return result is not None

    def _execute(self, sql: str, **params: object) -> Any:
        """Run `sql` with `params` and `:now`. Return its one result value, or None if no row."""
        params["now"] = time.time()
        if random() < _SQLITE_PURGE_PROBABILITY:
            self._connection.execute("DELETE FROM entries WHERE expires_at <= :now", params)
        rows = self._connection.execute(sql, params).fetchall()
        return rows[0][0] if rows else None

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        # Any thread may run the finaliser, which is why `check_same_thread` is off.
        connection = sqlite3.connect(
            self._path,
            timeout=_SQLITE_BUSY_TIMEOUT_SECONDS,
            autocommit=True,
            check_same_thread=False,
        )
        finalize(self, connection.close)
        connection.executescript("""
            PRAGMA journal_mode=WAL;
            PRAGMA synchronous=NORMAL;
            CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT, expires_at REAL)
                WITHOUT ROWID;
        """)
        return connection


class JSONRedisCache(RedisCache):
    """Django's Redis cache with JSON values, an atomic `incr`, and a `clear` safe for Celery."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        options = {
            "serializer": json,
            "socket_timeout": _REDIS_TIMEOUT_SECONDS,
            "socket_connect_timeout": _REDIS_TIMEOUT_SECONDS,
        }
        # In a list, the URL is not split at a comma or semicolon in its password.
        super().__init__([location], params | {"OPTIONS": options})

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        """Increment in one script.

        `RedisCache` sends EXISTS and INCRBY separately. A key that expired between them would be
        recreated with no expiry, and its rate limit would never reset.
        """
        value = self._client.eval(_REDIS_INCREMENT_SCRIPT, 1, self.make_key(key, version), delta)
        if value is None:
            raise ValueError(f"cache key {key!r} not found")
        return int(value)

    def clear(self) -> None:
        """Delete the cache's keys only. FLUSHDB would also delete the broker's queues."""
        if keys := list(self._client.scan_iter(f"{self.key_prefix}:*")):
            self._client.delete(*keys)

    @cached_property
    def _client(self) -> Any:
        return self._cache.get_client(write=True)


class SharedCache(BaseCache):
    """The Redis server in the `REDIS_URL` parameter, if any; else the SQLite file `location`.

    While Redis is unreachable it fails over to SQLite. Signing in then still works, and rate
    limits apply per machine.
    """

    _redis_retry_time: ClassVar[float] = 0.0
    """The `time.monotonic()` before which Redis is not retried, shared by all threads."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        redis_url = params.get("REDIS_URL")
        self._redis_cache = JSONRedisCache(redis_url, params) if redis_url else None
        self._sqlite_cache = SQLiteCache(location, params)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self._call_with_failover(lambda backend: backend.get(key, default, version))

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._call_with_failover(lambda backend: backend.set(key, value, timeout, version))

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return self._call_with_failover(lambda backend: backend.add(key, value, timeout, version))

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        return self._call_with_failover(lambda backend: backend.incr(key, delta, version))

    def delete(self, key: str, version: int | None = None) -> bool:
        return self._call_with_failover(lambda backend: backend.delete(key, version))

    def clear(self) -> None:
        self._call_with_failover(lambda backend: backend.clear())

    def is_redis_unreachable(self) -> bool:
        """Probe Redis with a read, and return whether it is configured but not in use."""
        self.get("ping")
        return self._redis_cache is not None and time.monotonic() < SharedCache._redis_retry_time

    def _call_with_failover[T](self, operation: Callable[[BaseCache], T]) -> T:
        if self._redis_cache is not None and time.monotonic() >= SharedCache._redis_retry_time:
            try:
                return operation(self._redis_cache)
            except RedisError as error:
                logger.warning("Redis is unreachable; rate limits apply per machine: %s", error)
                SharedCache._redis_retry_time = time.monotonic() + _REDIS_RETRY_INTERVAL_SECONDS
        return operation(self._sqlite_cache)
