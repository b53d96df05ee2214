"""Creating, activating and suspending members."""

import re
from collections.abc import Iterable
from itertools import batched

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from reviewsite.accounts.models import Member, Origin, Token
from reviewsite.core.db import bulk
from reviewsite.core.exceptions import InputError

_USERNAME_PATTERN = re.compile(r"[\w.@+-]{1,150}")
_LOOKUP_BATCH_SIZE = 5000
_SOURCE_MEMBER_DEFAULTS = {
    "password": UNUSABLE_PASSWORD_PREFIX,
    "is_active": True,
    "is_staff": False,
    "is_superuser": False,
    "first_name": "",
    "last_name": "",
    "email": "",
}


@transaction.atomic
def get_or_create_source_members(
    source: str, source_ids: Iterable[str], origin: Origin
) -> dict[str, int]:
    """Return the member id for each of `source_ids` in `source`, creating missing members.

    New members have an unusable password. Their usernames contain a colon, which the sign-up form
    rejects, so they cannot collide with a local account.
    """
    unique_source_ids = dict.fromkeys(source_ids)
    member_ids = _get_member_ids(source, unique_source_ids)
    new_source_ids = [source_id for source_id in unique_source_ids if source_id not in member_ids]
    bulk.insert_rows(
        Member,
        (
            {"username": f"{source}:{source_id}", "source_id": source_id}
            for source_id in new_source_ids
        ),
        constants={
            **_SOURCE_MEMBER_DEFAULTS,
            "source": source,
            "origin": origin.value,
            "date_joined": connection.ops.adapt_datetimefield_value(timezone.now()),
        },
    )
    return member_ids | _get_member_ids(source, new_source_ids)


def get_or_create_local_member(username: str) -> Member:
    """Return the member `username`. A new one has no password until staff issue a reset link."""
    username = Member.normalize_username(username)
    if not _USERNAME_PATTERN.fullmatch(username):
        raise InputError(f"{username!r} cannot be a username. Use letters, digits and . @ + - _")
    return Member.objects.filter(username=username).first() or Member.objects.create_user(username)


def activate_members(members: QuerySet[Member]) -> None:
    """Approve the `members` who await approval, and lift any suspensions."""
    members.update(is_awaiting_approval=False, is_active=True)


@transaction.atomic
def suspend_members(members: QuerySet[Member]) -> None:
    """Deactivate `members`, and invalidate their API tokens, sessions and reset links."""
    Token.objects.filter(member__in=members).delete()
    members.update(is_awaiting_approval=False, is_active=False, suspended_at=timezone.now())


def _get_member_ids(source: str, source_ids: Iterable[str]) -> dict[str, int]:
    member_ids: dict[str, int] = {}
    for batch in batched(source_ids, _LOOKUP_BATCH_SIZE):
        members = Member.objects.filter(source=source, source_id__in=batch)
        member_ids.update(members.values_list("source_id", "id"))
    return member_ids
