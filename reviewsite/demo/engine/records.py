"""The simulator's input and output records."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CatalogueItem:
    id: int
    title: str
    categories: tuple[str, ...]
    """Category names, including those of ancestors."""
    attributes: tuple[tuple[str, str], ...]
    """(attribute type slug, value) pairs."""


@dataclass(frozen=True, slots=True)
class SimulatedReview:
    """A review with `stars`, `text` or both."""

    member_index: int
    """From 0 to `member_count` - 1."""
    item_id: int
    stars: float | None
    title: str
    text: str
    days_ago: float
