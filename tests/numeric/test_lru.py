from functools import partial

from reviewsite.numeric.lru import LocalCache, clear_local_caches


def list_cache_misses(cache, keys, should_cache=None):
    missed_keys = []

    def compute_value(key):
        missed_keys.append(key)
        return key * 2

    for key in keys:
        assert cache.get_or_compute(key, partial(compute_value, key), should_cache) == key * 2
    return "".join(missed_keys)


def test_least_recently_used_entry_is_evicted():
    assert list_cache_misses(LocalCache(2), "abacab") == "abcb"


def test_rejected_value_is_returned_but_not_stored():
    misses = list_cache_misses(LocalCache(2), "abab", should_cache=lambda value: value == "aa")
    assert misses == "abb"


def test_clear_local_caches_empties_every_instance():
    caches = [LocalCache(2), LocalCache(2)]
    for cache in caches:
        list_cache_misses(cache, "a")
    clear_local_caches()
    assert [list_cache_misses(cache, "a") for cache in caches] == ["a", "a"]
