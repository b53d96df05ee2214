import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from reviewsite.catalogue.models import Category, Item
from reviewsite.catalogue.selectors import get_category_node, get_category_tree
from reviewsite.catalogue.services.categories import (
    MAX_TREE_DEPTH,
    create_category,
    delete_category,
    update_category,
)
from reviewsite.catalogue.services.items import set_items_published
from reviewsite.core.exceptions import InputError
from tests.factories import create_item, rollback_database

CATEGORY_PATHS = st.lists(st.sampled_from("ab"), min_size=1, max_size=3).map(" > ".join)
TREE_EDITS = st.tuples(
    st.sampled_from([update_category, delete_category]), st.integers(0, 15), st.integers(0, 15)
)


@given(st.lists(CATEGORY_PATHS, min_size=1, max_size=5), st.lists(TREE_EDITS, max_size=5))
def test_any_edits_preserve_the_tree_invariants(
    movie_catalogue, attraction_catalogue, paths, edits
):
    with rollback_database():
        create_item(movie_catalogue, "Fargo", paths)
        create_item(attraction_catalogue, "Petra", ["a > b"])
        for edit, source_index, target_index in edits:
            categories = list(movie_catalogue.categories.all())
            if not categories:
                break
            targets = [*categories, None]
            try:
                edit(
                    categories[source_index % len(categories)], targets[target_index % len(targets)]
                )
            except InputError:
                assert list(movie_catalogue.categories.all()) == categories
        full_names = list(Category.get_full_names(movie_catalogue).values())
        assert len(full_names) == len(set(full_names))
        assert not any(Category.objects.find_problems())
        assert list(Category.get_full_names(attraction_catalogue).values()) == ["a", "a › b"]


def test_tree_is_in_depth_first_order_and_can_count_published_items_only(movie_catalogue):
    create_item(movie_catalogue, "Shane", ["Western"])
    create_item(movie_catalogue, "Fargo", ["crime > Noir"])
    create_item(movie_catalogue, "Heat", ["crime > Caper"])
    set_items_published(Item.objects.filter(title="Heat"), False)
    crime_id = Category.objects.get(name="crime").id

    nodes = get_category_tree(movie_catalogue, published_only=True)
    assert [(node.name, node.parent_id, node.depth, node.item_count) for node in nodes] == [
        ("crime", None, 1, 1),
        ("Caper", crime_id, 2, 0),
        ("Noir", crime_id, 2, 1),
        ("Western", None, 1, 1),
    ]
    assert [get_category_node(node.category) for node in nodes] == nodes
    all_nodes = get_category_tree(movie_catalogue, published_only=False)
    assert [node.item_count for node in all_nodes] == [2, 1, 1, 1]


def test_tree_depth_is_limited(movie_catalogue):
    parent = None
    for depth in range(MAX_TREE_DEPTH):
        parent = create_category(movie_catalogue, f"Level {depth}", parent)
    with pytest.raises(InputError, match="levels deep"):
        create_category(movie_catalogue, "Too deep", parent)


@pytest.mark.parametrize("name", [" ", "x" * 201])
def test_invalid_name_is_a_validation_error(movie_catalogue, name):
    with pytest.raises(ValidationError) as error:
        create_category(movie_catalogue, name, None)
    assert set(error.value.message_dict) == {"name"}
