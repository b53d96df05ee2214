import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.storage import FileSystemStorage

from recommender.services.training import train_catalogue
from recommender.tasks import run_training_stages
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Attribute, AttributeType, Catalogue, Category, Item
from reviewsite.catalogue.services.proposals import create_proposal
from sentiment.models import Analysis
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review
from tests.pages.parsing import get_text, parse_html
from tests.staff.client import run_admin_action, submit_admin_form


@pytest.fixture
def item(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo", ["Crime"], director=["Joel Coen"])
    create_review(item, 4, "Brave is wonderful.")
    analyse_pending_reviews()
    return item


@pytest.fixture
def director_type(movie_catalogue):
    return movie_catalogue.attribute_types.get(slug="director")


def open_change_form(client, item):
    """Load the change form, and return a function that submits that page with some changes."""
    url = f"/admin/catalogue/item/{item.id}/change/"
    form = client.get(url).context["adminform"].form
    data = {
        field.name: field.value() for field in form if field.value() and field.name != "picture"
    }
    data |= {f"initial-{name}": value for name, value in data.items()}
    return lambda **changes: client.post(url, data | changes)


def edit_item(client, item, **changes):
    return open_change_form(client, item)(**changes)


def get_values(item):
    return list(item.item_attributes.values_list("attribute__value", flat=True))


def test_attribute_values_are_autocompleted_created_and_ordered(item, director_type, curator):
    response = curator.get(f"/admin/find/values/{director_type.id}/", {"term": "coe"})
    assert response.json()["results"] == [{"id": "Joel Coen", "text": "Joel Coen"}]

    field_name = f"fact_{director_type.id}"
    edit_item(curator, item, **{field_name: [" Ethan Coen", "Joel Coen", "Ethan Coen"]})
    assert get_values(item) == ["Ethan Coen", "Joel Coen"]
    assert item.categories.count() == 1
    assert "200 characters" in edit_item(curator, item, **{field_name: "x" * 201}).text


def test_stale_form_does_not_revert_concurrent_edits(item, director_type, curator):
    submit_stale_form = open_change_form(curator, item)
    changes = {"title": "Snow", "description": "Cold.", f"fact_{director_type.id}": "Ethan Coen"}
    edit_item(curator, item, **changes)
    submit_stale_form(year=1996)
    row = Item.objects.values_list("search_key", "description", "year").get()
    assert row == ("snow", "Cold.", 1996)
    assert get_values(item) == ["Ethan Coen"]


def test_proposal_is_corrected_and_approved_in_one_save(movie_catalogue, curator, member):
    create_proposal(member, movie_catalogue, ItemDraft("", {"title": "teh matrx"}))
    edit_item(curator, Item.objects.get(), title="The Matrix", is_published="on")
    approved_item = Item.objects.published().get()
    assert approved_item.title == "The Matrix"
    assert not approved_item.is_proposed


def test_rejected_proposal_is_deleted_unless_it_has_a_review(movie_catalogue, curator, member):
    for title in ("Reviewed", "Unreviewed"):
        create_proposal(member, movie_catalogue, ItemDraft("", {"title": title}))
    create_review(Item.objects.get(title="Reviewed"), 4, member=member)
    run_admin_action(curator, "turn_down", *Item.objects.all())
    row = Item.objects.values_list("title", "is_published", "is_proposed").get()
    assert row == ("Reviewed", False, False)


def test_invalid_form_that_clears_the_picture_still_previews_it(item, curator):
    Item.objects.update(picture="pictures/old.jpg")
    assert "old.jpg" in edit_item(curator, item, year="x", **{"picture-clear": "on"}).text


def test_preview_uses_the_sites_url_and_not_the_storages(item, curator, monkeypatch):
    monkeypatch.setattr(FileSystemStorage, "url", lambda *_: "https://bucket.example.org/signed")
    Item.objects.update(picture="pictures/old.jpg")
    page = curator.get(f"/admin/catalogue/item/{item.id}/change/").text
    assert '<img src="/media/pictures/old.jpg"' in page


def test_category_of_another_catalogue_is_rejected(item, attraction_catalogue, curator):
    parks = create_item(attraction_catalogue, "Hyde Park", ["Parks"]).categories.get()
    assert "valid choice" in edit_item(curator, item, filed=parks.id).text


def test_title_change_reanalyses_reviews_and_keeps_the_totals(item, curator):
    edit_item(curator, item, title="Brave")
    assert analyse_pending_reviews() == 1
    assert Item.objects.get().rating_count == 1
    assert [opinion.feature for opinion in Analysis.objects.get().get_opinions()] == ["_ITEM"]


def test_previous_slug_redirects_and_duplicate_slug_is_rejected(item, movie_catalogue, curator):
    edit_item(curator, item, slug="brainerd")
    response = curator.get("/movies/fargo/")
    assert response.url == "/movies/brainerd/"
    assert "no-store" in response["Cache-Control"]

    other_item = create_item(movie_catalogue, "Fargo!")
    assert other_item.slug == "fargo-2"
    assert "has this slug" in edit_item(curator, other_item, slug="brainerd").text


def test_bulk_categorisation_covers_every_page_of_a_filtered_list(item, movie_catalogue, curator):
    first_item, *_ = [create_item(movie_catalogue, f"Film {index}") for index in range(60)]
    crime = Category.objects.get()
    run_admin_action(
        curator,
        "file",
        first_item,
        query="?state=uncategorised",
        categories=crime.id,
        select_across=1,
    )
    assert crime.items.count() == 61
    assert LogEntry.objects.count() == 60
    run_admin_action(curator, "unfile", item, first_item, categories=crime.id)
    assert crime.items.count() == 59


def test_selection_over_the_row_limit_is_rejected(item, movie_catalogue, curator, monkeypatch):
    monkeypatch.setattr("reviewsite.staff.admin.actions.MAX_SELECTED_ROWS", 1)
    response = run_admin_action(curator, "unpublish", item, create_item(movie_catalogue, "Heat"))
    assert "Nothing was changed" in response.text
    assert Item.objects.published().count() == 2


def test_unpublished_item_is_not_found(item, curator):
    run_admin_action(curator, "unpublish", item)
    assert curator.get("/movies/fargo/").status_code == 404


def test_only_an_owner_can_delete_a_reviewed_item(item, movie_catalogue, curator, admin_client):
    train_catalogue(movie_catalogue)
    path = f"catalogue/item/{item.id}/delete/"
    assert "Unpublish or merge" in submit_admin_form(curator, path, post="yes").text
    assert (
        "Unpublish or merge" in run_admin_action(curator, "delete_selected", item, post="yes").text
    )

    submit_admin_form(admin_client, path, post="yes")
    analyse_pending_reviews()
    assert Item.objects.count() == Analysis.objects.count() == 0
    assert admin_client.get("/").status_code == 200


def test_attribute_links_to_a_list_of_its_items(item, movie_catalogue, curator):
    create_item(movie_catalogue, "Heat")
    url = f"/admin/catalogue/item/?facts__attribute={Attribute.objects.get().id}"
    assert f'<a href="{url}">1</a>' in curator.get("/admin/catalogue/attribute/").text
    assert list(curator.get(url).context["cl"].result_list) == [item]


def test_attributes_of_one_type_merge_and_a_duplicate_rename_is_rejected(
    item, movie_catalogue, curator
):
    item_with_both = create_item(movie_catalogue, "Blood Simple", director=["J. Coen", "Joel Coen"])
    item_with_source = create_item(
        movie_catalogue, "True Grit", director=["J. Coen"], city=["Austin"]
    )
    source = Attribute.objects.get(value="J. Coen")
    target = Attribute.objects.get(value="Joel Coen")
    city = Attribute.objects.get(value="Austin")

    path = f"catalogue/attribute/{source.id}/change/"
    assert "Merge the two" in submit_admin_form(curator, path, value=target.value).text
    response = run_admin_action(curator, "merge", source, target, city, kept=target.id)
    assert "of one type" in response.text
    assert Attribute.objects.count() == 3

    run_admin_action(curator, "merge", source, target, kept=target.id)
    assert get_values(item_with_both) == ["Joel Coen"]
    assert get_values(item_with_source) == ["Joel Coen", "Austin"]
    assert Item.objects.get(id=item_with_source.id).version > item_with_source.version


def test_merging_types_merges_their_equal_values(item, director_type, movie_catalogue, curator):
    other_item = create_item(movie_catalogue, "True Grit", directors=["Joel Coen", "Ethan Coen"])
    source = movie_catalogue.attribute_types.get(slug="directors")
    run_admin_action(curator, "merge", source, director_type, kept=director_type.id)
    assert director_type.attributes.count() == 2
    assert get_values(other_item) == ["Joel Coen", "Ethan Coen"]
    assert not movie_catalogue.attribute_types.filter(slug="directors").exists()


def test_type_flags_are_editable_in_the_changelist(item, director_type, curator):
    data = {
        "form-TOTAL_FORMS": 1,
        "form-INITIAL_FORMS": 1,
        "form-0-id": director_type.id,
        "form-0-is_facet": "on",
        "_save": "",
    }
    curator.post("/admin/catalogue/attributetype/", data)
    director_type.refresh_from_db()
    assert director_type.is_facet
    assert not director_type.is_name
    assert Item.objects.get().needs_reanalysis


@pytest.mark.parametrize("model", [Attribute, AttributeType])
def test_deleting_an_attribute_or_type_increments_item_versions(item, curator, model):
    initial_version = Item.objects.get().version
    path = f"catalogue/{model._meta.model_name}/{model.objects.first().id}/delete/"
    submit_admin_form(curator, path, post="yes")
    assert Item.objects.get().version > initial_version


def test_new_catalogue_supports_reviews_analysis_and_recommendations(curator, client, member):
    submit_admin_form(
        curator,
        "catalogue/catalogue/add/",
        name="Books",
        slug="books",
        item_words="book, novel",
        schema_type="Book",
        star_step=0.5,
    )
    books = Catalogue.objects.get(slug="books")
    submit_admin_form(
        curator,
        "catalogue/attributetype/add/",
        catalogue=books.id,
        name="Author",
        slug="Author",
        is_facet="on",
        for_cold_start="on",
        most_values=5,
    )
    submit_admin_form(curator, "categories/add/?catalogue=books", name="Novels")
    author_field_name = f"fact_{books.attribute_types.get(slug='author').id}"
    authors = {"Emma": "Jane Austen", "Persuasion": "Jane Austen", "Dracula": "Bram Stoker"}
    for title, author in authors.items():
        submit_admin_form(
            curator,
            "catalogue/item/add/?catalogue=books",
            title=title,
            filed=books.categories.get().id,
            is_published="on",
            **{author_field_name: author},
        )

    client.post("/books/emma/review/", {"stars": "4.5", "text": "The dialogue is brilliant."})
    analyse_pending_reviews()
    run_training_stages()
    assert "dialogue: brilliant (positive)" in get_text(parse_html(client.get("/books/emma/")))
    assert "Jane Austen 2" in map(get_text, parse_html(client.get("/books/")).iter("a"))
    top_card = client.get("/for-you/books/").context["cards"][0]
    assert top_card.item.title == "Persuasion"
    assert top_card.explanation_text == "Author: Jane Austen, like Emma, which you liked"
