"""Typed access to `request.user`."""

from typing import cast

from django.http import HttpRequest

from reviewsite.accounts.models import Member


def get_member(request: HttpRequest) -> Member:
    """Return the authenticated member. The caller must already require authentication."""
    return cast(Member, request.user)


def get_member_or_none(request: HttpRequest) -> Member | None:
    """Return the authenticated member, or None for an anonymous request."""
    return request.user if request.user.is_authenticated else None
