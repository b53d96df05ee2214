"""Personal API tokens: issuing, authenticating and revoking them."""

import secrets
from hashlib import sha256

from django.utils import timezone

from reviewsite.accounts.models import Member, Token
from reviewsite.core.exceptions import InputError

MAX_TOKENS_PER_MEMBER = 20
_SECRET_PREFIX = "rs_"  # `RedactingFormatter` recognises secrets by this prefix.
_SECRET_BYTE_COUNT = 32


def issue_token(member: Member, name: str) -> tuple[Token, str]:
    """Create a token, and return it with its secret, which cannot be retrieved later."""
    if member.tokens.count() >= MAX_TOKENS_PER_MEMBER:
        raise InputError(f"You can have {MAX_TOKENS_PER_MEMBER} tokens. Revoke one first.")
    secret = f"{_SECRET_PREFIX}{secrets.token_urlsafe(_SECRET_BYTE_COUNT)}"
    return member.tokens.create(name=name, digest=_hash_secret(secret)), secret


def authenticate_token(secret: str) -> Token | None:
    """Return the active member's token that has `secret`, if any, and record its use.

    `last_used_on` is a date, so a token causes at most one write a day.
    """
    matching_tokens = Token.objects.filter(digest=_hash_secret(secret), member__is_active=True)
    token = matching_tokens.select_related("member").first()
    today = timezone.localdate()
    if token and token.last_used_on != today:
        matching_tokens.update(last_used_on=today)
    return token


def _hash_secret(secret: str) -> str:
    """Return the SHA-256 digest of `secret`. With 256 random bits, it needs no slow hash."""
    return sha256(secret.encode()).hexdigest()


class TokenRevocationValidator:
    """Revokes a member's API tokens when their password changes.

    It is a password validator because Django calls `password_changed` on every validator,
    whichever view or command changed the password.
    """

    def validate(self, password: str, user: Member | None = None) -> None:
        """Accept every password."""

    def get_help_text(self) -> str:
        return "Changing your password revokes any API tokens."

    def password_changed(self, password: str, user: Member) -> None:
        user.tokens.all().delete()
