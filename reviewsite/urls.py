"""The root URL configuration."""

from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView

from reviewsite.accounts.views import ResetPasswordView, create_first_staff

# Without EMAIL_URL, a notice shadows the allauth views that would send email.
_email_disabled_patterns = (
    []
    if settings.EMAIL_URL
    else [
        re_path(
            "^accounts/(?:email|password/reset)/",
            TemplateView.as_view(template_name="account/no_mail.html"),
        )
    ]
)

handler400 = "reviewsite.api.views.errors.handle_bad_request"
handler500 = "reviewsite.api.views.errors.handle_server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", RedirectView.as_view(pattern_name="account_login")),
    path("accounts/first/<token>/", create_first_staff, name="first-staff"),
    path("accounts/reset/<uidb64>/<token>/", ResetPasswordView.as_view(), name="reset-password"),
    *_email_disabled_patterns,
    path("accounts/", include("allauth.urls")),
    path("api/", include("reviewsite.api.urls")),
    path("demo/", TemplateView.as_view(template_name="demo.html"), name="demo"),
    path("", include("reviewsite.pages.urls")),
]
