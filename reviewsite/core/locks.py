"""Named inter-process locks. A lock is released when its process exits, even by SIGKILL.

On PostgreSQL they are advisory locks on the connection that does the work, so a process that loses
its lock also loses its ability to write. A SQLite site runs on one machine, and uses `flock`.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256

from django.conf import settings
from django.db import Error, connection

_held_lock_names: ContextVar[frozenset[str]] = ContextVar("held_lock_names", default=frozenset())


@contextmanager
def acquire_lock(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Hold the re-entrant, site-wide lock `name`, and yield whether it was acquired.

    With `wait`, this blocks until the lock is free, and always yields True.
    """
    held_names = _held_lock_names.get()
    if name in held_names:
        yield True
        return
    acquire = acquire_file_lock if connection.vendor == "sqlite" else _acquire_advisory_lock
    with acquire(name, wait=wait) as acquired:
        reset_token = _held_lock_names.set(held_names | {name} if acquired else held_names)
        try:
            yield acquired
        finally:
            _held_lock_names.reset(reset_token)


@contextmanager
def acquire_file_lock(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Like `acquire_lock`, but local to this machine's `DATA_DIR`, and not re-entrant."""
    lock_directory = settings.DATA_DIR / "locks"
    lock_directory.mkdir(exist_ok=True)
    with (lock_directory / name).open("w") as lock_file:
        acquired = False
        with suppress(BlockingIOError):
            fcntl.flock(lock_file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            acquired = True
        yield acquired


@contextmanager
def _acquire_advisory_lock(name: str, *, wait: bool) -> Iterator[bool]:
    lock_id = int.from_bytes(sha256(name.encode()).digest()[:8], signed=True)
    if wait:
        _call_lock_function("pg_advisory_lock", lock_id)
    elif not _call_lock_function("pg_try_advisory_lock", lock_id):
        yield False
        return
    try:
        yield True
    finally:
        with suppress(Error):  # A lost connection has already released its locks.
            _call_lock_function("pg_advisory_unlock", lock_id)


def _call_lock_function(function_name: str, lock_id: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function_name}(%s)", [lock_id])
        (result,) = cursor.fetchone()
    return bool(result)
