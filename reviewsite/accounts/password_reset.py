"""Password reset links. On a site that sends no email, staff issue them by hand."""

from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from reviewsite.accounts.models import Member
from reviewsite.core.exceptions import InputError


class ResetTokenGenerator(PasswordResetTokenGenerator):
    """Generates the tokens of staff-issued links and of allauth's emailed links.

    A token is also invalidated by a suspension, or by a change of privileges or email addresses.
    """

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        email_addresses = sorted(user.emailaddress_set.values_list("email", flat=True))
        account_state = (user.suspended_at, user.is_staff, user.is_superuser, *email_addresses)
        return super()._make_hash_value(user, timestamp) + " ".join(map(str, account_state))


def build_reset_path(member: Member) -> str:
    """Return the URL path of a reset link. `member` must be an active, local account."""
    if member.source or not member.is_active:
        raise InputError(f"{member} cannot sign in, so a new password would be of no use.")
    uidb64 = urlsafe_base64_encode(str(member.id).encode())
    return reverse("reset-password", args=[uidb64, ResetTokenGenerator().make_token(member)])
