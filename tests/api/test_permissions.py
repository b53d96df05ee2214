"""The permission classes of every operation."""

from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Permission
from rest_framework.permissions import AllowAny, IsAuthenticated

from reviewsite.api.permissions import IsStaffWithModelPermission
from reviewsite.api.views.base import BaseAPIView
from tests.api.client import OPERATIONS, ApiClient
from tests.factories import create_item, create_member, create_review

PUBLIC_OPERATIONS = {
    "get catalogues/",
    "get categories/",
    "get attribute-types/",
    "get attributes/",
    "get items/",
    "get items/facets/",
    "get items/{id}/",
    "get items/{id}/opinions/",
    "get items/{id}/opinions/sentences/",
    "get items/{id}/similar/",
    "get reviews/",
    "get reviews/{id}/",
    "get recommendations/",
    "get members/",
    "get members/{id}/",
    "get session/",
    "post session/",
    "post analyse/",
}
PERMISSIONS_BY_STAFF_OPERATION = {
    "post categories/": "add_category",
    "patch categories/{id}/": "change_category",
    "delete categories/{id}/": "delete_category",
    "post attribute-types/": "add_attributetype",
    "patch attribute-types/{id}/": "change_attributetype",
    "patch attributes/{id}/": "change_attribute",
    "post items/": "add_item",
    "patch items/{id}/": "change_item",
}
UNKNOWN_ID = 999_999


def get_permission_classes(view_class, method):
    view = view_class(request=SimpleNamespace(method=method.upper()))
    return {type(permission) for permission in view.get_permissions()}


def create_api_client(codenames, *, is_staff):
    member = create_member(is_staff=is_staff)
    member.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return ApiClient(member)


def test_view_requires_authentication_by_default():
    assert get_permission_classes(BaseAPIView, "get") == {IsAuthenticated}


def test_exactly_the_public_operations_declare_allow_any():
    names = {f"{operation.method} {operation.route}" for operation in OPERATIONS}
    assert names >= PUBLIC_OPERATIONS | PERMISSIONS_BY_STAFF_OPERATION.keys()
    for operation in OPERATIONS:
        name = f"{operation.method} {operation.route}"
        permission_classes = get_permission_classes(operation.view_class, operation.method)
        if name in PUBLIC_OPERATIONS:
            assert permission_classes == {AllowAny}, name
        elif name in PERMISSIONS_BY_STAFF_OPERATION:
            assert permission_classes == {IsStaffWithModelPermission}, name
        else:
            assert IsAuthenticated in permission_classes, name


def test_anonymous_request_gets_401_unless_the_operation_is_public(anonymous_api):
    for method, route, _ in OPERATIONS:
        response = anonymous_api.send_request(method, route.format(id=UNKNOWN_ID))
        is_public = f"{method} {route}" in PUBLIC_OPERATIONS
        assert (response.status_code != 401) == is_public, (method, route)


@pytest.mark.parametrize(("name", "codename"), PERMISSIONS_BY_STAFF_OPERATION.items())
def test_staff_operation_requires_is_staff_and_its_model_permission(db, name, codename):
    method, path = name.format(id=UNKNOWN_ID).split()
    other_codenames = set(PERMISSIONS_BY_STAFF_OPERATION.values()) - {codename}
    assert create_api_client([codename], is_staff=False).get_error_status(method, path) == 403
    assert create_api_client(other_codenames, is_staff=True).get_error_status(method, path) == 403
    assert create_api_client([codename], is_staff=True).get_error_status(method, path) in (400, 404)


def test_only_the_author_edits_a_review_and_staff_also_see_its_revisions(
    movie_catalogue, member_api
):
    review = create_review(create_item(movie_catalogue, "Fargo"), 4, "Fine.")
    path = f"reviews/{review.id}/"
    moderator_api = create_api_client(["view_review"], is_staff=True)
    for api in (member_api, moderator_api):
        assert api.get_error_status("patch", path, stars=1) == 403
        assert api.get_error_status("delete", path) == 403
    assert member_api.get_error_status("get", f"{path}revisions/") == 403
    assert moderator_api.get_results(f"{path}revisions/") == []


def test_unsupported_method_gets_405_before_the_permission_check(anonymous_api):
    assert anonymous_api.get_error_status("post", "me/to-see/") == 405
    assert anonymous_api.get_error_status("options", "me/to-see/") == 405
