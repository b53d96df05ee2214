"""The admin's menu, grouped by task instead of by app, and its work queues."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Item
from reviewsite.core.links import Link
from reviewsite.reviews.models import Report


class _MenuEntry(NamedTuple):
    label: str
    url_name: str
    """In the "admin" namespace."""
    permission: str


class _Queue(NamedTuple):
    label: str
    changelist: _MenuEntry
    query: dict[str, str]
    """The query parameters that filter `changelist` to `queryset`."""
    queryset: QuerySet[Any]


def _build_changelist_entry(label: str, app_label: str, model_name: str) -> _MenuEntry:
    return _MenuEntry(
        label, f"{app_label}_{model_name}_changelist", f"{app_label}.view_{model_name}"
    )


_ITEMS = _build_changelist_entry("Items", "catalogue", "item")
_REPORTS = _build_changelist_entry("Reports", "reviews", "report")
_MEMBERS = _build_changelist_entry("Members", "accounts", "member")
_MENU = {
    "Curate": [
        _ITEMS,
        _MenuEntry("Categories", "categories", "catalogue.view_category"),
        _build_changelist_entry("Attribute values", "catalogue", "attribute"),
        _build_changelist_entry("Attribute types", "catalogue", "attributetype"),
        _build_changelist_entry("Catalogues", "catalogue", "catalogue"),
        _build_changelist_entry("Feature rules", "sentiment", "feature"),
        _MenuEntry("Imports", "imports", "transfer.add_upload"),
    ],
    "Moderate": [_REPORTS, _build_changelist_entry("Reviews", "reviews", "review"), _MEMBERS],
    "Look inside": [
        _MenuEntry("Opinion dictionary", "dictionary", "sentiment.view_wordcount"),
        _MenuEntry("Features", "features", "sentiment.view_feature"),
        _MenuEntry("Rules", "rules", "snapshots.view_snapshot"),
        _MenuEntry("A member’s suggestions", "suggestions", "snapshots.view_snapshot"),
    ],
    "Run": [
        _MenuEntry("Models and workers", "models", "snapshots.view_snapshot"),
        _MenuEntry("Compare models", "compare", "snapshots.view_snapshot"),
        _build_changelist_entry("Log", "admin", "logentry"),
        _build_changelist_entry("Groups", "auth", "group"),
    ],
}
_QUEUES = [
    _Queue("Reports", _REPORTS, {}, Report.objects.filter(is_settled=False)),
    _Queue("Proposed items", _ITEMS, {"state": "proposed"}, Item.objects.filter(is_proposed=True)),
    _Queue(
        "Members to approve",
        _MEMBERS,
        {"state": "waiting"},
        Member.objects.filter(is_awaiting_approval=True),
    ),
]


def build_app_list(member: Member) -> list[dict[str, Any]]:
    """Return the menu entries that `member` may open, in the format of `AdminSite.get_app_list`."""
    sections = []
    for section_name, entries in _MENU.items():
        links = [
            {
                "name": entry.label,
                "object_name": entry.url_name,
                "admin_url": reverse(f"admin:{entry.url_name}"),
            }
            for entry in entries
            if member.has_perm(entry.permission)
        ]
        if links:
            sections.append(
                {
                    "name": section_name,
                    "app_label": section_name.split()[0].lower(),
                    "app_url": links[0]["admin_url"],
                    "models": links,
                }
            )
    return sections


def build_queue_links(member: Member) -> list[Link]:
    """Return a link, with a row count, to each work queue that `member` may view."""
    return [
        Link(
            queue.label,
            url=reverse(f"admin:{queue.changelist.url_name}", query=queue.query),
            count=queue.queryset.count(),
        )
        for queue in _QUEUES
        if member.has_perm(queue.changelist.permission)
    ]
