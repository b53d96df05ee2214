"""Deleting a member and all their data."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q

from reviewsite.accounts.models import Member
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.services.moderation import purge_reviews, remove_contributions


@transaction.atomic
def delete_member(member: Member) -> None:
    """Delete `member`. It is idempotent, and refuses to delete the last active superuser.

    Item totals change at once, the opinion dictionary when the analysis worker next runs, and the
    trained models at the next training run.
    """
    # The row lock blocks the member's concurrent inserts, which need it for their foreign keys.
    if not Member.objects.select_for_update().filter(id=member.id):
        return
    other_superusers = Member.objects.filter(is_superuser=True, is_active=True).exclude(
        id=member.id
    )
    if member.is_superuser and not other_superusers.exists():
        raise InputError("This is the only account that can run the site. Make another first.")
    purge_reviews(member.reviews.all())
    remove_contributions(member)
    _anonymise_audit_log(member)
    member.delete()


def _anonymise_audit_log(member: Member) -> None:
    """Remove the name of `member` from the audit log, without deleting any entry.

    Entries that they made as staff are reassigned to an inactive placeholder account.
    """
    names_member = Q(content_type__model="member", object_id=member.id)
    names_member |= Q(content_type__model="review", object_repr__startswith=f"{member} on ")
    LogEntry.objects.filter(names_member).update(object_repr=f"Deleted member {member.id}")
    authored_entries = LogEntry.objects.filter(user=member)
    if authored_entries.exists():
        placeholder = Member.objects.create(
            username=f"staff:{member.id}",
            source="staff",
            source_id=f"{member.id} (former staff)",
            password=make_password(None),
            is_active=False,
        )
        authored_entries.update(user=placeholder)
