"""Feedback that members give the recommender, other than reviews."""

from collections.abc import Iterable

from django.db import transaction

from recommender.models import Dismissal, Interest
from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Category, Item


def set_dismissed(member: Member, item: Item, is_dismissed: bool) -> None:
    if is_dismissed:
        Dismissal.objects.bulk_create([Dismissal(member=member, item=item)], ignore_conflicts=True)
    else:
        member.dismissals.filter(item=item).delete()


@transaction.atomic
def set_interests(member: Member, categories: Iterable[Category]) -> None:
    """Replace the member's interests, in all catalogues, with `categories`."""
    member.interests.all().delete()
    interests = [Interest(member=member, category=category) for category in categories]
    Interest.objects.bulk_create(interests, ignore_conflicts=True)
