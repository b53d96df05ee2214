"""A member's private watchlist."""

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Item
from reviewsite.reviews.models import WatchlistEntry


def set_watchlisted(member: Member, item: Item, is_listed: bool) -> None:
    """Add `item` to the watchlist of `member`, or remove it. It is idempotent."""
    if is_listed:
        entry = WatchlistEntry(member=member, item=item)
        WatchlistEntry.objects.bulk_create([entry], ignore_conflicts=True)
    else:
        member.watchlist_entries.filter(item=item).delete()
