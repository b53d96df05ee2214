"""Saving a catalogue's own settings."""

from collections.abc import Collection

from django.db import transaction

from reviewsite.catalogue.models import Catalogue
from reviewsite.catalogue.services.versions import mark_for_reanalysis


@transaction.atomic
def save_catalogue(catalogue: Catalogue, changed_fields: Collection[str]) -> None:
    """Create `catalogue`, or write its `changed_fields`. Background writes own the other fields."""
    catalogue.save(update_fields=changed_fields if catalogue.id else None)
    if "item_words" in changed_fields:
        mark_for_reanalysis(catalogue.items.all(), catalogue.id)
