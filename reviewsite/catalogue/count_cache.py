"""A per-process cache of counts that are slow to compute over many items.

An entry is keyed on `Catalogue.version`, so a change to the items or the taxonomy invalidates it
in every process. The caller has already loaded the catalogue, so a hit makes no query. A member's
rating does not increment that version; it shows when the entry expires.
"""

import time
from collections.abc import Callable, Hashable
from typing import Any, cast

from reviewsite.catalogue.models import Catalogue
from reviewsite.numeric.lru import LocalCache

MIN_CACHED_ITEM_COUNT = 200
"""A result that covers fewer items is cheap to compute, and is therefore always exact."""
TTL_SECONDS = 60
_MAX_ENTRIES = 128

_cache = LocalCache[Any](_MAX_ENTRIES)


def get_cached_count[T](
    catalogue: Catalogue,
    key: Hashable,
    compute: Callable[[], T],
    count_items: Callable[[T], int],
    *,
    min_item_count: int | None = None,
) -> T:
    """Return the result cached under `key` for `catalogue`, or else call `compute`.

    The result is cached if `count_items(result)` is at least `min_item_count`, which defaults to
    `MIN_CACHED_ITEM_COUNT`. All requests share it, so it must not depend on the member.
    """
    threshold = MIN_CACHED_ITEM_COUNT if min_item_count is None else min_item_count
    time_bucket = time.monotonic() // TTL_SECONDS
    result = _cache.get_or_compute(
        (catalogue.id, catalogue.version, time_bucket, key),
        compute,
        lambda result: count_items(result) >= threshold,
    )
    return cast(T, result)
