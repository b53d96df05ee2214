"""Fixtures shared by the whole test suite."""

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from reviewsite.catalogue.models import Catalogue
from reviewsite.catalogue.search import spelling
from reviewsite.numeric.lru import clear_local_caches
from tests.factories import create_member
from tests.servers import PostgresServer, RedisServer

settings.register_profile(
    "deterministic",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("deterministic")


@pytest.fixture(autouse=True)
def _clear_caches():
    """Cache keys contain row ids, which the next test reuses for other rows."""
    cache.clear()
    clear_local_caches()
    spelling.load_vocabulary.cache_clear()


@pytest.fixture
def movie_catalogue(db):
    return Catalogue.objects.get(slug="movies")


@pytest.fixture
def attraction_catalogue(db):
    return Catalogue.objects.get(slug="attractions")


@pytest.fixture
def member(db, client):
    """A member who is logged in to `client`."""
    member = create_member("reader")
    client.force_login(member)
    return member


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def redis():
    with RedisServer() as server:
        yield server
