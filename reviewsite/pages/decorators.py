"""View decorators."""

from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from reviewsite.core.exceptions import InputError
from reviewsite.core.http import ViewFunction, get_referrer_path
from reviewsite.pages.http import HtmxRequest


def require_member_post(view: ViewFunction) -> ViewFunction:
    """Restrict `view` to POST requests by members, and turn its `InputError` into a 403.

    A visitor is redirected to the sign-in page, with or without htmx. Unlike `login_required`,
    this sets `next` to the referring page, since the view's own URL does not accept GET.
    """

    @require_POST
    @wraps(view)
    def wrapper(request: HtmxRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            response = redirect_to_login(get_referrer_path(request))
            return HttpResponseClientRedirect(response.url) if request.htmx else response
        try:
            return view(request, **kwargs)
        except InputError as error:
            raise PermissionDenied(str(error)) from None

    return wrapper
