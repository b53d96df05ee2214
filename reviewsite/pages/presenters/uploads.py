"""The rows of an upload's preview, in which a member decides what each entry matches."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from reviewsite.catalogue.models import Item
from reviewsite.transfer.formats.records import ImportedReview
from reviewsite.transfer.models import UploadEntry
from reviewsite.transfer.selectors import get_latest_review


class SelectOption(NamedTuple):
    value: str
    label: str
    is_selected: bool


class EntryRow(NamedTuple):
    entry: UploadEntry
    review: ImportedReview | None
    options: list[SelectOption]


def build_entry_rows(entries: Collection[UploadEntry]) -> list[EntryRow]:
    candidate_ids = [item_id for entry in entries for item_id in entry.candidate_ids]
    published_items = Item.objects.published().for_cards().in_bulk(candidate_ids)
    return [
        EntryRow(entry, get_latest_review(entry), _build_options(entry, published_items))
        for entry in entries
    ]


def _build_options(entry: UploadEntry, published_items: Mapping[int, Item]) -> list[SelectOption]:
    """An unpublished candidate is labelled with the entry's title, which keeps its own private."""
    options = []
    if entry.action == UploadEntry.Action.ASK:
        options.append(SelectOption("", "Which is it?", is_selected=True))
    for item_id in entry.candidate_ids:
        label = f"It is {published_items.get(item_id, entry)}"
        is_selected = entry.action == UploadEntry.Action.MATCH and entry.item_id == item_id
        options.append(SelectOption(str(item_id), label, is_selected))
    if not (entry.initial_action == UploadEntry.Action.MATCH and entry.has_external_id):
        is_selected = entry.action == UploadEntry.Action.NEW
        options.append(SelectOption("new", "Propose it as new", is_selected))
    options.append(SelectOption("skip", "Leave it out", entry.action == UploadEntry.Action.SKIP))
    return options
