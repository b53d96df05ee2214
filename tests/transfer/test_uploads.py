"""Uploads through the browser: preview, confirmation, resumption and undo."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Category, Item
from reviewsite.reviews.models import Review, Revision, WatchlistEntry
from reviewsite.reviews.services.items import merge_items
from reviewsite.reviews.services.reviews import save_review
from reviewsite.reviews.services.watchlist import set_watchlisted
from reviewsite.transfer.importers import member_history
from reviewsite.transfer.models import Upload, UploadEntry
from reviewsite.transfer.services import UPLOAD_RETENTION_DAYS, process_uploads
from tests.commands import run_command
from tests.factories import create_item, create_review
from tests.pages.parsing import HOSTILE_TEXT, assert_no_injected_markup, parse_html
from tests.staff.client import create_staff_client, run_admin_action
from tests.transfer.files import (
    IMDB_CSV_BY_LAYOUT,
    LETTERBOXD_FILES,
    build_google_maps_json,
    write_export_file,
)

MEMBER_UPLOAD_URL = "/settings/data/"
STAFF_UPLOAD_URL = "/admin/imports/"
IMDB_CSV = IMDB_CSV_BY_LAYOUT[2018]
ITEMS_CSV = "item,title,categories,director\n1,Fargo,Crime,Joel Coen\n2,Heat,,\n"
REVIEWS_CSV = "user,item,rating,text\na,1,4,Cold.\nb,2,5,\nb,9,1,\nb,1,,\n"

pytestmark = pytest.mark.usefixtures("member")


@pytest.fixture
def upload_file(tmp_path):
    """A function that uploads `content`, runs the worker, and returns the upload's URL."""

    def upload_file(client, content, form_url=MEMBER_UPLOAD_URL):
        with write_export_file(tmp_path, content).open("rb") as file:
            upload_url = client.post(form_url, {"file": file}).url
        process_uploads()
        return upload_url

    return upload_file


@pytest.fixture
def old_review(movie_catalogue, member):
    """A review of Heat that is older than those in `LETTERBOXD_FILES`."""
    heat = create_item(movie_catalogue, "Heat", fields={"year": 1995})
    review = create_review(heat, 1, "From long ago.", member)
    Review.objects.update(written_at=review.written_at.replace(year=2001))
    return review


def submit_form(client, upload_url, button, choices=None):
    """Submit with `button`, run the worker, and return the page. `choices` is by entry id."""
    client.post(upload_url, {button: "", **(choices or {})})
    process_uploads()
    return client.get(upload_url)


def snapshot_database():
    item_fields = ("id", "title", "search_key", "review_count", "star_points")
    return {
        "items": list(Item.objects.values(*item_fields, "categories", "item_attributes")),
        "reviews": list(Review.objects.values("id", "stars", "text", "written_at", "changed_at")),
        "revisions": list(Revision.objects.all()),
        "watchlist": list(WatchlistEntry.objects.all()),
        "members": list(Member.objects.all()),
    }


def test_preview_is_private_writes_nothing_and_keeps_no_file(upload_file, client):
    url = upload_file(client, build_google_maps_json(("Tower", 48.8, 2.3)))
    upload = Upload.objects.get()
    assert "dated record of where you have been" in client.get(url).text
    assert Item.objects.count() == Review.objects.count() == 0
    assert not (settings.DATA_DIR / "uploads" / upload.file.name).exists()
    for staff_client in (create_staff_client("Curator"), create_staff_client("Moderator")):
        assert staff_client.get(url).status_code == 404
        assert staff_client.post(url, {"confirm": ""}).status_code == 404
    assert create_staff_client("Curator").get(f"{STAFF_UPLOAD_URL}{upload.id}/").status_code == 404

    submit_form(client, url, "undo")
    assert not UploadEntry.objects.exists()


def test_missing_item_is_proposed_and_its_review_is_public_once_approved(
    upload_file, client, member
):
    url = upload_file(client, IMDB_CSV_BY_LAYOUT[2024])
    assert "It is television" in submit_form(client, url, "confirm").text
    item = member.proposals.get()
    assert not item.is_published
    assert item.imdb_id == "tt0113277"
    assert not Category.objects.exists()
    assert not Review.objects.public().exists()

    expected = snapshot_database()
    submit_form(client, upload_file(client, IMDB_CSV_BY_LAYOUT[2016]), "confirm")
    assert snapshot_database() == expected

    run_admin_action(create_staff_client("Curator"), "publish", item)
    assert Review.objects.public().get().stars == 4.5


def test_rejecting_a_proposal_keeps_its_imported_review(upload_file, client, member):
    submit_form(client, upload_file(client, IMDB_CSV_BY_LAYOUT[2024]), "confirm")
    run_admin_action(create_staff_client("Curator"), "turn_down", member.proposals.get())
    assert member.reviews.count() == 1
    assert not Item.objects.get().is_proposed


def test_member_can_choose_a_candidate_or_skip_an_entry(
    movie_catalogue, upload_file, client, member
):
    first_candidate = create_item(movie_catalogue, "Heat", fields={"year": 1996})
    second_candidate = create_item(movie_catalogue, "Heat!", fields={"year": 1996})
    url = upload_file(client, LETTERBOXD_FILES)
    assert "1 needs an answer" in client.get(url).text
    entry_ids = {str(entry): str(entry.id) for entry in UploadEntry.objects.all()}
    choices = {
        entry_ids["Heat (1995)"]: second_candidate.id,
        entry_ids["The Matrix (1999)"]: "skip",
        entry_ids["Alien (1979)"]: first_candidate.id,  # Not one of its candidates, so ignored.
    }
    submit_form(client, url, "confirm", choices)
    assert member.reviews.get().item == second_candidate
    assert member.watchlist_entries.get().item.title == "Alien"


def test_undo_reverts_everything_except_later_edits(old_review, upload_file, client, member):
    expected = snapshot_database()
    url = upload_file(client, LETTERBOXD_FILES)
    submit_form(client, url, "confirm")
    assert member.reviews.get(id=old_review.id).stars == 4.5
    submit_form(client, url, "undo")
    assert snapshot_database() == expected

    url = upload_file(client, LETTERBOXD_FILES)
    submit_form(client, url, "confirm")
    create_review(old_review.item, 2, "Said since.", member)
    submit_form(client, url, "undo")
    assert member.reviews.get().text == "Said since."


def test_interrupted_import_resumes_and_can_be_undone(upload_file, client, monkeypatch):
    expected = snapshot_database()
    url = upload_file(client, LETTERBOXD_FILES)
    write_entries = member_history.write_entries

    def exit_on_second_batch(*args, **kwargs):
        if UploadEntry.objects.filter(is_written=True).exists():
            raise SystemExit
        write_entries(*args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(member_history, "WRITE_BATCH_SIZE", 1)
        patch.setattr(member_history, "write_entries", exit_on_second_batch)
        with pytest.raises(SystemExit):
            submit_form(client, url, "confirm")
    progress_bar = parse_html(client.get(url)).find(".//progress")
    assert (progress_bar.get("value"), progress_bar.get("max")) == ("1", "4")

    process_uploads()
    assert "Reviews added: 2." in client.get(url).text
    submit_form(client, url, "undo")
    assert snapshot_database() == expected


def test_staff_preview_import_and_undo_a_dataset(upload_file, tmp_path):
    path = write_export_file(tmp_path, "item,title\n1,Fargo (old)\n")
    run_command("import_data", path, "--catalogue=movies")
    curator = create_staff_client("Curator")
    expected = snapshot_database()

    files = {"items.csv": ITEMS_CSV, "reviews.csv": REVIEWS_CSV}
    url = upload_file(curator, files, STAFF_UPLOAD_URL)
    report = curator.get(url).context["upload"].report
    assert report["reviews"] == 2
    assert [line_number for line_number, _ in report["skipped"]] == [4, 5]
    assert snapshot_database() == expected

    page_text = " ".join(submit_form(curator, url, "confirm").text.split())
    assert "Items: 1 added, 1 updated. Reviews: 2 added" in page_text
    submit_form(curator, url, "undo")
    assert snapshot_database() == expected


def test_failed_upload_shows_its_error_and_blocks_no_other(upload_file, client):
    assert "not an export from" in client.get(upload_file(client, "a,b\n")).text
    assert "Nothing is public yet" in client.get(upload_file(client, IMDB_CSV)).text


def test_size_and_row_limits_are_enforced(upload_file, client, monkeypatch):
    url = upload_file(client, {"ratings.csv": bytes(201 * 10**6)})
    assert "200 MB once unpacked" in client.get(url).text

    response = client.post(
        MEMBER_UPLOAD_URL, "", "multipart/form-data", headers={"Content-Length": "31000000"}
    )
    assert response.status_code == 413
    assert "30 MB" in response.text

    monkeypatch.setattr("reviewsite.transfer.formats.common.MAX_MEMBER_EXPORT_ROWS", 1)
    assert "can have 1 rows" in client.get(upload_file(client, IMDB_CSV)).text


def test_expired_upload_is_deleted_with_its_entries(upload_file, client):
    upload_file(client, IMDB_CSV)
    Upload.objects.update(created_at=timezone.now() - timedelta(days=UPLOAD_RETENTION_DAYS + 1))
    process_uploads()
    assert not UploadEntry.objects.exists()


def test_markup_in_an_upload_is_escaped(upload_file, client):
    content = build_google_maps_json((HOSTILE_TEXT, 1, 1)).replace("Great view.", "<xss>")
    url = upload_file(client, content)
    assert_no_injected_markup(parse_html(client.get(url)), url)
    assert "&lt;xss" in client.get(url).text


def test_undo_keeps_the_revisions_of_a_review_edited_since(old_review, upload_file, client, member):
    url = upload_file(client, LETTERBOXD_FILES)
    submit_form(client, url, "confirm")
    save_review(member, old_review.item, stars=2)
    submit_form(client, url, "undo")
    assert old_review.revisions.filter(text="From long ago.").exists()


def test_imports_of_the_same_review_are_undone_newest_first(
    movie_catalogue, upload_file, client, member
):
    set_watchlisted(member, create_item(movie_catalogue, "Heat", fields={"year": 1995}), True)
    first_url = upload_file(client, LETTERBOXD_FILES["reviews.csv"])
    submit_form(client, first_url, "confirm")
    second_url = upload_file(client, IMDB_CSV)
    submit_form(client, second_url, "confirm")
    assert not member.watchlist_entries.exists()

    assert "Undo that first" in submit_form(client, first_url, "undo").text
    submit_form(client, second_url, "undo")
    submit_form(client, first_url, "undo")
    assert not Review.objects.exists()
    assert member.watchlist_entries.count() == 1


def test_undo_keeps_an_item_that_staff_have_edited(upload_file):
    curator = create_staff_client("Curator")
    url = upload_file(curator, ITEMS_CSV, STAFF_UPLOAD_URL)
    submit_form(curator, url, "confirm")
    Item.objects.filter(title="Heat").update(description="By hand.")
    submit_form(curator, url, "undo")
    assert Item.objects.get().title == "Heat"


def test_places_with_one_name_stay_distinct_and_undo_deletes_rejected_proposals(
    upload_file, client, member
):
    url = upload_file(client, build_google_maps_json(("Café", 1, 1), ("Café", 1.012, 1)))
    submit_form(client, url, "confirm")
    assert member.reviews.count() == 2
    run_admin_action(create_staff_client("Curator"), "turn_down", *member.proposals.all())
    submit_form(client, url, "undo")
    assert not Item.objects.exists()


def test_match_follows_a_merge_made_after_the_preview(movie_catalogue, upload_file, client, member):
    matched_item = create_item(movie_catalogue, "Heat", fields={"year": 1995})
    merge_target = create_item(movie_catalogue, "Fuego", fields={"year": 1995})
    url = upload_file(client, IMDB_CSV)
    choices = {str(UploadEntry.objects.first().id): matched_item.id}
    merge_items(merge_target, matched_item)
    submit_form(client, url, "confirm", choices)
    assert member.reviews.get().item == merge_target
