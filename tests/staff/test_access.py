"""Sweeps over every admin URL, for permissions, escaping and query counts."""

import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, reverse

from recommender.services.training import train_catalogue
from reviewsite.catalogue.models import AttributeType, Category
from reviewsite.reviews.services.feedback import report_review
from reviewsite.transfer.models import Upload
from sentiment.models import Feature
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review
from tests.pages.parsing import HOSTILE_TEXT
from tests.staff.client import run_admin_action

# Regular expressions over URL names.
ANY_STAFF = "index|app_list|login|logout|password_change|password_change_done|jsi18n"
READ_VIEWS = "(changelist|change|history)"
ALLOWED_URL_NAMES = {
    "curator": f"{ANY_STAFF}|catalogue_(item|attributetype)_.*|sentiment_feature_.*"
    f"|catalogue_catalogue_({READ_VIEWS}|add)|catalogue_attribute_({READ_VIEWS}|delete)"
    "|categories|.*-category|autocomplete-.*|dictionary|features|rules|suggestions"
    "|models|choose-model|train|go-back|compare|start-comparison|comparison-csv|imports?",
    "moderator": f"{ANY_STAFF}|(reviews_review|reviews_report|accounts_member)_{READ_VIEWS}",
}
FORBIDDEN_TO_ALL = (
    "(catalogue_attribute|reviews_review|reviews_report|admin_logentry)_add|admin_logentry_delete"
    "|autocomplete"
)


def create_rows_with_text(catalogue, text):
    """Create an item, a review, a report and a feature rule with `text` in every text field."""
    item = create_item(catalogue, text, [text], director=[text])
    review = create_review(item, 4, f"The music is great. {text}", create_member(text), title=text)
    report_review(create_member(), review, "spam", text)
    Feature.objects.create(catalogue=catalogue, name=text[:60], keys=[text])
    return item


def iter_named_patterns(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from iter_named_patterns(pattern.url_patterns)
        elif pattern.name:
            yield pattern


@pytest.fixture
def admin_urls(movie_catalogue, admin_client):
    """Every named admin URL by its name, with the ids of existing rows. Logout comes last."""
    item = create_rows_with_text(movie_catalogue, HOSTILE_TEXT)
    run_admin_action(admin_client, "hide", create_review(item, 1))
    upload = Upload.objects.create(
        member=create_member(), catalogue=movie_catalogue, name=HOSTILE_TEXT
    )
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    instances = {
        model._meta.model_name: model.objects.order_by("id").last()
        for model in admin.site._registry
    }
    instances |= {"item": item, "catalogue": movie_catalogue}
    arguments = {
        "app_label": "catalogue",
        "catalogue_id": movie_catalogue.id,
        "category_id": Category.objects.get().id,
        "content_type_id": LogEntry.objects.get().content_type_id,
        "id": instances["member"].id,
        "type_id": AttributeType.objects.get(slug="director").id,
        "upload_id": upload.id,
    }

    urls = {}
    for pattern in iter_named_patterns(admin.site.get_urls()):
        # A model admin's URL names have the form <app label>_<model name>_<view>.
        model_name = pattern.name.partition("_")[2].partition("_")[0]
        arguments["object_id"] = instances.get(model_name, item).id
        kwargs = {
            name: "predict" if pattern.name == "choose-model" else arguments[name]
            for name in pattern.pattern.regex.groupindex
        }
        urls[pattern.name] = reverse(f"admin:{pattern.name}", kwargs=kwargs)
    del urls["view_on_site"]  # it only redirects to a public page
    urls["logout"] = urls.pop("logout")
    return urls


def can_open(client, url):
    response = client.get(url, follow=True)
    assert response.status_code in (200, 403, 405), url
    return response.status_code != 403 and response.request["PATH_INFO"] != "/accounts/login/"


def test_each_role_can_open_exactly_the_urls_that_it_needs(
    admin_urls, curator, moderator, admin_client, client, member
):
    assert len(admin_urls) > 70
    expected_names = {
        role: {name for name in admin_urls if re.fullmatch(regex, name)}
        for role, regex in ALLOWED_URL_NAMES.items()
    }
    expected_names["owner"] = {
        name for name in admin_urls if not re.fullmatch(FORBIDDEN_TO_ALL, name)
    }
    clients = {
        "curator": curator,
        "moderator": moderator,
        "owner": admin_client,
        "member": client,
        "visitor": Client(),
    }
    for role, role_client in clients.items():
        opened_names = {name for name, url in admin_urls.items() if can_open(role_client, url)}
        assert opened_names == expected_names.get(role, set()), role


def test_post_is_forbidden_wherever_get_is(admin_urls, curator, moderator, client, member):
    for role, role_client in {"curator": curator, "moderator": moderator, "member": client}.items():
        for name, url in admin_urls.items():
            if not re.fullmatch(ALLOWED_URL_NAMES.get(role, "logout"), name):
                response = role_client.post(url, {"answered": "", "post": "yes"}, follow=True)
                assert response.status_code in (403, 405), (role, name)


def test_moderator_cannot_edit_a_member(moderator):
    url = f"/admin/accounts/member/{create_member().id}/change/"
    data = {"username": "x", "is_superuser": "on", "groups": Group.objects.first().id}
    assert moderator.post(url, data).status_code == 403


def test_group_membership_grants_and_revokes_admin_access(admin_client, client, member):
    url = f"/admin/accounts/member/{member.id}/change/"
    admin_client.post(url, {"username": member.username, "groups": Group.objects.first().id})
    assert client.get("/admin/").status_code == 200
    admin_client.post(url, {"username": member.username})
    assert client.get("/admin/", follow=True).status_code == 403


def test_other_packages_register_no_model_admins():
    app_labels = {model._meta.app_label for model in admin.site._registry}
    assert app_labels == {"accounts", "admin", "auth", "catalogue", "reviews", "sentiment"}


def test_user_text_is_escaped_on_every_page(admin_urls, admin_client):
    for name, url in admin_urls.items():
        has_search = "/inside/" in url or name.endswith("_changelist")
        for query in [{}, {"q": HOSTILE_TEXT}, {"q": "\0"}] if has_search else [{}]:
            response = admin_client.get(url, query)
            assert "<xss" not in response.text or "json" in response["Content-Type"], url
    for name in ("categories", "reviews_report_changelist"):
        assert "&lt;xss" in admin_client.get(admin_urls[name]).text


def test_query_counts_of_lists_do_not_grow_with_their_rows(
    admin_urls, movie_catalogue, admin_client
):
    def count_queries():
        query_counts = {}
        for name, url in admin_urls.items():
            if re.fullmatch(".*_changelist|categories|index|features|catalogue_item_delete", name):
                with CaptureQueriesContext(connection) as queries:
                    admin_client.get(url)
                query_counts[name] = len(queries)
        return query_counts

    count_queries()  # warm the caches
    initial_counts = count_queries()
    for index in range(9):
        item = create_rows_with_text(movie_catalogue, f"More {index}")
        run_admin_action(admin_client, "unpublish", item)
    assert count_queries() == initial_counts
