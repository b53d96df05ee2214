"""Reads of catalogues, items, categories and attributes, and the rules for their visibility."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Substr

from reviewsite.accounts.models import Member
from reviewsite.catalogue.count_cache import get_cached_count
from reviewsite.catalogue.models import (
    ATTRIBUTE_TEXT_INDEX,
    Attribute,
    Catalogue,
    Category,
    Item,
    ItemAlias,
)
from reviewsite.catalogue.querysets import CatalogueQuerySet, ItemQuerySet, order_by_ids
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.core.db.compiled_queries import compiled_query

# Catalogues


@compiled_query
def list_catalogues() -> CatalogueQuerySet:
    return Catalogue.objects.all()


def get_catalogue_or_none(slug: str) -> Catalogue | None:
    return next((catalogue for catalogue in list_catalogues() if catalogue.slug == slug), None)


# Items


def get_visible_items(viewer: Member | None = None) -> ItemQuerySet:
    """Return the published items, or all items if `viewer` may view them in the admin."""
    items = Item.objects.select_related("catalogue")
    if viewer and viewer.is_staff and viewer.has_perm("catalogue.view_item"):
        return items
    return items.published()


def get_published_item(catalogue_slug: str, slug: str) -> Item | None:
    """Return the published item that has `slug`, or had it before a merge or a slug change.

    Matching aliases lets a form that was opened before a merge be submitted after it.
    """
    if items := _list_published_items_by_slug(catalogue_slug, slug):
        return items[0]
    aliased_items = get_visible_items().filter(catalogue__slug=catalogue_slug, aliases__slug=slug)
    return aliased_items.order_by("-aliases__id").first()


@compiled_query
def _list_published_items_by_slug(catalogue_slug: str, slug: str) -> ItemQuerySet:
    return get_visible_items().filter(catalogue__slug=catalogue_slug, slug=slug)


def list_items_for_cards(item_ids: Sequence[int]) -> list[Item]:
    """Fetch the items with `item_ids`, in that order, whether or not they are published."""
    return order_by_ids(_list_unordered_items_for_cards(item_ids), item_ids)


@compiled_query
def _list_unordered_items_for_cards(item_ids: Sequence[int]) -> ItemQuerySet:
    return Item.objects.for_cards().filter(id__in=item_ids)


def get_member_proposals(member: Member) -> ItemQuerySet:
    """Return the items that `member` proposed, in any state, newest first."""
    return member.proposals.order_by("-id")


def get_merged_item_ids(catalogue: Catalogue, source: str) -> dict[str, int]:
    """Map each id in `source` whose item was merged away to the id of the merge target.

    Local items have an empty `source`, and are keyed by slug.
    """
    aliases = ItemAlias.objects.filter(item__catalogue=catalogue, source=source)
    return dict(aliases.values_list("source_id" if source else "slug", "item"))


# Attributes


def get_public_attributes() -> QuerySet[Attribute]:
    """Return the attributes of published items. Any other could reveal an unpublished item."""
    return _get_public_attribute_rows().select_related("type").distinct()


def get_public_attribute(catalogue: Catalogue, attribute_id: int) -> Attribute | None:
    rows = _get_public_attribute_rows().filter(type__catalogue=catalogue, id=attribute_id)
    return next(iter(rows.select_related("type__catalogue")[:1]), None)


def _get_public_attribute_rows() -> QuerySet[Attribute]:
    """Return each attribute once for every published item that has it."""
    return Attribute.objects.filter(item_attributes__item__is_published=True)


def filter_attributes_by_prefix(attributes: QuerySet[Attribute], query: str) -> QuerySet[Attribute]:
    """Filter to the `attributes` that contain every word of `query`, the last as a prefix."""
    if words := make_search_key(query).split():
        return attributes.filter(
            id__in=ATTRIBUTE_TEXT_INDEX.match_words(words, last_is_prefix=True)
        )
    return attributes


# Categories


@dataclass(frozen=True)
class CategoryNode:
    category: Category
    parent_id: int | None
    item_count: int
    """The number of distinct items in the category and its descendants."""

    @property
    def id(self) -> int:
        return int(self.category.id)

    @property
    def name(self) -> str:
        return str(self.category.name)

    @property
    def depth(self) -> int:
        return int(self.category.depth)


@compiled_query
def list_item_categories(item_id: int) -> QuerySet[Category]:
    categories: QuerySet[Category] = Category.objects.filter(items=item_id)
    return categories.select_related("catalogue")


def get_parent_category(category: Category) -> Category | None:
    # `update` bypasses the parent that treebeard caches on the instance, which a move outdates.
    parent: Category | None = Category.objects.get_parent(category, update=True)
    return parent


def get_category_tree(catalogue: Catalogue, *, published_only: bool) -> list[CategoryNode]:
    """Return the categories of `catalogue` in depth-first order, with siblings sorted by name.

    With `published_only`, the counts exclude unpublished items and may come from the count cache.
    """
    if published_only:
        counts = get_cached_count(
            catalogue,
            "category_tree",
            lambda: count_items_by_category(catalogue, published_only=True),
            lambda counts: sum(counts.values()),
        )
    else:
        counts = count_items_by_category(catalogue)
    return [
        CategoryNode(
            category=category,
            parent_id=ancestors[-1].id if ancestors else None,
            item_count=counts.get(category.path, 0),
        )
        for *ancestors, category in Category.get_sorted_lineages(catalogue)
    ]


def get_category_node(category: Category) -> CategoryNode:
    """Reload `category` and count its published items, bypassing the count cache."""
    category.refresh_from_db()
    parent = get_parent_category(category)
    return CategoryNode(
        category=category,
        parent_id=parent.id if parent else None,
        item_count=Item.objects.published().in_categories([category]).count(),
    )


def count_items_by_category(catalogue: Catalogue, published_only: bool = False) -> dict[str, int]:
    """Map each category's path to the number of distinct items in its subtree, omitting zeros."""
    links = Item.categories.through.objects.filter(category__catalogue=catalogue)
    if published_only:
        links = links.filter(item__is_published=True)
    counts: dict[str, int] = {}
    for depth in range(1, get_max_depth(catalogue.categories.all()) + 1):
        ancestor_path = Substr("category__path", 1, depth * Category.steplen)
        rows = links.filter(category__depth__gte=depth).values_list(ancestor_path)
        counts.update(rows.annotate(item_count=Count("item", distinct=True)))
    return counts


def get_max_depth(categories: QuerySet[Category]) -> int:
    """Return the depth of the deepest of `categories`: 1 for roots, and 0 if there are none."""
    return int(categories.aggregate(max_depth=Max("depth", default=0))["max_depth"])
