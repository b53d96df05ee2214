"""Selecting the cold-start items: those that get no simulated review."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from reviewsite.demo.engine.records import CatalogueItem

_MIN_ITEMS_PER_COMMON_ATTRIBUTE = 3


def select_cold_items(items: Sequence[CatalogueItem], fraction: float, rng: Random) -> set[int]:
    """Return the ids of `fraction` of `items`, preferring those with common attributes.

    A cold item can be recommended only through the attributes that it shares with rated items.
    Each selection therefore reserves a sibling, which shares the cold item's rarest shared
    attribute, and which is itself selected only if no other item is left.
    """
    target_count = round(fraction * len(items))
    item_ids_by_attribute: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for item in items:
        for attribute in item.attributes:
            item_ids_by_attribute[attribute].append(item.id)

    def sample_priority(item: CatalogueItem) -> float:
        """Return the fraction of the item's attributes that are common, plus uniform noise."""
        common_count = sum(
            len(item_ids_by_attribute[attribute]) >= _MIN_ITEMS_PER_COMMON_ATTRIBUTE
            for attribute in item.attributes
        )
        return common_count / max(1, len(item.attributes)) + rng.random()

    candidates = sorted(items, key=sample_priority, reverse=True)
    cold_ids: set[int] = set()
    reserved_ids: set[int] = set()
    for item in candidates:
        if len(cold_ids) == target_count:
            break
        if item.id in reserved_ids:
            continue
        groups = [item_ids_by_attribute[attribute] for attribute in item.attributes]
        sibling_ids = (
            other_id
            for group in sorted(groups, key=len)
            for other_id in group
            if other_id != item.id and other_id not in cold_ids
        )
        if (sibling_id := next(sibling_ids, None)) is not None:
            cold_ids.add(item.id)
            reserved_ids.add(sibling_id)

    remaining_ids = [item.id for item in candidates if item.id not in cold_ids]
    remaining_ids.sort(key=lambda item_id: item_id in reserved_ids)
    return cold_ids.union(remaining_ids[: target_count - len(cold_ids)])
