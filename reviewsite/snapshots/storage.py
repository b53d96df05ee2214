"""Model files in the shared `models` storage, and each machine's local copies of them.

Processes memory-map the local copy, and so share its pages. They never map the stored file: it
may be remote, and a process would crash if another machine deleted a file that it had mapped.
"""

import logging
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import storages

from reviewsite.core.locks import acquire_file_lock
from reviewsite.core.storage import delete_orphaned_files
from reviewsite.snapshots.file_format import NamedArrays, map_arrays, write_arrays
from reviewsite.snapshots.models import Snapshot

logger = logging.getLogger(__name__)

_PARTIAL_COPY_NAME = "arriving"
_MIN_ORPHAN_AGE = timedelta(hours=1)


class FileSignature(NamedTuple):
    inode: int
    size: int
    modified_ns: int


def save_model_file(arrays: NamedArrays) -> str:
    """Write `arrays` to a new file in the storage, and return its name."""
    with _open_temporary_file() as file:
        write_arrays(arrays, file)
        return storages["models"].save(uuid4().hex, File(file))


def map_model_file(file_name: str) -> NamedArrays:
    """Map the local copy of `file_name`, downloading it first if it is missing or corrupt.

    Raise `ValueError` if the stored file is corrupt, or the storage's error if it is unavailable.
    """
    copy_path = _get_copy_directory() / file_name
    with suppress(OSError, ValueError), copy_path.open("rb") as file:
        return map_arrays(file)
    with acquire_file_lock("copying-models"):
        with suppress(OSError, ValueError), copy_path.open("rb") as file:
            return map_arrays(file)  # Another process downloaded it while this one waited.
        _get_copy_directory().mkdir(exist_ok=True)
        _delete_unreferenced_copies()
        partial_path = _get_copy_directory() / _PARTIAL_COPY_NAME
        with partial_path.open("x+b") as file:
            arrays = _download_and_map(file_name, file)
        partial_path.replace(copy_path)
        return arrays


def get_copy_signature(file_name: str) -> FileSignature | None:
    """Return the signature of the local copy, or None if there is no copy.

    Once the signature changes, arrays that were mapped from the copy are unsafe to read.
    """
    try:
        status = (_get_copy_directory() / file_name).stat()
    except FileNotFoundError:
        return None
    return FileSignature(status.st_ino, status.st_size, status.st_mtime_ns)


def is_stored_file_intact(file_name: str) -> bool:
    """Return whether a machine with no local copy could download and map `file_name`."""
    storage = storages["models"]
    return storage.exists(file_name) and _verify_stored_file(
        file_name, storage.size(file_name), storage.get_modified_time(file_name)
    )


def delete_model_file(file_name: str) -> None:
    """Delete the stored file and this machine's copy."""
    storages["models"].delete(file_name)
    (_get_copy_directory() / file_name).unlink(missing_ok=True)


def delete_orphaned_model_files() -> None:
    """Delete stored files that have no `Snapshot`, which a killed training run can leave."""
    delete_orphaned_files(storages["models"], Snapshot.objects.all(), _MIN_ORPHAN_AGE)


@lru_cache(maxsize=256)
def _verify_stored_file(file_name: str, size: int, modified_at: datetime) -> bool:
    """Download and validate the file. `size` and `modified_at` only extend the cache key."""
    try:
        with _open_temporary_file() as file:
            _download_and_map(file_name, file)
    except ValueError as error:
        logger.warning("Model file %s is invalid and will be retrained: %s", file_name, error)
        return False
    return True


def _download_and_map(file_name: str, destination: IO[bytes]) -> NamedArrays:
    with storages["models"].open(file_name) as source:
        shutil.copyfileobj(source, destination)
    destination.flush()
    return map_arrays(destination)


def _delete_unreferenced_copies() -> None:
    referenced_names = set(Snapshot.objects.values_list("file", flat=True))
    for path in _get_copy_directory().iterdir():
        if path.name not in referenced_names:
            path.unlink(missing_ok=True)


def _open_temporary_file() -> IO[bytes]:
    return TemporaryFile(dir=settings.DATA_DIR)  # The default directory may be a tmpfs.


def _get_copy_directory() -> Path:
    return Path(settings.DATA_DIR, "model-copies")
