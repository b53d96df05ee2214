"""Item data from an import or a proposal, before it is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

type CategoryPath = tuple[str, ...]
"""Category names from the root down, such as `("Parks", "Gardens")`."""


@dataclass(frozen=True)
class ItemDraft:
    """What a source supplies for one item. Saving it leaves the omitted fields unchanged."""

    source_id: str
    fields: Mapping[str, Any]
    """Values by the name of their `Item` field."""
    categories: Sequence[CategoryPath] = ()
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Values by the name of their attribute type."""
    slug: str = ""
    """Used only when the item is created."""
    is_published: bool = True
    """Used only when the item is created."""

    def to_json(self) -> dict[str, Any]:
        """Encode the draft. Uploads and backups store these keys, so they must not change."""
        return {
            "source_id": self.source_id,
            "fields": dict(self.fields),
            "categories": [list(path) for path in self.categories],
            "attributes": {name: list(values) for name, values in self.attributes.items()},
            "slug": self.slug,
            "is_published": self.is_published,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            source_id=data["source_id"],
            fields=data["fields"],
            categories=[tuple(path) for path in data["categories"]],
            attributes=data["attributes"],
            slug=data["slug"],
            is_published=data["is_published"],
        )
