import pytest
from django.contrib.admin.models import LogEntry

from recommender.services.feedback import set_interests
from reviewsite.catalogue.models import Category, Item
from tests.factories import create_item
from tests.staff.client import submit_admin_form

CATEGORIES_BY_TITLE = {
    "Fargo": ["Crime > Noir", "Crime"],
    "Heat": ["Crime > Caper"],
    "Brick": ["Mystery > Noir"],
    "Clue": ["Mystery", "Crime"],
}


@pytest.fixture
def category_ids(movie_catalogue):
    """The ids of the categories in `CATEGORIES_BY_TITLE`, by full name."""
    for title, categories in CATEGORIES_BY_TITLE.items():
        create_item(movie_catalogue, title, categories)
    full_names = Category.get_full_names(movie_catalogue)
    return {full_name: category_id for category_id, full_name in full_names.items()}


def get_tree_counts(client):
    """Return the item counts on the tree page, by full category name."""
    context = client.get("/admin/categories/").context
    full_names = Category.get_full_names(context["catalogue"])
    return {full_names[node.id]: node.item_count for node in context["nodes"]}


def test_counts_include_each_item_of_a_subtree_once(category_ids, curator):
    assert get_tree_counts(curator) == {
        "Crime": 3,
        "Crime › Caper": 1,
        "Crime › Noir": 1,
        "Mystery": 2,
        "Mystery › Noir": 1,
    }


def test_move_rename_and_add_increment_item_versions_and_are_logged(category_ids, curator):
    initial_version = Item.objects.get(title="Brick").version
    caper_id = category_ids["Crime › Caper"]
    submit_admin_form(
        curator, f"categories/{category_ids['Mystery']}/move/", place=category_ids["Crime"]
    )
    submit_admin_form(curator, f"categories/{caper_id}/", name="Heist", place="")
    submit_admin_form(curator, "categories/add/", name="Bank", place=caper_id)
    assert get_tree_counts(curator) == {
        "Crime": 3,
        "Crime › Mystery": 2,
        "Crime › Mystery › Noir": 1,
        "Crime › Noir": 1,
        "Heist": 1,
        "Heist › Bank": 0,
    }
    assert Item.objects.get(title="Brick").version > initial_version
    assert list(LogEntry.objects.order_by("id").values_list("change_message", flat=True)) == [
        "Now under “Crime”.",
        "Renamed from “Caper”. Now at the top.",
        "Added.",
    ]


def test_cycles_duplicate_siblings_and_other_catalogues_are_rejected(
    category_ids, attraction_catalogue, curator
):
    parks_id = create_item(attraction_catalogue, "Hyde Park", ["Parks"]).categories.get().id
    initial_counts = get_tree_counts(curator)
    for full_name, parent_id, expected_error in [
        ("Crime", category_ids["Crime › Noir"], "cannot go there"),
        ("Crime", category_ids["Crime"], "cannot go there"),
        ("Crime", parks_id, "cannot go there"),
        ("Crime › Noir", category_ids["Mystery"], "already a “Noir”"),
    ]:
        path = f"categories/{category_ids[full_name]}/move/"
        assert expected_error in submit_admin_form(curator, path, place=parent_id).text
    assert "already a “crime”" in submit_admin_form(curator, "categories/add/", name="crime").text
    assert get_tree_counts(curator) == initial_counts
    assert not LogEntry.objects.exists()


def test_merge_moves_items_children_and_interests(category_ids, curator, member):
    set_interests(member, Category.objects.filter(name="Mystery"))
    submit_admin_form(
        curator, f"categories/{category_ids['Mystery']}/merge/", place=category_ids["Crime"]
    )
    assert get_tree_counts(curator) == {"Crime": 4, "Crime › Caper": 1, "Crime › Noir": 2}
    assert member.interests.get().category.name == "Crime"


def test_delete_moves_items_to_a_target_that_defaults_to_the_parent(category_ids, curator):
    path = f"categories/{category_ids['Crime › Caper']}/delete/"
    assert curator.get(f"/admin/{path}").context["form"]["place"].value() == category_ids["Crime"]
    submit_admin_form(curator, path, place=category_ids["Mystery"])
    submit_admin_form(curator, f"categories/{category_ids['Crime']}/delete/", place="")
    assert get_tree_counts(curator) == {"Mystery": 3, "Mystery › Noir": 1, "Noir": 1}
    assert Item.objects.count() == len(CATEGORIES_BY_TITLE)
