import unicodedata
from collections.abc import Iterable
from typing import Any, Self

from django.db import models
from django.db.models import Avg, Case, Count, Exists, F, OuterRef, Q, Value, When

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Item
from reviewsite.core.db.fulltext import FullTextIndex
from reviewsite.core.exceptions import InputError
from reviewsite.core.routing import reverse_cached

MAX_TITLE_LENGTH = 300
MAX_TEXT_LENGTH = 20_000
MAX_REPORT_NOTE_LENGTH = 500

HAS_TEXT = ~Q(title="", text="")
"""Matches a review with a title or a text, as opposed to a bare rating."""
REVIEW_TEXT_INDEX = FullTextIndex("reviews_review", ("title", "text"), use_stemming=True)

_MAX_QUERY_WORDS = 12
_NEWEST_FIRST = (F("written_at").desc(nulls_last=True), "-id")


def tokenise_query(query: str) -> list[str]:
    """Split `query` into lower-case words for `REVIEW_TEXT_INDEX`.

    A word is a run of Unicode letters, marks and numbers: many scripts write vowels as marks.
    """
    characters = (
        character if unicodedata.category(character).startswith(("L", "M", "N")) else " "
        for character in unicodedata.normalize("NFC", query.lower())
    )
    return "".join(characters).split()[:_MAX_QUERY_WORDS]


def validate_review_length(title: str, text: str) -> None:
    """Raise `InputError` if `title` or `text` is too long. The caller adds the file and line."""
    if len(title) > MAX_TITLE_LENGTH:
        raise InputError(
            f"the title has {len(title):,} characters; the most is {MAX_TITLE_LENGTH}."
        )
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the text has {len(text):,} characters; the most is {MAX_TEXT_LENGTH:,}.")


class ReviewQuerySet(models.QuerySet["Review"]):
    def not_hidden(self) -> Self:
        """Filter to the reviews that item totals, the opinion dictionary and training use."""
        return self.filter(is_hidden=False)

    def public(self) -> Self:
        return self.not_hidden().filter(item__is_published=True)

    def visible_to(self, viewer: Member | None) -> Self:
        """Filter to the public reviews, and all those of `viewer`, even if staff hid them."""
        if viewer is None:
            return self.public()
        return self.public() | self.filter(member=viewer)

    def for_display(self, viewer: Member | int | None) -> ReviewQuerySet:
        """Load the related rows that a rendered review needs, and add two annotations.

        `is_edited` is whether it has revisions. `is_voted` is whether `viewer`, a member or a
        member id, voted it helpful.
        """
        viewer_votes = Vote.objects.filter(review=OuterRef("id"), member=viewer)
        return (
            self.select_related("member", "item__catalogue", "analysis")
            .defer("item__description", "analysis__terms")
            .annotate(
                is_voted=Exists(viewer_votes) if viewer else Value(False),
                is_edited=Exists(Revision.objects.filter(review=OuterRef("id"))),
            )
        )

    def matching(self, query: str) -> Self:
        """Filter to the reviews that contain the stem of every word in `query`."""
        words = tokenise_query(query)
        return self.filter(id__in=REVIEW_TEXT_INDEX.match_words(words)) if words else self.none()

    def searchable(self) -> Self:
        """Exclude spoilers, whose content a search match would reveal."""
        return self.filter(is_spoiler=False)

    def search(self, query: str) -> Self:
        """Apply `matching` as the public search does, without spoilers."""
        return self.searchable().matching(query)

    def aggregate_public_totals(self) -> dict[str, Any]:
        """Return the number of "ratings", the number of "reviews" with text, and the "mean"."""
        return self.public().aggregate(
            ratings=Count("stars"), reviews=Count("id", filter=HAS_TEXT), mean=Avg("stars")
        )

    def with_stars_near(self, stars: float, star_step: float) -> Self:
        """Filter to the ratings that round to `stars`. Imported ones can fall between steps."""
        return self.filter(stars__gte=stars - star_step / 2, stars__lt=stars + star_step / 2)

    def with_text(self) -> Self:
        return self.filter(HAS_TEXT)

    def pending(self) -> Self:
        return self.filter(is_pending=True)

    def newest_first(self) -> Self:
        return self.order_by(*_NEWEST_FIRST)

    def highest_first(self) -> Self:
        return self.order_by(F("stars").desc(nulls_last=True), *_NEWEST_FIRST)

    def lowest_first(self) -> Self:
        return self.order_by(F("stars").asc(nulls_last=True), *_NEWEST_FIRST)

    def most_helpful_first(self, pinned_ids: Iterable[int] = ()) -> Self:
        """Order by helpful votes, after the reviews in `pinned_ids`, which keep that order."""
        ranks = [When(id=review_id, then=rank) for rank, review_id in enumerate(pinned_ids)]
        pinned_first = [Case(*ranks, default=len(ranks))] if ranks else []
        return self.order_by(*pinned_first, "-helpful_count", *_NEWEST_FIRST)


class Review(models.Model):
    """Write it only through `reviews.services.reviews`, which maintains the derived data."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="reviews", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="reviews")
    stars = models.FloatField(null=True)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True, db_default="")
    text = models.TextField(max_length=MAX_TEXT_LENGTH, blank=True, db_default="")
    is_spoiler = models.BooleanField(db_default=False)
    is_hidden = models.BooleanField("hidden", db_default=False)
    written_at = models.DateTimeField(null=True)
    changed_at = models.DateTimeField(null=True)
    helpful_count = models.IntegerField(db_default=0)
    version = models.PositiveIntegerField(db_default=1)
    """The analysis worker stores a result only if this has not changed since it read the row."""
    is_pending = models.BooleanField(db_default=False)
    """This version has not been analysed yet."""
    pending_since = models.DateTimeField(null=True)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "item"], name="one_review_per_item")
        ]
        indexes = [
            models.Index(
                "id",
                "changed_at",
                "written_at",
                condition=Q(is_pending=True),
                name="pending_reviews",
            ),
            models.Index("item", "written_at", condition=HAS_TEXT, name="worded_reviews_of_item"),
            models.Index(
                "item", "helpful_count", "written_at", condition=HAS_TEXT, name="helpful_reviews"
            ),
            models.Index("id", condition=Q(is_hidden=True), name="hidden_reviews"),
            models.Index("written_at", condition=HAS_TEXT, name="worded_reviews"),
        ]

    def __str__(self) -> str:
        return f"{self.member} on {self.item}"

    def get_absolute_url(self) -> str:
        return reverse_cached("review", self.id)

    def are_revisions_visible_to(self, viewer: Member | None) -> bool:
        if viewer is None:
            return False
        return viewer == self.member or viewer.has_perm("reviews.view_review")

    @property
    def has_text(self) -> bool:
        return bool(self.title or self.text)


class Revision(models.Model):
    """A review's text before an edit or an import replaced it. Only its author and staff see it."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="revisions")
    stars = models.FloatField(null=True)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    text = models.TextField(blank=True)
    written_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Earlier words of {self.review}"


class Vote(models.Model):
    """A member's vote that a review is helpful."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="votes", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="votes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "member"], name="one_vote")]

    def __str__(self) -> str:
        return f"{self.member} found review {self.review_id} helpful"


class Report(models.Model):
    """A member's request that staff moderate a review. The author never sees who made it."""

    class Reason(models.TextChoices):
        SPAM = "spam", "Spam or advertising"
        ABUSE = "abuse", "Abuse or hatred"
        SPOILER = "spoiler", "A spoiler that is not marked"
        OTHER = "other", "Something else"

    review = models.ForeignKey(Review, models.CASCADE, related_name="reports", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.CharField(max_length=MAX_REPORT_NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    is_settled = models.BooleanField("settled", default=False)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["review", "member"], name="one_report")]

    def __str__(self) -> str:
        return f"Report of review {self.review_id}"


class WatchlistEntry(models.Model):
    """An item on a member's private watchlist, which pages call "To see"."""

    member = models.ForeignKey(
        Member, models.CASCADE, related_name="watchlist_entries", db_index=False
    )
    item = models.ForeignKey(Item, models.CASCADE, related_name="watchlist_entries")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["member", "item"], name="one_to_see")]

    def __str__(self) -> str:
        return f"{self.member} means to see {self.item}"
