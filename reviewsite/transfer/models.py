from django.core.files.storage import Storage, storages
from django.db import models

from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Catalogue, Item


def get_upload_storage() -> Storage:
    return storages["uploads"]


class Upload(models.Model):
    """An uploaded file and its import. `state` is the record of the worker's pending work."""

    class State(models.TextChoices):
        READING = "reading", "Being read"
        PREVIEW = "preview", "Waiting for you to confirm it"
        WRITING = "writing", "Being imported"
        DONE = "done", "Imported"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone", "Undone"
        FAILED = "failed", "Stopped"

    IN_PROGRESS_STATES = (State.READING, State.WRITING, State.UNDOING)

    member = models.ForeignKey(Member, models.CASCADE, related_name="uploads")
    catalogue = models.ForeignKey(Catalogue, models.CASCADE, null=True, related_name="+")
    """The target of a dataset that staff uploaded. None for a member's own export."""
    name = models.CharField(max_length=200)
    """The file name that the browser sent."""
    file = models.FileField(storage=get_upload_storage, max_length=32, unique=True)
    """Has a random name. The stored file is deleted once no stage needs it."""
    options = models.JSONField(default=dict)
    """For a dataset, "source" and "scale", as in the flags of `import_data`."""
    state = models.CharField(max_length=10, choices=State, default=State.READING, db_index=True)
    format_label = models.CharField("format", max_length=60, blank=True)
    message = models.TextField(blank=True)
    """The error, if `state` is FAILED."""
    report = models.JSONField(default=dict)
    """From `serialisation.encode_dataset_report` or `encode_history_report`."""
    processed_count = models.BigIntegerField(default=0)
    total_count = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Upload {self.id}"

    @property
    def is_personal(self) -> bool:
        """Whether this is a member's own export, and not a dataset."""
        return self.catalogue_id is None

    @property
    def is_in_progress(self) -> bool:
        return self.state in self.IN_PROGRESS_STATES


class UploadEntry(models.Model):
    """A film or place in a member's export, and the action that the import takes for it."""

    class Action(models.IntegerChoices):
        ASK = 0
        """The match is ambiguous. Unless the member resolves it, the entry is skipped."""
        NEW = 1
        MATCH = 2
        SKIP = 3

    IMPORTED_ACTIONS = (Action.NEW, Action.MATCH)

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="entries")
    catalogue = models.ForeignKey(Catalogue, models.CASCADE, null=True, related_name="+")
    item_data = models.JSONField()
    """From `ItemDraft.to_json`."""
    alternative_title = models.CharField(max_length=300, blank=True)
    review_data = models.JSONField()
    """From `serialisation.encode_reviews`."""
    is_on_watchlist = models.BooleanField()
    action = models.SmallIntegerField(choices=Action)
    initial_action = models.SmallIntegerField(choices=Action)
    """`action` before the member's choices. The preview sorts by it, so that rows do not move."""
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    candidate_ids = models.JSONField(default=list)
    """The ids of the items that the preview offers as matches."""
    skip_reason = models.CharField(max_length=200, blank=True)
    """If not empty, the entry cannot be imported, whatever the member chooses."""
    is_written = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        fields = self.item_draft.fields
        return f"{fields['title']} ({fields['year']})" if "year" in fields else str(fields["title"])

    @property
    def item_draft(self) -> ItemDraft:
        return ItemDraft.from_json(self.item_data)

    @property
    def has_external_id(self) -> bool:
        """Whether the export gives the item's IMDb or TMDB id."""
        return not self.item_draft.fields.keys().isdisjoint({"imdb_id", "tmdb_id"})


class UndoRecord(models.Model):
    """The changes made by one transaction of an import."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="undo_records")
    changes = models.JSONField()
    """From `serialisation.encode_change_set`."""

    def __str__(self) -> str:
        return f"Undo record of {self.upload}"
