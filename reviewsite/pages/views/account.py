"""A member's settings: API tokens, the theme, and account deletion."""

from datetime import timedelta

from allauth.account.forms import ReauthenticateForm
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from reviewsite.accounts.api_tokens import issue_token
from reviewsite.accounts.auth import get_member
from reviewsite.core.exceptions import capture_form_errors
from reviewsite.core.http import get_referrer_path
from reviewsite.pages.context_processors import THEME_COOKIE_NAME, THEMES
from reviewsite.pages.forms import TokenForm
from reviewsite.pages.http import parse_integers
from reviewsite.reviews.services.account_deletion import delete_member

_THEME_COOKIE_AGE = timedelta(days=365)


@login_required
def show_settings(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/settings.html", {"is_email_enabled": bool(settings.EMAIL_URL)})


@login_required
@never_cache
def manage_tokens(request: HttpRequest) -> HttpResponse:
    """List, issue and revoke API tokens. A secret is only in the response that issues it."""
    member = get_member(request)
    if "revoke" in request.POST:
        member.tokens.filter(id__in=parse_integers([request.POST.get("revoke", "")])).delete()
        return redirect("tokens")
    form = TokenForm(request.POST or None)
    secret = ""
    if form.is_valid():
        with capture_form_errors(form):
            _, secret = issue_token(member, form.cleaned_data["name"])
            form = TokenForm()
    return render(request, "pages/api_tokens.html", {"form": form, "secret": secret})


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    """Store the theme in a cookie. Any unknown value restores the device's own."""
    response = redirect(get_referrer_path(request))
    theme = request.POST.get("theme", "")
    if theme in THEMES:
        response.set_cookie(
            THEME_COOKIE_NAME,
            theme,
            max_age=_THEME_COOKIE_AGE,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
    else:
        response.delete_cookie(THEME_COOKIE_NAME, samesite="Lax")
    return response


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    member = get_member(request)
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=member)
    if form.is_valid():
        with capture_form_errors(form):
            delete_member(member)
            logout(request)
            messages.success(request, "Your account is deleted, with all that you rated and wrote.")
            return redirect("home")
    context = {"form": form, "review_count": member.reviews.count()}
    return render(request, "pages/account_confirm_delete.html", context)
