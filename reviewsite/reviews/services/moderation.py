"""Moderators' actions on reviews, reports and their authors."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from reviewsite.accounts.models import Member
from reviewsite.accounts.services import suspend_members
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.services.proposals import withdraw_proposals
from reviewsite.catalogue.services.versions import invalidate_item_counts
from reviewsite.reviews.models import Report, Review
from reviewsite.reviews.services.reviews import delete_reviews, set_reviews_hidden


def settle_reports(reports: QuerySet[Report]) -> None:
    """Remove `reports` from the moderation queue."""
    reports.update(is_settled=True)


@transaction.atomic
def hide_reviews(reviews: QuerySet[Review]) -> None:
    """Hide `reviews` and settle their reports."""
    settle_reports(Report.objects.filter(review__in=reviews))
    set_reviews_hidden(reviews, True)


@transaction.atomic
def purge_reviews(reviews: QuerySet[Review]) -> None:
    """Delete `reviews` and, unlike an author's own deletion, invalidate the cached counts."""
    invalidate_item_counts(Item.objects.filter(id__in=reviews.values("item")))
    delete_reviews(reviews)


@transaction.atomic
def suspend_and_hide_member(member: Member) -> None:
    """Suspend a spammer and take down all that they posted. Their reviews can be restored."""
    suspend_members(Member.objects.filter(id=member.id))
    hide_reviews(member.reviews.all())
    settle_reports(member.reports.all())
    remove_contributions(member)


def remove_contributions(member: Member) -> None:
    """Delete the votes and unpublished proposals of `member`, and have all models retrained."""
    Review.objects.filter(votes__member=member).update(helpful_count=F("helpful_count") - 1)
    member.votes.all().delete()
    withdraw_proposals(member.proposals.all())
    # Every catalogue, because a model can also contain reviews that were deleted earlier.
    Catalogue.objects.update(erased_at=timezone.now())
