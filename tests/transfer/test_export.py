"""`export_data`, and the downloads on a member's settings page."""

import csv
import io
import json
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from django.core.management import CommandError
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Category, Item
from reviewsite.catalogue.services.item_import import upsert_items
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.feedback import report_review
from reviewsite.reviews.services.items import delete_items
from reviewsite.reviews.services.reviews import set_reviews_hidden
from reviewsite.reviews.services.watchlist import set_watchlisted
from tests.commands import run_command
from tests.factories import create_item, create_review, rollback_database
from tests.transfer.files import write_export_file

TEXTS = st.text("=+-@'\"|>\\,; aé😀\n", min_size=1, max_size=6).map(str.strip).filter(bool)
NAMES = TEXTS.map(lambda text: " ".join(text.split()))
REVIEW_FIELDS = ("stars", "title", "text", "is_spoiler", "is_hidden", "written_at", "changed_at")


def snapshot_catalogue(catalogue):
    """Return the items and reviews of `catalogue`, without their primary keys."""
    category_names = Category.get_full_names(catalogue)
    return [
        {
            "title": item.title,
            "slug": item.slug,
            "year": item.year,
            "description": item.description,
            "latitude": item.latitude,
            "is_published": item.is_published,
            "star_points": item.star_points,
            "categories": {category_names[category.id] for category in item.categories.all()},
            "attributes": list(
                item.item_attributes.values_list("attribute__type__slug", "attribute__value")
            ),
            "reviews": list(item.reviews.order_by("id").values(*REVIEW_FIELDS)),
        }
        for item in catalogue.items.order_by("id")
    ]


def list_member_reviews(username):
    reviews = Review.objects.filter(member__username=username).order_by("item")
    return list(reviews.values_list("item", "stars", "text"))


def download_file(client, url):
    return b"".join(client.get(url).streaming_content)


@pytest.fixture
def member_history(movie_catalogue, attraction_catalogue, member):
    heat = create_item(movie_catalogue, "Heat", fields={"year": 1995, "imdb_id": "113277"})
    create_review(heat, 1, "First words.", member)
    create_review(heat, 4.5, '=1+1, "it" said\n<b>twice</b>', member)
    create_review(heat, 2, "Somebody else’s.")
    create_review(create_item(attraction_catalogue, "Petra"), 5, member=member)
    set_watchlisted(member, create_item(movie_catalogue, "Alien"), True)


@settings(max_examples=30)
@given(
    text=TEXTS,
    names=st.lists(NAMES, min_size=1, max_size=2),
    is_published=st.booleans(),
    stars=st.sampled_from([None, 3.5]),
    has_text=st.booleans(),
    is_spoiler=st.booleans(),
    is_hidden=st.booleans(),
)
def test_export_round_trips_and_has_no_formula_cells(
    movie_catalogue, text, names, is_published, stars, has_text, is_spoiler, is_hidden
):
    with rollback_database(), TemporaryDirectory() as directory:
        fields = {"title": text, "description": text, "year": -44, "latitude": -0.5}
        drafts = [
            ItemDraft(
                source_id, fields, [tuple(names)], {"director": names}, is_published=is_published
            )
            for source_id in ("1", "2")
        ]
        upsert_items(movie_catalogue, "test", drafts)
        for item in movie_catalogue.items.all():
            create_review(item, stars, text if has_text else "", title=text, is_spoiler=is_spoiler)
        Review.objects.filter(is_spoiler=True).update(changed_at=timezone.now())
        set_reviews_hidden(Review.objects.all(), is_hidden)
        expected = snapshot_catalogue(movie_catalogue)

        run_command("export_data", directory, "--catalogue=movies")
        delete_items(Item.objects.all())
        run_command("import_data", directory, "--catalogue=movies")

        assert snapshot_catalogue(movie_catalogue) == expected
        for file_name in ("items.csv", "reviews.csv"):
            with Path(directory, file_name).open(encoding="utf-8-sig", newline="") as file:
                cells = {cell for row in csv.reader(file) for cell in row} - {"-44", "-0.5"}
            assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_export_does_not_overwrite_files_or_import_into_its_own_site(movie_catalogue, tmp_path):
    create_review(create_item(movie_catalogue, "Fargo"), 4)
    run_command("export_data", tmp_path, "--catalogue=movies")
    with pytest.raises(CommandError, match="exists already"):
        run_command("export_data", tmp_path, "--catalogue=movies")
    with pytest.raises(CommandError, match="would double it"):
        run_command("import_data", tmp_path, "--catalogue=movies")


def test_member_archive_holds_only_their_data_and_round_trips(member_history, client, tmp_path):
    content = download_file(client, "/settings/data/export/")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive_text = b"".join(map(archive.read, archive.namelist())).decode()
    assert "First words." in archive_text
    assert "Somebody" not in archive_text

    path = write_export_file(tmp_path, content)
    for slug in ("movies", "attractions"):
        run_command("import_data", path, f"--catalogue={slug}", "--member=copy")
    assert list_member_reviews("copy") == list_member_reviews("reader")
    assert Item.objects.get(title="Alien").watchlist_entries.count() == 2


def test_account_json_keeps_its_published_keys(member_history, client, member):
    report_review(member, Review.objects.get(stars=2), "spam", "")
    with zipfile.ZipFile(io.BytesIO(download_file(client, "/settings/data/export/"))) as archive:
        account = json.loads(archive.read("account.json"))
    assert list(account) == [
        *("username", "email", "joined", "earlier_words", "found_helpful", "reports"),
        *("interests", "not_interested", "proposals"),
    ]
    [revision] = account["earlier_words"]
    assert list(revision) == ["review__item__title", "stars", "title", "text", "written_at"]
    [report] = account["reports"]
    assert list(report) == ["review", "reason", "note", "made_at"]


def test_letterboxd_file_has_its_columns_and_round_trips(member_history, client, tmp_path):
    content = download_file(client, "/settings/data/export/letterboxd/")
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert row["imdbID"] == "tt0113277"
    assert row["Rating"] == "4.5"
    assert row["Review"].startswith("'=")

    path = write_export_file(tmp_path, content)
    run_command("import_data", path, "--catalogue=movies", "--member=copy")
    assert list_member_reviews("copy") == list_member_reviews("reader")[:1]


def test_command_exports_one_member(member_history, tmp_path):
    run_command("export_data", tmp_path, "--catalogue=movies", "--member=Reader")
    run_command("import_data", tmp_path, "--catalogue=movies", "--member=copy")
    assert list_member_reviews("copy") == list_member_reviews("reader")[:1]
