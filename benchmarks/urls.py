"""The site's URLs, plus two baseline views that only authenticate the member."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from reviewsite import urls

_TEMPLATE = engines["django"].from_string("<!doctype html><title>Hello</title><p>{{ name }}")


@login_required
def render_baseline_page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_TEMPLATE.render({"name": request.user}))


class BaselineAPIView(APIView):
    permission_classes = [IsAuthenticated]
    throttle_classes = []

    def get(self, request: Request) -> Response:
        return Response({"name": str(request.user)})


urlpatterns = [
    path("baseline/", render_baseline_page),
    path("api/baseline/", BaselineAPIView.as_view()),
    *urls.urlpatterns,
]
