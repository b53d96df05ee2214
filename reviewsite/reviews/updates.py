"""How an update changes one review: pure functions, with no database access."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from typing import Any, Final, NamedTuple, Self


class Unchanged(Enum):
    """The type of the `UNCHANGED` sentinel."""

    UNCHANGED = "unchanged"


UNCHANGED: Final = Unchanged.UNCHANGED
"""As a field of a `ReviewUpdate`, keeps the review's current value."""


class ReviewKey(NamedTuple):
    """The natural key of a review."""

    member_id: int
    item_id: int


class ReviewUpdate(NamedTuple):
    """A partial write to a review, which may not exist yet."""

    member_id: int
    item_id: int
    stars: float | Unchanged | None = UNCHANGED
    title: str | Unchanged = UNCHANGED
    text: str | Unchanged = UNCHANGED
    is_spoiler: bool | Unchanged = UNCHANGED
    date: datetime | None = None
    """When the member wrote it, if known."""

    @property
    def key(self) -> ReviewKey:
        return ReviewKey(self.member_id, self.item_id)


class ReviewState(NamedTuple):
    """The fields of a review that its author controls."""

    stars: float | None = None
    title: str = ""
    text: str = ""
    is_spoiler: bool = False
    written_at: datetime | None = None
    changed_at: datetime | None = None

    @property
    def has_text(self) -> bool:
        return bool(self.title or self.text)

    @property
    def modified_at(self) -> datetime | None:
        return self.changed_at or self.written_at

    def has_same_content(self, other: ReviewState) -> bool:
        """Compare with `other`, ignoring the dates."""
        return self._replace(written_at=other.written_at, changed_at=other.changed_at) == other

    def to_json(self) -> list[Any]:
        """Encode the state. Undo records store this list and its checksum, so it is fixed."""
        return [
            self.stars,
            self.title,
            self.text,
            self.is_spoiler,
            self.written_at and self.written_at.isoformat(),
            self.changed_at and self.changed_at.isoformat(),
        ]

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> Self:
        stars, title, text, is_spoiler, written_at, changed_at = data
        return cls(
            stars=stars,
            title=title,
            text=text,
            is_spoiler=is_spoiler,
            written_at=written_at and datetime.fromisoformat(written_at),
            changed_at=changed_at and datetime.fromisoformat(changed_at),
        )


EMPTY_STATE: Final = ReviewState()
"""The state of a review that does not exist."""


def apply_update(update: ReviewUpdate, current: ReviewState) -> ReviewState:
    """Return the state of a review after `update`.

    An update that is older than `current` only fills in a missing rating or missing text.
    """
    stars = current.stars if update.stars is UNCHANGED else update.stars
    title = current.title if update.title is UNCHANGED else update.title
    text = current.text if update.text is UNCHANGED else update.text
    is_spoiler = current.is_spoiler if update.is_spoiler is UNCHANGED else update.is_spoiler
    if current.written_at is None:
        return ReviewState(stars, title, text, is_spoiler, written_at=update.date)

    changed_at = current.changed_at
    modified_at = changed_at or current.written_at
    if update.date and update.date < modified_at:
        stars = current.stars or stars
        if current.has_text:
            return current._replace(stars=stars)
    elif update.date and not current.has_text and (title or text):
        # Adding text to a bare rating makes it a new review, not an edited one.
        return ReviewState(stars, title, text, is_spoiler, written_at=update.date)
    elif update.date and update.date > modified_at:
        changed_at = update.date
    return ReviewState(stars, title, text, is_spoiler, current.written_at, changed_at)


def get_superseded_state(
    update: ReviewUpdate, previous: ReviewState, result: ReviewState
) -> ReviewState | None:
    """Return the state whose text is missing from `result`, to be kept as a revision.

    That is `previous` if `update` replaced its text, or the update's own if it was too old to.
    """
    if _is_text_lost(previous, result):
        return previous
    submitted = apply_update(update, EMPTY_STATE)
    return submitted if _is_text_lost(submitted, result) else None


def _is_text_lost(state: ReviewState, result: ReviewState) -> bool:
    return state.title not in ("", result.title) or state.text not in ("", result.text)
