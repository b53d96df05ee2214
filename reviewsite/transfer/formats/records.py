"""The records that the format readers produce, and that the importers consume."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.reviews.updates import UNCHANGED, ReviewUpdate
from reviewsite.transfer.parsers import DateParser

MOVIE_SCHEMA_TYPE = "Movie"
ATTRACTION_SCHEMA_TYPE = "TouristAttraction"


class ReviewRow(NamedTuple):
    """One row of a dataset's reviews. Its two ids are those of the file, not primary keys."""

    external_member_id: str
    external_item_id: str
    line_number: int
    stars: float | None
    date: datetime | None
    title: str = ""
    text: str = ""
    is_spoiler: bool | None = None
    is_hidden: bool | None = None
    changed_at: datetime | None = None

    @property
    def is_empty(self) -> bool:
        """Whether the row has neither stars nor text.

        A title alone counts only in a row from `export_data`, which always sets `is_spoiler`.
        """
        return not (self.stars or self.text or (self.title and self.is_spoiler is not None))


class ImportedReview(NamedTuple):
    """One version of a member's review in their export."""

    stars: float | None = None
    title: str = ""
    text: str = ""
    is_spoiler: bool | None = None
    date: datetime | None = None


@dataclass(frozen=True)
class SourceDataset:
    """Items and many members' reviews, which an operator imports.

    `read_items` and `read_reviews` read their files from the start on every call.
    """

    format_label: str
    source: str
    """The default for `--source`."""
    read_items: Callable[[], Iterable[ItemDraft]] = tuple
    read_reviews: Callable[[], Iterable[ReviewRow]] = tuple
    schema_type: str | None = None
    """The schema.org type of its items, if the format implies one."""
    date_parser: DateParser | None = None
    """The parser that `read_reviews` uses. It knows the date order only after one full pass."""


@dataclass
class ImportedItem:
    """A film or place, with everything that one member's export says about it."""

    draft: ItemDraft
    catalogue_slug: str = ""
    """Empty unless the export names the catalogue."""
    reviews: list[ImportedReview] = field(default_factory=list)
    """Oldest first."""
    is_on_watchlist: bool = False
    alternative_title: str = ""
    skip_reason: str = ""
    """If not empty, the item cannot be imported. The member reads this in the preview."""


@dataclass
class MemberExport:
    """One member's history, as a site exported it."""

    format_label: str
    schema_type: str | None
    """The schema.org type of the catalogue that its items belong in."""
    items: list[ImportedItem] = field(default_factory=list)


def build_review_update(
    member_id: int, item_id: int, review: ReviewRow | ImportedReview, date: datetime | None
) -> ReviewUpdate:
    """Return an update dated `date`. A value that is empty in `review` is left unchanged."""
    return ReviewUpdate(
        member_id,
        item_id,
        review.stars or UNCHANGED,
        review.title or UNCHANGED,
        review.text or UNCHANGED,
        UNCHANGED if review.is_spoiler is None else review.is_spoiler,
        date,
    )
