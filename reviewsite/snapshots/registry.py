"""Publishing trained models, and loading the current ones."""

import logging
import math
import time
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots import storage
from reviewsite.snapshots.file_format import FORMAT_VERSION
from reviewsite.snapshots.models import TrainingRun
from reviewsite.snapshots.selectors import list_snapshot_files
from reviewsite.snapshots.serialisation import deserialise_model, serialise_model, validate_keys
from reviewsite.snapshots.services import delete_snapshots

logger = logging.getLogger(__name__)

_LOAD_RETRY_SECONDS = 10


class _CacheEntry(NamedTuple):
    file_name: str
    copy_signature: storage.FileSignature | None
    model: object
    """None if loading failed."""
    expires_at: float
    """On the `time.monotonic` clock. Only a failure expires."""

    def is_valid_for(self, file_name: str) -> bool:
        return (
            self.file_name == file_name
            and self.copy_signature == storage.get_copy_signature(file_name)
            and time.monotonic() <= self.expires_at
        )


_model_cache: dict[tuple[int, str, str], _CacheEntry] = {}
"""The models that this process has loaded, by catalogue id, job and name."""


@dataclass(frozen=True)
class ModelPublisher:
    """Publishes the models of `run`, each as soon as it is fitted."""

    run: TrainingRun

    @property
    def catalogue(self) -> Catalogue:
        return self.run.catalogue

    def publish(self, job: str, name: str, model: object) -> None:
        """Make `model` the catalogue's current model for `job` and `name`.

        The file is written before the row, so a killed process leaves the old model serving.
        """
        arrays = dict(serialise_model(model))
        validate_keys(type(model), arrays.keys())
        self.run.snapshots.create(
            catalogue=self.catalogue,
            job=job,
            name=name,
            file=storage.save_model_file(arrays),
            format_version=FORMAT_VERSION,
        )
        self._delete_superseded_snapshots(job, name)

    def _delete_superseded_snapshots(self, job: str, name: str) -> None:
        """Delete all but the current snapshot and up to two older ones.

        A request may be about to map the snapshot that was just replaced, and a rollback needs
        the newest one from another run.
        """
        _, *older_snapshots = self.catalogue.snapshots.filter(job=job, name=name)
        rollback_snapshot = next(
            (snapshot for snapshot in older_snapshots if snapshot.run_id != self.run.id), None
        )
        delete_snapshots(
            snapshot for snapshot in older_snapshots[1:] if snapshot != rollback_snapshot
        )


class ModelRegistry:
    """The models of `catalogue` that are current at construction, which costs one query."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue_id = catalogue.id
        self._file_names = {
            (job, name): file_name for job, name, file_name in list_snapshot_files(catalogue.id)
        }

    def get_model[T](self, job: str, name: str, model_class: type[T]) -> T | None:
        """Return the model, or None if it is not trained or cannot be loaded."""
        if (file_name := self._file_names.get((job, name))) is None:
            return None
        cache_key = (self._catalogue_id, job, name)
        entry = _model_cache.get(cache_key)
        if entry is None or not entry.is_valid_for(file_name):
            entry = _model_cache[cache_key] = _load_cache_entry(file_name, model_class)
        return cast(T | None, entry.model)

    def is_loadable(self, job: str, name: str, model_class: type[Any]) -> bool:
        """Return whether a machine with no local copy could load the model."""
        file_name = self._file_names.get((job, name))
        return (
            file_name is not None
            and storage.is_stored_file_intact(file_name)
            and self.get_model(job, name, model_class) is not None
        )


def get_current_model[T](
    catalogue: Catalogue, job: str, name: str, model_class: type[T]
) -> T | None:
    return ModelRegistry(catalogue).get_model(job, name, model_class)


def _load_cache_entry(file_name: str, model_class: type[Any]) -> _CacheEntry:
    try:
        model = deserialise_model(model_class, storage.map_model_file(file_name))
        expires_at = math.inf
    except Exception as error:  # Each storage backend has its own errors, and callers fall back.
        logger.warning("Cannot load model file %s: %r", file_name, error)
        model = None
        expires_at = time.monotonic() + _LOAD_RETRY_SECONDS
    return _CacheEntry(file_name, storage.get_copy_signature(file_name), model, expires_at)
