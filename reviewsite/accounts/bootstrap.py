"""The signed, one-time link that creates a new site's first staff account.

The link replaces a default password. It stops working as soon as any staff account exists.
"""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from reviewsite.accounts.models import Member

_SALT = "first staff account"
_TOKEN_MAX_AGE = timedelta(days=1)


def has_staff_account() -> bool:
    return Member.objects.filter(is_staff=True).exists()


def build_first_staff_path() -> str | None:
    """Return the URL path of a new link, or None if a staff account exists."""
    if has_staff_account():
        return None
    return reverse("first-staff", args=[TimestampSigner(salt=_SALT).sign("staff")])


def is_first_staff_token_valid(token: str) -> bool:
    """Return whether `token` is correctly signed and unexpired."""
    try:
        TimestampSigner(salt=_SALT).unsign(token, max_age=_TOKEN_MAX_AGE)
    except BadSignature:
        return False
    return True
