"""Reads of reviews, profiles and watchlists, and the rules for their visibility."""

from collections.abc import Sequence

from django.db.models import QuerySet, Sum

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.querysets import ItemQuerySet, order_by_ids
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.reviews.models import REVIEW_TEXT_INDEX, Review, ReviewQuerySet, tokenise_query

MAX_REVIEW_SEARCH_RESULTS = 500


def get_visible_review(review_id: int, viewer: Member | None) -> Review | None:
    """Return the review, loaded for display, if it is public or `viewer` wrote it."""
    try:
        return Review.objects.visible_to(viewer).for_display(viewer).get(id=review_id)
    except Review.DoesNotExist:
        return None


def list_reviews_for_display(review_ids: Sequence[int], viewer: Member | None) -> list[Review]:
    """Fetch the reviews with `review_ids`, in that order. The caller checks their visibility."""
    if viewer is None:
        return order_by_ids(_list_reviews_for_visitor(review_ids), review_ids)
    return order_by_ids(_list_reviews_for_member(review_ids, viewer.id), review_ids)


@compiled_query
def _list_reviews_for_visitor(review_ids: Sequence[int]) -> ReviewQuerySet:
    return Review.objects.for_display(None).filter(id__in=review_ids)


@compiled_query
def _list_reviews_for_member(review_ids: Sequence[int], member_id: int) -> ReviewQuerySet:
    return Review.objects.for_display(member_id).filter(id__in=review_ids)


def count_visible_reviews(viewer: Member | None) -> int:
    """Return `Review.objects.visible_to(viewer).count()`, computed from the items' totals.

    Counting a million rows directly takes half a second.
    """
    public_count = Item.objects.published().aggregate(total=Sum("review_count", default=0))["total"]
    if viewer is None:
        return int(public_count)
    private_count = viewer.reviews.exclude(is_hidden=False, item__is_published=True).count()
    return int(public_count) + private_count


def search_review_ids(query: str, limit: int = MAX_REVIEW_SEARCH_RESULTS) -> list[int]:
    """Return the ids of up to `limit` public, spoiler-free matches for `query`, highest first.

    There are never more than `MAX_REVIEW_SEARCH_RESULTS`.
    """
    words = tokenise_query(query)
    return _list_matching_review_ids(REVIEW_TEXT_INDEX.build_query(words))[:limit] if words else []


@compiled_query
def _list_matching_review_ids(text_query: str) -> QuerySet[Review, int]:
    reviews = Review.objects.public().searchable()
    matches = reviews.filter(id__in=REVIEW_TEXT_INDEX.match_query(text_query))
    return matches.order_by("-id").values_list("id", flat=True)[:MAX_REVIEW_SEARCH_RESULTS]


def get_visible_member(member_id: int) -> Member | None:
    """Return the member if they have a public profile.

    A member who is suspended or awaiting approval has one only if they have public reviews.
    """
    member = Member.objects.filter(id=member_id).first()
    if member and (member.is_active or member.reviews.public().exists()):
        return member
    return None


def get_reviewed_catalogues(member: Member) -> QuerySet[Catalogue]:
    """Return the catalogues in which `member` has a public review."""
    return Catalogue.objects.filter(id__in=member.reviews.public().values("item__catalogue"))


def get_watchlist(member: Member) -> ItemQuerySet:
    """Return the published items on the watchlist of `member`, most recently added first."""
    items = Item.objects.published().filter(watchlist_entries__member=member)
    return items.for_cards().order_by("-watchlist_entries__id")
