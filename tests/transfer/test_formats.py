"""Each third-party format, through `import_data`."""

import json
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Item
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import Review, Revision
from reviewsite.transfer.formats.detection import open_input_files, read_member_export
from reviewsite.transfer.formats.movielens import parse_title_and_year
from reviewsite.transfer.importers.member_history import plan_entries
from tests.commands import run_command
from tests.factories import create_item, create_member, create_review
from tests.transfer.files import (
    IMDB_CSV_BY_LAYOUT,
    LETTERBOXD_FILES,
    TMDB_CSV,
    build_google_maps_json,
    write_export_file,
)

RATING_DATE = datetime(2024, 1, 21, tzinfo=UTC)
IMDB_CSV = IMDB_CSV_BY_LAYOUT[2018]
GENRE_FLAGS = "|0|1" + "|0" * 13 + "|1|0|0|0"
MOVIELENS_FILES_BY_SOURCE = {
    "ml-100k": {
        "ml-100k/u.item": (
            f"7|Misérables, Les (1995)|01-Jan-1995||http://a.example{GENRE_FLAGS}\n"
        ).encode("latin-1"),
        "ml-100k/u.data": "1\t7\t4\t1705795200\n",
        "ml-100k/README": "About",
    },
    "ml-1m": {
        "ml-1m/movies.dat": "7::Misérables, Les (1995)::Action|Sci-Fi\n".encode("latin-1"),
        "ml-1m/ratings.dat": "1::7::4::1705795200\n",
    },
    "ml-10m": {
        "ml-10M100K/movies.dat": "7::Misérables, Les (1995)::Action|Sci-Fi\n",
        "ml-10M100K/ratings.dat": "1::7::4::1705795200\n",
        "ml-10M100K/tags.dat": "1::7::Paris::1\n",
    },
    "ml-latest": {
        "movies.csv": 'movieId,title,genres\n7,"Misérables, Les (1995)",Action|Sci-Fi\n',
        "ratings.csv": "userId,movieId,rating,timestamp\n1,7,4.0,1705795200\n",
        "links.csv": "movieId,imdbId,tmdbId\n7,113828,12\n",
        "tags.csv": "userId,movieId,tag,timestamp\n1,7,Paris,1\n",
    },
}


@pytest.fixture
def import_file(movie_catalogue, attraction_catalogue, tmp_path):
    """A function that imports `content`, and returns the command's stderr."""

    def import_file(content, *, catalogue="movies", name="export", member="Me"):
        path = write_export_file(tmp_path, content, name)
        member_options = ["--member", member] if member else []
        _, stderr = run_command("import_data", path, f"--catalogue={catalogue}", *member_options)
        return stderr

    return import_file


def list_stored_reviews():
    reviews = Review.objects.order_by("id")
    return list(reviews.values_list("item__title", "stars", "text", "written_at"))


@pytest.mark.parametrize("source", MOVIELENS_FILES_BY_SOURCE)
def test_movielens_imports_as_downloaded(import_file, source):
    import_file(MOVIELENS_FILES_BY_SOURCE[source], member=None)
    item = Item.objects.get()
    assert (item.source, item.year) == (source, 1995)
    assert list_stored_reviews() == [("Les Misérables", 4, "", RATING_DATE)]
    assert {category.name for category in item.categories.all()} == {"Action", "Sci-Fi"}
    has_links_and_tags = source == "ml-latest"
    assert item.imdb_id == ("tt0113828" if has_links_and_tags else "")
    assert item.item_attributes.count() == (1 if has_links_and_tags else 0)


@pytest.mark.parametrize("file_name", ["movies.csv", "ratings.csv"])
def test_movielens_file_with_a_wrong_header_is_an_error(import_file, file_name):
    files = dict(MOVIELENS_FILES_BY_SOURCE["ml-latest"])
    files[file_name] = files[file_name].replace("movieId", "Movie Id")
    with pytest.raises(CommandError, match=f"{file_name} needs a header row"):
        import_file(files, member=None)
    assert not Item.objects.exists()


def test_movielens_ids_saved_as_floats_still_join(import_file):
    files = {
        "movies.csv": "movieId,title\n1.0,Heat (1995)\n",
        "links.csv": "movieId,imdbId,tmdbId\n1,113277.0,949.0\n",
    }
    import_file(files, member=None)
    assert list(Item.objects.values_list("imdb_id", "tmdb_id")) == [("tt0113277", "949")]


@pytest.mark.parametrize(
    ("raw_title", "expected_title", "expected_year"),
    [
        ("Matrix, The (1999)", "The Matrix", 1999),
        ("Godfather: Part II, The (1974) ", "The Godfather: Part II", 1974),
        ("Contempt (Mépris, Le) (1963)", "Contempt (Le Mépris)", 1963),
        ("Avventura, L' (Adventure, The) (1960)", "L'Avventura (The Adventure)", 1960),
        ("Good, the Bad and the Ugly, The (1966)", "The Good, the Bad and the Ugly", 1966),
        ("Paris, Texas (1984) (V)", "Paris, Texas", 1984),
        ("1917", "1917", None),
    ],
)
def test_trailing_article_moves_to_the_front(raw_title, expected_title, expected_year):
    assert parse_title_and_year(raw_title) == (expected_title, expected_year)


def test_letterboxd_rows_of_one_film_become_one_review_with_a_revision(import_file):
    stderr = import_file(LETTERBOXD_FILES)
    assert "Skipped 1. It has neither stars nor words. (Blade (1998))" in stderr
    review = Review.objects.get(item__title="Heat")
    assert review.stars == 4.5
    assert review.text == "**Better** & [more](https://a.example/) <3"
    assert review.written_at.year == 2019
    assert Revision.objects.get().text == "Too long."
    assert Member.objects.get(username="me").watchlist_entries.get().item.title == "Alien"
    published_titles = set(Item.objects.published().values_list("title", flat=True))
    assert published_titles == {"Heat", "The Matrix", "Alien"}


def test_letterboxd_import_is_idempotent(import_file):
    def snapshot_database():
        return list(Review.objects.values()), Item.objects.count(), Revision.objects.count()

    import_file(LETTERBOXD_FILES)
    expected = snapshot_database()
    assert "Reviews: 0 added, 0 updated, 2 already there" in import_file(LETTERBOXD_FILES)
    assert snapshot_database() == expected


@pytest.mark.parametrize(
    "content", [*IMDB_CSV_BY_LAYOUT.values(), TMDB_CSV], ids=[*map(str, IMDB_CSV_BY_LAYOUT), "tmdb"]
)
def test_ten_point_ratings_are_halved_and_television_is_skipped(
    import_file, movie_catalogue, content
):
    create_item(movie_catalogue, "Fargo", fields={"year": 2014})
    assert "Skipped 1. It is television" in import_file(content)
    assert list_stored_reviews() == [("Heat", 4.5, "", RATING_DATE)]


def test_date_order_is_inferred_from_any_date_column(import_file):
    import_file(
        "Position,Const,Created,Title,Title Type,Year,Your Rating,Date Rated\n"
        "1,tt1,3/23/2020,Heat,Movie,1995,6,9/7/2022\n2,tt2,3/3/2022,Alien,Movie,1979,,\n"
    )
    assert list_stored_reviews() == [("Heat", 3, "", datetime(2022, 9, 7, tzinfo=UTC))]
    assert Member.objects.get().watchlist_entries.get().item.title == "Alien"


@pytest.mark.parametrize("old_layout", [True, False])
def test_place_is_matched_by_name_and_location(import_file, attraction_catalogue, old_layout):
    position = {"latitude": 48.858, "longitude": 2.294}
    tower = create_item(attraction_catalogue, "The Tower", fields=position)
    reviews_json = build_google_maps_json(
        ("Tower", 48.859, 2.295), ("Tower", 51.5, -0.1), ("", 0, 0), old_layout=old_layout
    )
    takeout_files = {
        "Takeout/Maps/Reviews.json": reviews_json,
        "Takeout/Maps/Saved.json": '{"features": []}',
    }
    for content in (reviews_json, takeout_files):
        assert "does not say which place" in import_file(content, catalogue="attractions")
        assert tower.reviews.get().text == "Great view."
        assert Item.objects.count() == 2


@pytest.mark.parametrize("position", [(48.858, None), (None, 2.294)])
def test_place_with_one_coordinate_is_matched_by_name(import_file, attraction_catalogue, position):
    tower = create_item(attraction_catalogue, "Tower")
    import_file(build_google_maps_json(("Tower", *position)), catalogue="attractions")
    assert tower.reviews.get().text == "Great view."


def test_imdb_id_takes_precedence_and_an_ambiguous_match_is_skipped(import_file, movie_catalogue):
    item_with_same_id = create_item(movie_catalogue, "Fuego", fields={"imdb_id": "113277"})
    create_item(movie_catalogue, "Heat", fields={"year": 1995, "imdb_id": "tt9"})
    import_file(IMDB_CSV)
    assert item_with_same_id.reviews.count() == Review.objects.count() == 1

    create_item(movie_catalogue, "Matrix, The", fields={"year": 2000})
    assert "could be more than one item" in import_file(LETTERBOXD_FILES["ratings.csv"])


def test_different_films_with_similar_titles_are_not_merged(import_file, movie_catalogue):
    create_item(movie_catalogue, "The Prophet", fields={"year": 2009})
    stderr = import_file(
        "Date,Name,Year,Letterboxd URI,Rating\n13/01/2024,A Prophet,2009,u1,4\n"
        "Thu 01/02/2024,Swan Song,2021,u2,5\n01/02/2024,Swan Song,2021,u3,1\n"
    )
    assert list_stored_reviews() == [("Swan Song", 5, "", datetime(2024, 2, 1, tzinfo=UTC))]
    assert "could be more than one item" in stderr
    assert "Another film in the file" in stderr


def test_older_or_undated_row_does_not_overwrite_a_local_review(import_file, movie_catalogue):
    heat = create_item(movie_catalogue, "Heat", fields={"year": 1995})
    review = create_review(heat, 1, "Said here.", create_member("me"))
    import_file(LETTERBOXD_FILES)
    import_file("Name,Year,Letterboxd URI,Rating,Review\nHeat,1995,u,5,Undated.\n")
    review.refresh_from_db()
    assert (review.stars, review.text) == (1, "Said here.")
    assert review.revisions.count() == 3


@pytest.mark.parametrize(
    ("content", "options", "expected_message"),
    [
        (IMDB_CSV, {"member": None}, "Name its owner with --member"),
        (IMDB_CSV, {"catalogue": "attractions"}, "does not belong in Attractions"),
        (IMDB_CSV, {"member": "a b"}, "cannot be a username"),
        (IMDB_CSV.replace(",9,", ",90,"), {}, "line 2: the rating 90 is outside.*--scale"),
        (IMDB_CSV.replace("2024-01-21", "01/02/2024"), {}, "day or its month first"),
        (IMDB_CSV.replace("Heat", "Amélie").encode("cp1252"), {}, "CSV UTF-8"),
        (LETTERBOXD_FILES["watched.csv"], {}, "watchlist.csv or watched.csv"),
        (
            build_google_maps_json(("Tower", 1, 1))[:-9],
            {"catalogue": "attractions"},
            "not whole JSON",
        ),
        ({"xl/workbook.xml": ""}, {}, "is a spreadsheet"),
        ("PK", {"name": "cut.zip"}, "cannot be read"),
        ({"a.csv": IMDB_CSV, "b.csv": TMDB_CSV}, {}, "both IMDb and TMDB"),
        ("a,b\n1,2\n", {}, "not an export from"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 else "",
)
def test_invalid_export_changes_nothing_and_reports_the_cause(
    import_file, content, options, expected_message
):
    with pytest.raises(CommandError, match=expected_message):
        import_file(content, **options)
    assert not Item.objects.exists()


JSON_VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda children: (
        st.lists(children, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "coordinates"]), children)
    ),
    max_leaves=4,
)
PROPERTY_KEYS = st.sampled_from(["location", "date", "Star Rating", "Review Comment"])
FEATURES = JSON_VALUES | st.builds(
    dict, geometry=JSON_VALUES, properties=st.dictionaries(PROPERTY_KEYS, JSON_VALUES)
)
GEOJSON_FILES = st.lists(FEATURES, max_size=2).map(
    lambda features: json.dumps({"features": features, "Star Rating": 1})
)
CSV_HEADERS = st.sampled_from(
    [
        content.splitlines()[0]
        for content in (IMDB_CSV_BY_LAYOUT[2024], TMDB_CSV, LETTERBOXD_FILES["reviews.csv"])
    ]
)
CSV_ROWS = st.lists(
    st.sampled_from(["", "9", "movie", "2020-01-01", "0001-01-01", "-1", "?", "tt0"]), max_size=9
).map(",".join)
CSV_FILES = st.builds("{}\n{}".format, CSV_HEADERS, CSV_ROWS)


@given(GEOJSON_FILES | CSV_FILES)
def test_malformed_export_gives_entries_or_an_input_error(movie_catalogue, tmp_path, content):
    try:
        with open_input_files(write_export_file(tmp_path, content), 10**6) as files:
            entries = plan_entries(read_member_export(files))
    except InputError as error:
        assert "export" in str(error)  # noqa: PT017 (an error is one of two valid outcomes)
    else:
        assert all(entry.catalogue or entry.skip_reason for entry in entries)
