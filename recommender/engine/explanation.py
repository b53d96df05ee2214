"""The structured explanation of one recommendation. The Django app renders it as a sentence."""

from enum import Enum, auto
from typing import NamedTuple


class ExplanationType(Enum):
    """Each member's docstring names the fields of `Explanation` that it uses."""

    LIKED_ITEM = auto()
    """Members who like `item_id` like this item. `confidence` is set if it is high enough."""
    COLD_START = auto()
    """Members who like `item_id` like items whose features resemble this new item's."""
    MILDLY_LIKED_ITEM = auto()
    """The member rated `item_id` at mid-scale or above, but below the like threshold."""
    ATTRIBUTE_RULE = auto()
    """Members who like `item_id` like the attributes `label_ids`, which this item has."""
    CATEGORY_RULE = auto()
    """Members who like `item_id` like the categories `label_ids`, which this item has."""
    LIKED_CATEGORY = auto()
    """The member likes the category in `label_ids`, which has a rule to this item's category."""
    SHARED_ATTRIBUTE = auto()
    """`item_id` and `other_item_count` more liked items also have the attribute in `label_ids`."""
    SHARED_CATEGORY = auto()
    """`item_id` and `other_item_count` more liked items also have the category in `label_ids`."""
    LIKED_ATTRIBUTE = auto()
    """The member likes items that have the attribute in `label_ids`."""
    ALSO_LIKED = auto()
    """Of the members who like the item on the page, the fraction `confidence` like this item."""
    SHARED_PRAISE = auto()
    """This item and the item on the page are both praised for `feature_names`."""
    MEMBER_PRAISE = auto()
    """This item is praised for `feature_names`, which the member often praises."""
    RATED_ITEM = auto()
    """The member's rating of `item_id`, which need not be a like, fires a rule."""
    POPULAR = auto()
    TRENDING = auto()
    NEW_ITEM = auto()
    RANDOM = auto()


class Explanation(NamedTuple):
    """The largest contribution to an item's score. It holds ids, not indices."""

    type: ExplanationType
    item_id: int | None = None
    """The cited item: one that the member has rated."""
    label_ids: tuple[int, ...] = ()
    confidence: float = 0.0
    other_item_count: int = 0
    feature_names: tuple[str, ...] = ()

    @property
    def is_personal(self) -> bool:
        """Whether it depends on the member's own ratings or reviews."""
        return (
            self.item_id is not None
            or bool(self.label_ids)
            or self.type is ExplanationType.MEMBER_PRAISE
        )
