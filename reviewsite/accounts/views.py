"""The account views that django-allauth does not provide."""

from django.contrib.auth import login
from django.contrib.auth.views import PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from reviewsite.accounts.bootstrap import has_staff_account, is_first_staff_token_valid
from reviewsite.accounts.forms import FirstStaffForm
from reviewsite.accounts.models import Member
from reviewsite.accounts.password_reset import ResetTokenGenerator


def create_first_staff(request: HttpRequest, token: str) -> HttpResponse:
    """Create and log in the site's first superuser, given a link from `build_first_staff_path`."""
    if not is_first_staff_token_valid(token):
        raise Http404
    form = FirstStaffForm(request.POST or None, instance=Member(is_staff=True, is_superuser=True))
    with transaction.atomic():
        if has_staff_account():
            raise Http404
        if form.is_valid():
            login(request, form.save())
            return redirect("home")
    return render(request, "account/first_staff.html", {"form": form})


class ResetPasswordView(SuccessMessageMixin, PasswordResetConfirmView):  # type: ignore[type-arg]
    """Sets a new password, given a link from `build_reset_path`."""

    token_generator = ResetTokenGenerator()
    template_name = "account/reset_by_link.html"
    success_url = reverse_lazy("account_login")
    success_message = "Your password is changed. Sign in with it."
