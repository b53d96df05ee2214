"""The life cycle of an upload: READING, PREVIEW, WRITING, DONE, and optionally UNDOING, UNDONE.

Views change the state and enqueue a task. Every stage is idempotent, so the worker resumes any
upload that it finds in progress.
"""

import logging
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.core.exceptions import InputError
from reviewsite.core.locks import acquire_lock
from reviewsite.core.queue.dispatch import IMPORT_UPLOADS_TASK, enqueue_on_commit
from reviewsite.core.storage import delete_orphaned_files, list_file_names
from reviewsite.transfer.formats.detection import (
    FilesByDepth,
    detect_dataset,
    open_input_files,
    read_member_export,
    validate_schema_type,
)
from reviewsite.transfer.importers import member_history
from reviewsite.transfer.importers.dataset import DatasetImporter
from reviewsite.transfer.importers.undo_log import (
    UndoLogWriter,
    has_dependent_import,
    revert_upload,
)
from reviewsite.transfer.models import Upload, UploadEntry, get_upload_storage
from reviewsite.transfer.parsers import ScaleBounds, ScaleConfig
from reviewsite.transfer.serialisation import (
    decode_history_report,
    encode_dataset_report,
    encode_history_report,
)

logger = logging.getLogger(__name__)

MAX_MEMBER_UNPACKED_BYTES = 200 * 10**6
MAX_STAFF_UNPACKED_BYTES = 4 * 10**9
MAX_UPLOADS_PER_DAY = 20
MAX_PENDING_IMPORTED_PROPOSALS = 20_000
UPLOAD_RETENTION_DAYS = 14

_MAX_FILE_NAME_BYTES = 150
_ENTRY_INSERT_BATCH_SIZE = 1000
_BATCH_PAUSE_SECONDS = 0.02
"""SQLite has one writer at a time. A pause between batches lets members' own writes through."""
_MIN_ORPHANED_FILE_AGE = timedelta(minutes=10)


def create_upload(
    member: Member,
    file: File[Any],
    catalogue: Catalogue | None = None,
    *,
    source: str | None = None,
    scale: Sequence[float] | None = None,
) -> Upload:
    """Store `file` and enqueue its first stage.

    With `catalogue`, the file is a dataset, and `source` and `scale` are as in `import_data`.
    Without, it is the export of `member`.
    """
    recent_uploads = member.uploads.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if catalogue is None and recent_uploads.count() >= MAX_UPLOADS_PER_DAY:
        raise InputError(f"You can send {MAX_UPLOADS_PER_DAY} files a day. Try again tomorrow.")
    upload = member.uploads.create(
        catalogue=catalogue,
        # The end of the name is kept, since it has the extension.
        name=(file.name or "").encode()[-_MAX_FILE_NAME_BYTES:].decode(errors="ignore"),
        file=get_upload_storage().save(uuid4().hex, file),
        options={"source": source, "scale": scale} if catalogue else {},
    )
    enqueue_on_commit(IMPORT_UPLOADS_TASK)
    return upload


def set_entry_choice(entry: UploadEntry, choice: str) -> None:
    """Apply `choice`: "new", "skip" or one of `entry.candidate_ids`. Others are ignored."""
    if choice in map(str, entry.candidate_ids):
        action = UploadEntry.Action.MATCH
        item_id = int(choice)
    elif choice in ("new", "skip"):
        action = UploadEntry.Action.NEW if choice == "new" else UploadEntry.Action.SKIP
        item_id = None
    else:
        return
    if entry.action == action and entry.item_id == item_id:
        return
    # If the candidate was merged away, `entry.item` already refers to the item that replaced it.
    if item_id is None or Item.objects.filter(id=item_id).exists():
        entry.item_id = item_id
    entry.action = action
    entry.save(update_fields=["action", "item"])


def confirm_upload(upload: Upload) -> bool:
    """Enqueue the import of a previewed upload. Return False if it is not in preview."""
    pending_count = upload.member.proposals.filter(is_proposed=True).count()
    new_count = upload.entries.filter(action=UploadEntry.Action.NEW).count()
    if pending_count + new_count > MAX_PENDING_IMPORTED_PROPOSALS:
        raise InputError(
            f"You can have {MAX_PENDING_IMPORTED_PROPOSALS:,} proposals waiting, "
            "and this would be more."
        )
    return _transition_state(upload, [Upload.State.PREVIEW], Upload.State.WRITING)


def undo_upload(upload: Upload) -> bool:
    """Enqueue the undo of an import, or discard a preview. Return False if there is neither."""
    if has_dependent_import(upload):
        raise InputError("A later import builds on this one. Undo that first.")
    undoable_states = [Upload.State.PREVIEW, Upload.State.DONE, Upload.State.FAILED]
    return _transition_state(upload, undoable_states, Upload.State.UNDOING)


def process_uploads() -> None:
    """Run the pending stage of each upload in progress, and then delete what has expired.

    Members' exports go before datasets, which can take minutes. A lock for each of the two kinds
    lets only one worker process it.
    """
    while _process_next_upload(is_personal=True) or _process_next_upload(is_personal=False):
        pass
    _delete_expired_uploads()
    _delete_unneeded_files()


def _transition_state(
    upload: Upload, from_states: Sequence[Upload.State], to_state: Upload.State
) -> bool:
    """Compare and set the state, so that a repeated request changes nothing and returns False."""
    row_count = Upload.objects.filter(id=upload.id, state__in=from_states).update(state=to_state)
    enqueue_on_commit(IMPORT_UPLOADS_TASK)
    return row_count > 0


def _process_next_upload(is_personal: bool) -> bool:
    """Return False if there is no such upload, or if another worker holds the lock."""
    uploads = Upload.objects.filter(
        state__in=Upload.IN_PROGRESS_STATES, catalogue__isnull=is_personal
    )
    lock_name = "importing-histories" if is_personal else "importing-data"
    with acquire_lock(lock_name, wait=False) as acquired:
        if not (acquired and (upload := uploads.order_by("id").first())):
            return False
        initial_state = upload.state
        try:
            _run_pending_stage(upload)
            logger.info("%s: state changed from %s to %s.", upload, initial_state, upload.state)
        except InputError as error:
            _update_upload(upload, state=Upload.State.FAILED, message=str(error))
        except InterfaceError, OperationalError:
            raise  # The database is unavailable. The upload stays in progress, and is resumed.
        except Exception:  # One failing upload must not block the others.
            logger.exception("%s failed in state %s.", upload, initial_state)
            _update_upload(
                upload, state=Upload.State.FAILED, message="Something went wrong on our side."
            )
    return True


def _run_pending_stage(upload: Upload) -> None:
    if upload.state == Upload.State.UNDOING:
        revert_upload(upload)
        upload.entries.all().delete()
        _update_upload(upload, state=Upload.State.UNDONE, report={}, message="")
    elif upload.catalogue:
        _process_dataset(upload, upload.catalogue)
    elif upload.state == Upload.State.READING:
        _plan_member_export(upload)
    else:
        _write_member_export(upload)


def _process_dataset(upload: Upload, catalogue: Catalogue) -> None:
    """Validate the dataset, and write it too if the upload has been confirmed."""
    is_confirmed = upload.state == Upload.State.WRITING
    scale = upload.options.get("scale")
    with _open_upload(upload, MAX_STAFF_UNPACKED_BYTES) as files:
        scale_config = ScaleConfig(
            min_stars=catalogue.star_step, file_scale=ScaleBounds(*scale) if scale else None
        )
        dataset = detect_dataset(files, scale_config)
        validate_schema_type(dataset, catalogue)
        importer = DatasetImporter(dataset, catalogue, upload.options.get("source"))
        importer.validate()
        _update_upload(
            upload,
            format_label=dataset.format_label,
            processed_count=0,
            total_count=importer.report.item_count + importer.report.review_count,
        )
        if is_confirmed:
            importer.write(UndoLogWriter(upload))
    _update_upload(
        upload,
        state=Upload.State.DONE if is_confirmed else Upload.State.PREVIEW,
        report=encode_dataset_report(importer.report),
    )


def _plan_member_export(upload: Upload) -> None:
    with _open_upload(upload, MAX_MEMBER_UNPACKED_BYTES) as files:
        export = read_member_export(files)
    entries = member_history.plan_entries(export)
    for entry in entries:
        entry.upload = upload
    with transaction.atomic():
        UploadEntry.objects.bulk_create(entries, _ENTRY_INSERT_BATCH_SIZE)
        _update_upload(upload, state=Upload.State.PREVIEW, format_label=export.format_label)


def _write_member_export(upload: Upload) -> None:
    pending_entries = upload.entries.filter(is_written=False).select_related("catalogue")
    active_member = Member.objects.filter(id=upload.member_id, is_active=True)
    writer = UndoLogWriter(upload)
    report = decode_history_report(upload.report)
    _update_upload(upload, total_count=upload.entries.count())
    while batch := list(pending_entries[: member_history.WRITE_BATCH_SIZE]):
        with transaction.atomic():
            # The row lock makes a suspension or a deletion wait for the end of this batch.
            if not active_member.select_for_update(no_key=True):
                raise InputError("The account was suspended.")
            member_history.write_entries(upload.member, batch, writer, report, as_proposals=True)
            pending_entries.filter(id__in=[entry.id for entry in batch]).update(is_written=True)
            _update_upload(
                upload,
                report=encode_history_report(report),
                processed_count=upload.entries.filter(is_written=True).count(),
            )
        time.sleep(_BATCH_PAUSE_SECONDS)
    _update_upload(upload, state=Upload.State.DONE)


def _delete_expired_uploads() -> None:
    cutoff = timezone.now() - timedelta(days=UPLOAD_RETENTION_DAYS)
    expired_uploads = Upload.objects.filter(created_at__lt=cutoff).exclude(
        state__in=Upload.IN_PROGRESS_STATES
    )
    if expired_uploads.exists():  # On SQLite, even an empty DELETE takes the write lock.
        expired_uploads.delete()


def _delete_unneeded_files() -> None:
    """Delete the files that no stage will read, since they hold private data.

    A dataset in preview keeps its file. A member's export does not: its entries replace it.
    """
    storage = get_upload_storage()
    uploads = (
        Upload.objects.filter(file__in=list_file_names(storage))
        .exclude(state__in=Upload.IN_PROGRESS_STATES)
        .exclude(state=Upload.State.PREVIEW, catalogue__isnull=False)
    )
    for file_name in uploads.values_list("file", flat=True):
        storage.delete(file_name)
    delete_orphaned_files(storage, Upload.objects.all(), _MIN_ORPHANED_FILE_AGE)


def _update_upload(upload: Upload, **values: object) -> None:
    """Write only `values`. Unlike `save`, this does not fail if the row has been deleted."""
    Upload.objects.filter(id=upload.id).update(**values)
    for field_name, value in values.items():
        setattr(upload, field_name, value)


@contextmanager
def _open_upload(upload: Upload, max_unpacked_bytes: int) -> Iterator[FilesByDepth]:
    """Open a local copy of the stored file, under its original name, which detection may use."""
    storage = get_upload_storage()
    stored_name = str(upload.file)
    if not storage.exists(stored_name):
        raise InputError("The file is no longer here. Please send it again.")
    directory = settings.DATA_DIR / ("history-in-hand" if upload.is_personal else "data-in-hand")
    shutil.rmtree(directory, ignore_errors=True)  # A worker that was killed may have left it.
    directory.mkdir()
    try:
        local_path = directory / upload.name
        with storage.open(stored_name) as stored_file, local_path.open("wb") as local_file:
            shutil.copyfileobj(stored_file, local_file)
        with open_input_files(local_path, max_unpacked_bytes) as files:
            yield files
    finally:
        shutil.rmtree(directory)
