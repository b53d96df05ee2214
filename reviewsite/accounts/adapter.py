"""The django-allauth account adapter."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reviewsite.accounts.models import Member

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Applies the `SIGNUP` setting, and tolerates duplicate submissions and mail failures."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP != "closed"

    def new_user(self, request: HttpRequest) -> Member:
        requires_approval = settings.SIGNUP == "approval"
        return Member(is_awaiting_approval=requires_approval, is_active=not requires_approval)

    def save_user(self, request: HttpRequest, user: Member, form: Any, commit: bool = True) -> Any:
        """Redirect to the login page if the username was taken after the form was validated.

        Password hashing is slow enough for a double click to cause this race.
        """
        try:
            return super().save_user(request, user, form, commit)
        except IntegrityError:
            messages.info(request, "That name has just been taken. If it was by you, sign in.")
            raise ImmediateHttpResponse(redirect("account_login")) from None

    def respond_user_inactive(self, request: HttpRequest, user: Member) -> HttpResponse:
        """Show why `user` is inactive. allauth calls this only after checking the password."""
        context = {"is_awaiting_approval": user.is_awaiting_approval}
        return render(request, "account/account_inactive.html", context)

    def format_email_subject(self, subject: str) -> str:
        return f"[{settings.SITE_NAME}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Report an SMTP failure without raising: in a sign-up, the account already exists."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send email %s: %s", template_prefix, error)
            messages.error(self.request, "Our mail could not be sent. Please try again later.")
