import pytest
from django.contrib.auth.models import Group

from recommender.services.training import train_catalogue
from tests.api.client import ApiClient
from tests.factories import create_member, create_two_genre_ratings


@pytest.fixture
def anonymous_api(db):
    return ApiClient()


@pytest.fixture
def member_api(db):
    return ApiClient(create_member("caller"))


@pytest.fixture
def curator_api(db):
    curator = create_member(is_staff=True)
    curator.groups.add(Group.objects.get(name="Curator"))
    return ApiClient(curator)


@pytest.fixture
def items_by_title(movie_catalogue):
    """The items of `create_two_genre_ratings`, with trained models."""
    items_by_title = create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    return items_by_title
