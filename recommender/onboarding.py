"""Choosing popular, diverse items for a new member to rate."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Category, Item

_CANDIDATE_LIMIT = 150
_CATEGORY_REPEAT_DISCOUNT = 4
"""An item's popularity is divided by this for each selected item that shares a category with it."""


def get_onboarding_items(member: Member, catalogue: Catalogue, count: int = 12) -> list[Item]:
    """Return up to `count` items that `member` has not reviewed, those in their interests first."""
    interests = member.interests.filter(category__catalogue=catalogue).select_related("category")
    categories: list[Category] = [interest.category for interest in interests]
    items = catalogue.items.exclude(reviews__member=member).published().for_cards().most_reviewed()
    preferred_items = list(items.in_categories(categories)[:_CANDIDATE_LIMIT]) if categories else []
    other_items = list(items[:_CANDIDATE_LIMIT]) if len(preferred_items) < count else []
    candidates = list(dict.fromkeys(preferred_items + other_items))
    return _select_diverse_items(candidates, set(preferred_items), count)


def _select_diverse_items(
    candidates: Sequence[Item], preferred_items: Collection[Item], count: int
) -> list[Item]:
    """Greedily take the most reviewed candidate, discounting categories that are covered."""
    category_ids_by_item = defaultdict(list)
    memberships = Item.categories.through.objects.filter(item__in=candidates)
    for item_id, category_id in memberships.values_list("item_id", "category_id"):
        category_ids_by_item[item_id].append(category_id)
    category_counts = Counter[int]()

    def compute_priority(item: Item) -> tuple[bool, float]:
        repeat_count = max((category_counts[pk] for pk in category_ids_by_item[item.id]), default=0)
        popularity = (item.review_count + 1) / _CATEGORY_REPEAT_DISCOUNT**repeat_count
        return item in preferred_items, popularity

    remaining_items = list(candidates)
    selected_items: list[Item] = []
    while remaining_items and len(selected_items) < count:
        best_item = max(remaining_items, key=compute_priority)
        remaining_items.remove(best_item)
        selected_items.append(best_item)
        category_counts.update(category_ids_by_item[best_item.id])
    return selected_items
