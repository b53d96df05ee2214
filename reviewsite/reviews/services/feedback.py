"""Members' helpful votes and reports on other members' reviews. Each write is idempotent."""

from django.db import transaction
from django.db.models import F

from reviewsite.accounts.models import Member
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import Report, Review, Vote


@transaction.atomic
def set_helpful_vote(member: Member, review: Review, is_helpful: bool) -> None:
    """Add or remove the vote of `member`, and update `Review.helpful_count`."""
    if review.member_id == member.id:
        raise InputError("You cannot vote for your own review.")
    reviews = Review.objects.filter(id=review.id)
    if not reviews.select_for_update(no_key=True).values_list("id"):
        return  # deleted concurrently
    if is_helpful:
        _vote, created = Vote.objects.get_or_create(review=review, member=member)
        delta = int(created)
    else:
        deleted_count, _counts_by_model = Vote.objects.filter(review=review, member=member).delete()
        delta = -deleted_count
    reviews.update(helpful_count=F("helpful_count") + delta)


def report_review(member: Member, review: Review, reason: str, note: str = "") -> None:
    """Report `review` to staff, replacing and reopening any earlier report of it by `member`."""
    if review.member_id == member.id:
        raise InputError("This review is your own: you can edit or delete it.")
    Report.objects.update_or_create(
        review=review, member=member, defaults={"reason": reason, "note": note, "is_settled": False}
    )
