"""Reads of members. Profile visibility depends on reviews, and is in `reviews.selectors`."""

from django.db.models import QuerySet

from reviewsite.accounts.models import Member
from reviewsite.core.db.compiled_queries import compiled_query


def get_active_member(username: str) -> Member | None:
    """Return the member with `username`, in any case, unless suspended or awaiting approval."""
    return next(iter(_list_active_members(username.lower())), None)


@compiled_query
def _list_active_members(username: str) -> QuerySet[Member]:
    return Member.objects.filter(username=username, is_active=True)
