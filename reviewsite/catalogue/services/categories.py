"""Editing a catalogue's category tree.

The tree has no cycles, no siblings with the same name (ignoring case), and at most
`MAX_TREE_DEPTH` levels. An edit that conflicts with one of these invariants raises `InputError`.
An invalid name raises `ValidationError`.
"""

from django.db import transaction
from django.db.models import QuerySet

from reviewsite.catalogue.models import MAX_CATEGORY_NAME_LENGTH, Catalogue, Category, Item
from reviewsite.catalogue.selectors import get_max_depth, get_parent_category
from reviewsite.catalogue.services.taxonomy import insert_category
from reviewsite.catalogue.services.versions import increment_item_versions
from reviewsite.catalogue.validators import ErrorCollector, clean_text
from reviewsite.core.db.relations import reassign_related
from reviewsite.core.exceptions import InputError

MAX_TREE_DEPTH = 10


@transaction.atomic
def create_category(catalogue: Catalogue, name: str, parent: Category | None) -> Category:
    """Add a category under `parent`, or as a root if `parent` is `None`."""
    name = _clean_name(name)
    _lock_and_refresh(parent)
    _check_position(Category(catalogue=catalogue, name=name), parent, subtree_height=1)
    return insert_category(catalogue, name, parent)


@transaction.atomic
def update_category(category: Category, parent: Category | None, name: str = "") -> None:
    """Move `category` and its subtree under `parent`, and rename it unless `name` is empty."""
    name = name and _clean_name(name)
    _lock_and_refresh(category, parent)
    category.name = name or category.name
    _check_target(category, parent)
    subtree = Category.objects.get_descendants(category, include_self=True)
    _check_position(category, parent, subtree_height=get_max_depth(subtree) - category.depth + 1)
    increment_item_versions(Item.objects.in_categories([category]), category.catalogue_id)
    category.save(update_fields=["name"])
    if get_parent_category(category) == parent:
        return
    if parent:
        Category.objects.move(category, parent, "last-child")
    else:
        Category.objects.move(category, Category.objects.get_root_nodes().last(), "last-sibling")


@transaction.atomic
def delete_category(category: Category, merge_target: Category | None) -> None:
    """Delete `category`, moving its items, children and other related rows to `merge_target`.

    Without a `merge_target`, the children move up one level. A child whose new parent already has
    a child of that name is merged into it, recursively.
    """
    _lock_and_refresh(category, merge_target)
    _check_target(category, merge_target)
    increment_item_versions(Item.objects.in_categories([category]), category.catalogue_id)
    new_parent = merge_target or get_parent_category(category)
    # Release the name: a child that moves up may have the same one.
    Category.objects.filter(id=category.id).update(name="")
    for child in list(Category.objects.get_children(category)):
        if namesake := _find_namesake(child, new_parent):
            delete_category(child, namesake)
        else:
            update_category(child, new_parent)
    if merge_target:
        reassign_related(category, merge_target)
    Category.objects.filter(id=category.id).delete()


def describe_deletion(merge_target: Category | None) -> str:
    """Return the audit log's message for `delete_category`."""
    return f"Merged into “{merge_target}”." if merge_target else "Deleted."


def _clean_name(name: str) -> str:
    errors = ErrorCollector()
    with errors.capture("name"):
        name = clean_text(name, MAX_CATEGORY_NAME_LENGTH, required=True)
    errors.raise_if_any()
    return name


def _lock_and_refresh(*categories: Category | None) -> None:
    """Serialise tree edits, and reload `categories`, whose paths an earlier edit may have changed.

    The roots of all catalogues share one path space, so this locks every catalogue's row.
    """
    list(Catalogue.objects.select_for_update(no_key=True).values_list("id"))
    for category in filter(None, categories):
        try:
            category.refresh_from_db()
        except Category.DoesNotExist:
            raise InputError(f"“{category}” has just been deleted.") from None


def _check_target(category: Category, target: Category | None) -> None:
    """Require `target` to be in the catalogue of `category`, and outside its subtree."""
    if target is None:
        return
    if target.catalogue_id != category.catalogue_id:
        raise InputError("A category stays in its own catalogue.")
    if target == category or target.is_descendant_of(category):
        raise InputError(f"“{category}” cannot go into itself, or into anything below it.")


def _check_position(category: Category, parent: Category | None, subtree_height: int) -> None:
    """Require a unique name and enough depth for `category` as a child of `parent`."""
    if _find_namesake(category, parent):
        raise InputError(f"There is already a “{category}” there. Merge the two, or rename one.")
    if (parent.depth if parent else 0) + subtree_height > MAX_TREE_DEPTH:
        raise InputError(f"A tree can be {MAX_TREE_DEPTH} levels deep.")


def _find_namesake(category: Category, parent: Category | None) -> Category | None:
    """Return another child of `parent`, or another root, that has the name of `category`."""
    children: QuerySet[Category] = (
        Category.objects.get_children(parent)
        if parent
        else Category.objects.get_root_nodes().filter(catalogue=category.catalogue)
    )
    name = category.name.casefold()
    siblings = children.exclude(id=category.id)
    return next((sibling for sibling in siblings if sibling.name.casefold() == name), None)
