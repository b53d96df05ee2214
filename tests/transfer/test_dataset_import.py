"""`import_data` with items.csv and reviews.csv."""

import gzip
import zipfile
from datetime import UTC, datetime
from typing import NamedTuple

import pytest
from django.core.management import CommandError

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Category, Item
from reviewsite.reviews.models import Review, Revision
from tests.commands import run_command
from tests.transfer.files import write_export_file


class StoredReview(NamedTuple):
    external_member_id: str
    external_item_id: str
    stars: float | None
    title: str
    text: str
    written_at: datetime | None


ITEMS_CSV = """item,title,year,categories,director,cast
1,Fargo,1996,Crime > Caper|Comedy,Joel Coen,Frances McDormand|Steve Buscemi
2,Hamlet,,Drama,,
3,Hamlet,,Drama,,
"""
REVIEWS_CSV = """user,item,rating,title,text,date
u1,1,4.5,Cold,"Funny, and ""nice"".
Really.",2020-03-04
u1,2,3,,,
u2,1,,,Dull.,2021-01-02T03:04:05+01:00
u2,2,,,,
u2,9,5,,,
"""
EXPECTED_REVIEWS = [
    ("u1", "1", 4.5, "Cold", 'Funny, and "nice".\nReally.', datetime(2020, 3, 4, tzinfo=UTC)),
    ("u1", "2", 3.0, "", "", None),
    ("u2", "1", None, "", "Dull.", datetime(2021, 1, 2, 2, 4, 5, tzinfo=UTC)),
]


@pytest.fixture
def import_dataset(movie_catalogue, tmp_path):
    """A function that imports the files that are not None, and returns the command's stderr."""

    def import_dataset(items=ITEMS_CSV, reviews=REVIEWS_CSV, options=()):
        for file_name, content in (("items.csv", items), ("reviews.csv", reviews)):
            (tmp_path / file_name).unlink(missing_ok=True)
            if content is not None:
                write_export_file(tmp_path, content, file_name)
        _, stderr = run_command("import_data", tmp_path, "--catalogue", "movies", *options)
        return stderr

    return import_dataset


def list_stored_reviews():
    rows = Review.objects.order_by("id").values_list(
        "member__source_id", "item__source_id", "stars", "title", "text", "written_at"
    )
    return [StoredReview(*row) for row in rows]


def test_valid_rows_are_imported_and_skipped_rows_are_counted(import_dataset):
    stderr = import_dataset()
    assert list_stored_reviews() == EXPECTED_REVIEWS
    assert "neither stars nor text: 1" in stderr
    assert "unknown item: 1 ('9')" in stderr


def test_items_get_categories_attributes_and_unique_slugs(import_dataset):
    import_dataset()
    fargo = Item.objects.get(source_id="1")
    attribute_values = [str(link) for link in fargo.item_attributes.all()]
    assert attribute_values == ["Joel Coen", "Frances McDormand", "Steve Buscemi"]
    assert list(Item.objects.in_categories(Category.objects.filter(name="Crime"))) == [fargo]
    assert {item.slug for item in Item.objects.all()} == {"fargo-1996", "hamlet", "hamlet-2"}


def test_imported_members_cannot_log_in(import_dataset):
    import_dataset()
    members = Member.objects.all()
    assert {member.origin for member in members} == {"imported"}
    assert not any(member.has_usable_password() for member in members)


def test_import_is_idempotent(import_dataset):
    import_dataset()
    expected_items = list(Item.objects.values())
    expected_reviews = list(Review.objects.values())
    assert "Reviews: 0 added, 0 updated, 3 already there" in import_dataset()
    assert list(Item.objects.values()) == expected_items
    assert list(Review.objects.values()) == expected_reviews


def test_second_import_updates_fields_and_adds_attributes(import_dataset):
    import_dataset()
    import_dataset("item,title,keyword\n1,Fargo!,snow\n", None)
    fargo = Item.objects.get(source_id="1")
    assert (fargo.title, fargo.year) == ("Fargo!", 1996)
    assert fargo.item_attributes.count() == 4


def test_empty_cell_erases_nothing_and_replaced_text_becomes_a_revision(import_dataset):
    import_dataset()
    import_dataset(None, "user,item,rating,text\nu1,1,2,\nu2,1,,Not so dull.\n")
    assert [(review.stars, review.text[:5]) for review in list_stored_reviews()] == [
        (2, "Funny"),
        (3, ""),
        (None, "Not s"),
    ]
    assert Revision.objects.get().text == "Dull."


def test_dry_run_changes_nothing(import_dataset):
    assert "Would load 3 items and 3 reviews" in import_dataset(options=["--dry-run"])
    assert not Item.objects.exists()


def test_scale_is_mapped_linearly_without_rounding(import_dataset):
    import_dataset(
        reviews="user,item,rating\na,1,-10\nb,1,1\nc,1,10\n", options=["--scale", "-10", "10"]
    )
    assert [review.stars for review in list_stored_reviews()] == [0.5, 2.975, 5]


def test_sources_have_separate_id_namespaces(import_dataset):
    import_dataset(options=["--source", "a"])
    import_dataset(options=["--source", "b"])
    assert (Item.objects.count(), Member.objects.count(), Review.objects.count()) == (6, 4, 6)


@pytest.mark.parametrize(
    ("items", "reviews"),
    [
        ("item,title\n1,Alien\n2,Brazil\n3,Casablanca\n", None),
        ("item,title\n7,Alien\n", "user,item,rating\nu1,7,5\n"),
    ],
)
def test_different_dataset_with_the_same_ids_requires_a_source(import_dataset, items, reviews):
    import_dataset()
    with pytest.raises(CommandError, match="--source"):
        import_dataset(items, reviews)
    assert not Item.objects.filter(title="Alien").exists()


def test_zip_with_a_directory_and_a_gzipped_file_is_imported(movie_catalogue, tmp_path):
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        archive.writestr("site/Items.csv", ITEMS_CSV)
        archive.writestr("site/reviews.csv.gz", gzip.compress(REVIEWS_CSV.encode()))
    run_command("import_data", tmp_path / "site.zip", "--catalogue", "movies")
    assert list_stored_reviews() == EXPECTED_REVIEWS


def test_single_file_is_detected_by_its_columns(movie_catalogue, tmp_path):
    for file_name, content in (("films.csv", ITEMS_CSV), ("ratings.csv", REVIEWS_CSV)):
        path = write_export_file(tmp_path, content, file_name)
        run_command("import_data", path, "--catalogue", "movies")
    assert list_stored_reviews() == EXPECTED_REVIEWS


@pytest.mark.parametrize(
    "reviews",
    [
        "\ufeff" + REVIEWS_CSV,
        REVIEWS_CSV.replace("\n", "\r\n"),
        REVIEWS_CSV.replace("\n", "\r"),
        REVIEWS_CSV.replace(",", ";").replace("Funny;", "Funny,").replace("4.5", "4,5"),
        REVIEWS_CSV.replace(",", "\t").replace("Funny\t", "Funny,"),
        REVIEWS_CSV.replace("user,item,rating", " User , ITEM,Rating"),
        "Our reviews, 2021\n\n" + REVIEWS_CSV + ",,,,,\n\n",
        REVIEWS_CSV.replace("2020-03-04", "4 March 2020"),
        REVIEWS_CSV.replace("2020-03-04", "04.03.2020"),
        REVIEWS_CSV.replace("2020-03-04", "2020/03/04"),
        REVIEWS_CSV.replace("2020-03-04", "1583280000"),
        REVIEWS_CSV.replace("2020-03-04", "04/03/2020").replace("u2,9,5,,,", "u2,9,5,,,25/12/2020"),
        REVIEWS_CSV.replace("2020-03-04", "3/4/2020").replace("u2,9,5,,,", "u2,9,5,,,12/25/2020"),
    ],
)
def test_csv_dialects_and_date_formats_give_the_same_reviews(import_dataset, reviews):
    import_dataset(reviews=reviews)
    assert list_stored_reviews() == EXPECTED_REVIEWS


@pytest.mark.parametrize(
    ("reviews", "expected_message"),
    [
        ("user,item,rating\na,1,4\nb,1,8\n", "line 3: the rating 8 is outside.*--scale"),
        ("user,item,rating\na,1,good\n", "line 2: the rating 'good' is not a number"),
        ("user,item,rating\n,1,4\n", "line 2: the user cell is empty"),
        ("user,item,rating\na,1,4,5\n", "line 2: it has 4 cells"),
        ("user,item,stars\na,1,4\n", "no column is named rating or text"),
        ("member,item,rating\na,1,4\n", "columns: user, item"),
        ("user,item,rating\na,8,4\n", "No review is of a known item"),
        ('user,item,text\na,1,"Good\nb,1,Bad\n', "line 2: its quotation marks"),
        ("user,item,rating,date\na,1,4,01/02/2024\n", "day or its month first"),
        ("user,item,rating,date\na,1,4,March 4\n", "is not a date"),
        ("user,item,text\na,1,café\n".encode("cp1252"), "UTF-8"),
        ("user,item,text\na,1,café\n".encode("utf-16"), "UTF-8"),
        ("user,item,text\na,1," + "x" * 20_001, "the most is 20,000"),
        ("user,item,text\na,1," + "x" * 2_000_000, "a line over"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_invalid_file_changes_nothing_and_reports_the_cause(
    import_dataset, reviews, expected_message
):
    with pytest.raises(CommandError, match=expected_message):
        import_dataset(reviews=reviews)
    assert not Item.objects.exists()


def test_different_items_with_one_id_are_an_error(import_dataset):
    with pytest.raises(CommandError, match="line 3: the item '1' is also on line 2"):
        import_dataset("item,title\n1,Fargo\n1,Alien\n", None)


@pytest.mark.parametrize("is_newest_first", [True, False])
def test_no_text_is_lost_in_either_row_order(import_dataset, is_newest_first):
    rows = ["u,1,5,,2022-01-01", "u,1,4,Second words,2021-01-01", "u,1,3,First words,2020-01-01"]
    if not is_newest_first:
        rows.reverse()
    for _ in range(2):
        import_dataset(reviews="\n".join(["user,item,rating,text,date", *rows]))
        assert list(Review.objects.values_list("stars", "text")) == [(5, "Second words")]
        assert [revision.text for revision in Revision.objects.all()] == ["First words"]


def test_large_batch_distinguishes_new_members_from_those_with_reviews(import_dataset):
    header = "user,item,rating\n"
    rows = [f"u{index},1,4\n" for index in range(1200)]
    import_dataset(reviews=header + "".join(rows[:700]))
    assert "500 added, 0 updated, 700 already" in import_dataset(reviews=header + "".join(rows))


def test_duplicate_rows_in_different_batches_are_idempotent(import_dataset, monkeypatch):
    monkeypatch.setattr("reviewsite.transfer.importers.dataset._REVIEW_BATCH_SIZE", 2)
    reviews = "user,item,text\nu,1,First\na,1,One\nb,1,Two\nu,1,Second\n"
    import_dataset(reviews=reviews)
    assert "Reviews: 0 added, 0 updated" in import_dataset(reviews=reviews)
    assert Revision.objects.count() == 1


def test_ids_saved_as_floats_equal_their_integers(import_dataset):
    import_dataset(reviews="user,item,rating\n7,1,3\n7.0,2.0,4\n")
    keys = [
        (review.external_member_id, review.external_item_id) for review in list_stored_reviews()
    ]
    assert keys == [("7", "1"), ("7", "2")]


def test_slugs_keep_non_ascii_letters_and_stay_unique_across_imports(import_dataset):
    import_dataset("item,title\n1,Fløyen\n2,Fløyen\n", None)
    import_dataset("item,title\n3,Fløyen\n4,Fløyen\n", None)
    slugs = {item.slug for item in Item.objects.all()}
    assert slugs == {"fløyen", "fløyen-2", "fløyen-3", "fløyen-4"}
