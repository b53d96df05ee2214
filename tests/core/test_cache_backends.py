import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from reviewsite.core.cache_backends import SharedCache


@pytest.fixture(autouse=True)
def _reset_failover(monkeypatch):
    monkeypatch.setattr(SharedCache, "_redis_retry_time", 0)


@pytest.fixture(params=["sqlite", "redis"])
def open_cache(request, tmp_path):
    """A function that returns a new client of one shared store."""
    redis_url = request.getfixturevalue("redis").url if request.param == "redis" else ""
    path = str(tmp_path / "cache")
    SharedCache(path, {}).clear()  # Create the file before threads race to do so.
    return lambda: SharedCache(path, {"REDIS_URL": redis_url})


def test_value_is_shared_until_it_expires_or_is_deleted(open_cache):
    writer = open_cache()
    reader = open_cache()
    writer.set("expiring", [1.5], 1)
    writer.set("permanent", True, None)
    assert reader.get("expiring") == [1.5]
    assert reader.add("expiring", 2) is False
    time.sleep(1.05)
    assert reader.get("expiring", "default") == "default"
    assert reader.add("expiring", 2) is True
    assert reader.delete("permanent") is True
    assert writer.delete("permanent") is False


def test_add_and_incr_are_atomic(open_cache):
    def add_and_increment(_):
        cache = open_cache()
        return cache.add("hits", 0), [cache.incr("hits") for _ in range(50)]

    with ThreadPoolExecutor(8) as executor:
        results = list(executor.map(add_and_increment, range(8)))
    assert sum(was_added for was_added, _ in results) == 1
    assert sorted(count for _, counts in results for count in counts) == list(range(1, 401))
    assert open_cache().get("hits") == 400


def test_incr_neither_extends_the_timeout_nor_creates_a_key(open_cache):
    cache = open_cache()
    cache.add("hits", 1, 1)
    time.sleep(0.3)
    assert cache.incr("hits", 2) == 3
    time.sleep(0.75)
    with pytest.raises(ValueError, match="not found"):
        cache.incr("hits")
    assert cache.get("hits") is None


def test_redis_stores_json_and_clear_spares_the_broker_keys(redis, tmp_path):
    cache = SharedCache(str(tmp_path / "cache"), {"REDIS_URL": redis.url})
    client = Redis.from_url(redis.url)
    client.rpush("reading", "message")
    cache.set("times", [1.5])
    assert client.get(":1:times") == b"[1.5]"
    cache.clear()
    assert client.keys() == [b"reading"]


def test_counters_fail_over_to_sqlite_when_redis_stops(redis, tmp_path):
    cache = SharedCache(str(tmp_path / "cache"), {"REDIS_URL": redis.url})
    assert not cache.is_redis_unreachable()
    redis.stop()
    assert cache.add("hits", 0)
    assert [cache.incr("hits") for _ in range(2)] == [1, 2]
    assert cache.is_redis_unreachable()
