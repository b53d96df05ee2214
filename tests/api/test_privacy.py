"""Sweeps every operation: what others can read and change, and how query counts scale."""

import re

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from recommender.services.feedback import set_dismissed, set_interests
from recommender.services.training import train_catalogue
from reviewsite.accounts.models import Member, Token
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Attribute, Category, Item
from reviewsite.catalogue.services.proposals import create_proposal
from reviewsite.reviews.models import Review, Revision
from reviewsite.reviews.services.feedback import report_review, set_helpful_vote
from reviewsite.reviews.services.reviews import set_reviews_hidden
from reviewsite.reviews.services.watchlist import set_watchlisted
from sentiment.services import analyse_pending_reviews
from tests.api.client import OPERATIONS, ApiClient
from tests.factories import create_item, create_member, create_review

STAFF_OPERATION_PATTERN = re.compile(r"(post|patch|delete) (items|categories|attribute)")
PUBLIC_POST_ROUTES = {"analyse/", "session/"}
MODELS_BY_ROUTE_PREFIX = {
    "items": Item,
    "me/to-see": Item,
    "me/not-interested": Item,
    "reviews": Review,
    "me/tokens": Token,
    "members": Member,
    "categories": Category,
}


@pytest.fixture
def owner(movie_catalogue):
    """A member whose every private value contains "secret"."""
    owner = create_member(email="secret@example.org")
    item = create_item(movie_catalogue, "Fargo", ["Crime"], director=["Joel Coen"])
    create_review(item, 5, "Secret first words.", owner)
    create_review(item, 5, "The music is great.", owner)
    create_review(create_item(movie_catalogue, "Heat"), 1, "The secret is dull.", owner)
    set_reviews_hidden(owner.reviews.filter(stars=1), True)
    other_review = create_review(item, 3, "Fine.")
    set_helpful_vote(owner, other_review, True)
    report_review(owner, other_review, "other", "A secret note")
    set_watchlisted(owner, item, True)
    set_dismissed(owner, item, True)
    set_interests(owner, Category.objects.all())
    draft = ItemDraft("", {"title": "Secret"}, attributes={"director": ["Secret"]})
    create_proposal(owner, movie_catalogue, draft)
    owner.tokens.create(name="secret token", digest="secret")
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    return owner


def build_requests(route, owner):
    """Return (path, data) for each row that `route` can name. `data` suits any operation."""
    if route == "reviews/":
        return [
            (route, {"member": owner.id, "stars": 2, "item": Item.objects.first().id}),
            (route, {}),
            (route, {"member": owner.id}),
            (route, {"q": "secret"}),
        ]
    data = {
        "catalogue": "movies",
        "items": list(Item.objects.values_list("id", flat=True)),
        "type": Attribute.objects.first().type_id,
        "feature": "music",
        "polarity": "positive",
        "title": "Changed",
        "text": "Changed",
        "name": "Changed",
        "value": "Changed",
        "stars": 2,
        "reason": "spam",
        "password": "x",
        "username": owner.username,
        "categories": [],
    }
    if "{id}" not in route:
        return [(route, data)]
    route_prefix, _ = route.split("/{id}")
    model = MODELS_BY_ROUTE_PREFIX.get(route_prefix, Attribute)
    return [(route.format(id=pk), data) for pk in model.objects.values_list("id", flat=True)]


def snapshot_owned_rows(owner):
    """Return every row of `owner`, ignoring `helpful_count`, which others' votes may change."""
    querysets = [
        model.objects.filter(member=owner)
        for model in apps.get_models()
        if any(field.name == "member" for field in model._meta.fields)
    ]
    querysets += [
        Member.objects.filter(id=owner.id),
        owner.proposals.all(),
        Revision.objects.filter(review__member=owner),
    ]
    return [[row | {"helpful_count": 0} for row in queryset.values()] for queryset in querysets]


@pytest.mark.parametrize("is_authenticated", [True, False])
def test_no_operation_exposes_or_changes_another_members_data(owner, is_authenticated):
    expected_rows = snapshot_owned_rows(owner)
    api = ApiClient(create_member() if is_authenticated else None)
    assert len(OPERATIONS) > 45
    for method, route, _ in OPERATIONS:
        is_public = route in PUBLIC_POST_ROUTES or (method == "get" and "me/" not in route)
        for path, data in build_requests(route, owner):
            if route == "me/tokens/{id}/":  # The caller must not revoke their own token.
                path = route.format(id=owner.tokens.get().id)
            response = api.send_request(method, path, **data)
            assert "secret" not in response.text.lower(), (method, path)
            assert response.status_code < 500
            if not (is_authenticated or is_public):
                assert response.status_code == 401, (method, path)
            elif STAFF_OPERATION_PATTERN.match(f"{method} {route}"):
                assert response.status_code == 403, (method, path)
    assert snapshot_owned_rows(owner) == expected_rows


def test_private_lists_hold_only_the_callers_rows(owner):
    owner_api = ApiClient(owner)
    other_api = ApiClient(create_member())
    for path in ("me/to-see/", "me/not-interested/", "me/proposals/"):
        assert len(owner_api.get_results(path)) == 1
        assert other_api.get_results(path) == []
    assert other_api.get("me/interests/") == {"categories": []}
    assert not any(other_api.get("me/taste/", catalogue="movies").values())
    assert not any(review["is_voted"] for review in other_api.get_results("reviews/"))
    [prediction] = other_api.get_results("predictions/", items=Item.objects.first().id)
    assert not prediction["is_to_see"]
    assert owner_api.get("reviews/")["count"] == 3
    assert other_api.get("reviews/")["count"] == 2
    assert "secret" in str(owner_api.get_results("reviews/", member=owner.id))


def test_query_counts_do_not_grow_with_the_data(owner, movie_catalogue):
    api = ApiClient(owner)
    fargo = Item.objects.first()
    requests = [
        build_requests(route, owner)[0] for method, route, _ in OPERATIONS if method == "get"
    ]
    requests += [
        ("reviews/", {}),
        ("reviews/", {"item": fargo.id, "sort": "you"}),
        ("items/", {"q": "film"}),
    ]

    def create_rows(index):
        reviewed_item, listed_item = (
            create_item(
                movie_catalogue, f"Film {index} {suffix}", [f"Kind {index}"], director=[str(index)]
            )
            for suffix in "ab"
        )
        create_review(fargo, 5, "The music is great.")
        create_review(fargo, 5, f"The music is great, {index}.", owner)
        create_review(reviewed_item, 2, "The plot is dull.", owner)
        set_watchlisted(owner, listed_item, True)
        set_dismissed(owner, listed_item, True)
        create_proposal(owner, movie_catalogue, ItemDraft("", {"title": str(index)}))
        owner.tokens.create(name="more", digest=index)

    def count_queries():
        analyse_pending_reviews()
        query_counts = []
        for path, data in requests:
            api.send_request("get", path, **data)  # Warms the caches.
            with CaptureQueriesContext(connection) as queries:
                api.send_request("get", path, **data)
            query_counts.append((path, len(queries)))
        return query_counts

    create_rows(0)
    expected_counts = count_queries()
    for index in range(1, 10):
        create_rows(index)
    assert count_queries() == expected_counts
