"""The validating services, called directly as the API calls them."""

import math

import pytest
from django.core.exceptions import ValidationError

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Attribute, AttributeType, Item
from reviewsite.catalogue.selectors import get_published_item
from reviewsite.catalogue.services.attributes import rename_attribute, save_attribute_type
from reviewsite.catalogue.services.items import save_item
from reviewsite.catalogue.services.proposals import LikelyDuplicatesError, submit_proposal
from tests.factories import create_item, create_review


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo", ["Crime"], director=["Joel Coen"])


def get_values(item):
    return list(item.item_attributes.values_list("attribute__value", flat=True))


def get_error_keys(service, *args, **kwargs):
    with pytest.raises(ValidationError) as error:
        service(*args, **kwargs)
    return set(error.value.message_dict)


def test_new_item_gets_a_unique_slug_and_its_taxonomy(item, movie_catalogue):
    new_item = Item(catalogue=movie_catalogue)
    save_item(
        new_item,
        {"title": "Fargo"},
        category_ids=[item.categories.get().id],
        attribute_values={"cast": [" Macy", "", "McDormand", "Macy"]},
    )
    assert new_item.slug == "fargo-2"
    assert new_item.categories.get().name == "Crime"
    assert get_values(new_item) == ["Macy", "McDormand"]


def test_edit_keeps_omitted_data_and_concurrent_reviews(item):
    create_review(item, 4)  # `item` still has the totals from before it
    save_item(item, {"year": 1996, "slug": ""})
    item.refresh_from_db()
    assert (item.year, item.slug, item.rating_count) == (1996, "fargo", 1)
    assert item.categories.count() == 1
    assert get_values(item) == ["Joel Coen"]


@pytest.mark.parametrize(
    ("fields", "directors", "needs_reanalysis"),
    [
        ({"title": "Fargo", "year": 1996}, ["Joel Coen"], False),
        ({"title": "Snow"}, ["Joel Coen"], True),
        ({}, ["Ethan Coen"], True),
    ],
)
def test_only_a_changed_name_needs_reanalysis(item, fields, directors, needs_reanalysis):
    initial_version = item.version
    save_item(item, fields, attribute_values={"director": directors})
    item.refresh_from_db()
    assert item.needs_reanalysis == needs_reanalysis
    assert item.version > initial_version


def test_previous_slug_still_finds_the_item(item):
    save_item(item, {"slug": "brainerd"})
    assert get_published_item("movies", "fargo").slug == "brainerd"
    assert get_published_item("attractions", "fargo") is None


def test_all_item_errors_are_reported_together_and_nothing_is_saved(item, movie_catalogue):
    create_item(movie_catalogue, "Heat")
    fields = {
        "title": "",
        "slug": "heat",
        "description": "x" * 20_001,
        "latitude": 91,
        "longitude": math.nan,
    }
    error_keys = get_error_keys(
        save_item, item, fields, category_ids=[999], attribute_values={"writer": ["Joel Coen"]}
    )
    assert error_keys == {*fields, "categories", "attributes"}
    assert Item.objects.get(id=item.id).title == "Fargo"


def test_new_item_requires_a_title(movie_catalogue):
    assert get_error_keys(save_item, Item(catalogue=movie_catalogue), {}) == {"title"}


def test_attribute_type_slug_is_normalised_and_unique(movie_catalogue):
    writer = AttributeType(catalogue=movie_catalogue)
    save_attribute_type(writer, {"name": "Writer", "slug": "Writer"})
    assert writer.slug == "writer"
    duplicate = AttributeType(catalogue=movie_catalogue)
    fields = {"name": "Again", "slug": "WRITER"}
    assert get_error_keys(save_attribute_type, duplicate, fields) == {"__all__"}


@pytest.mark.parametrize(
    ("field_name", "needs_reanalysis"), [("is_name", True), ("is_facet", False)]
)
def test_only_is_name_of_a_type_affects_analysis(item, field_name, needs_reanalysis):
    save_attribute_type(AttributeType.objects.get(slug="director"), {field_name: False})
    assert Item.objects.get().needs_reanalysis == needs_reanalysis


@pytest.mark.parametrize("value", [" ", "x" * 201, "Michael Mann"])
def test_attribute_cannot_be_renamed_to_an_invalid_or_existing_value(item, movie_catalogue, value):
    create_item(movie_catalogue, "Heat", director=["Michael Mann"])
    attribute = Attribute.objects.get(value="Joel Coen")
    assert get_error_keys(rename_attribute, attribute, value) == {"value"}


def test_proposal_of_a_likely_duplicate_needs_confirmation(item, movie_catalogue, member):
    with pytest.raises(LikelyDuplicatesError) as error:
        submit_proposal(member, movie_catalogue, title="Fargo!")
    assert error.value.items == [item]
    assert not member.proposals.exists()
    submit_proposal(member, movie_catalogue, title="Fargo!", allow_duplicates=True)
    assert member.proposals.get().is_proposed


def test_all_proposal_errors_are_reported_together(movie_catalogue, member):
    error_keys = get_error_keys(
        submit_proposal,
        member,
        movie_catalogue,
        title=" ",
        year=0,
        description="x" * 2001,
        category_id=999,
        attribute_values={"cast": "Not a facet"},
    )
    assert error_keys == {"title", "year", "description", "category", "attributes"}


def test_item_draft_keeps_its_stored_json_layout():
    draft = ItemDraft("7", {"title": "Fargo"}, [("Crime", "Noir")], {"cast": ["Macy"]}, "fargo")
    stored_json = {
        "source_id": "7",
        "fields": {"title": "Fargo"},
        "categories": [["Crime", "Noir"]],
        "attributes": {"cast": ["Macy"]},
        "slug": "fargo",
        "is_published": True,
    }
    assert draft.to_json() == stored_json
    assert ItemDraft.from_json(stored_json) == draft
