"""Record the files in `releases/` with the code that is checked out.

    python -m tests.compatibility.record_release

The SQL and form inputs here are those of release 0.1.0. See README.md.
"""

import csv
import gzip
import io
import json
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from PIL import Image

from tests.compatibility.release_data import (
    API_TOKEN,
    BACKUP_PATH,
    EXPECTED_PATH,
    EXPORT_PATH,
    PASSWORD,
    RELEASE_DIRECTORY,
    export_catalogue,
    export_member,
    read_stored_data,
)
from tests.compatibility.site_process import RECORDING_TIME, SiteProcess

DEMO_MOVIES_PATH = Path("reviewsite/demo/catalogues/movies.csv")
REVIEWED_ITEM_COUNT = 60
UNREVIEWED_ITEM_COUNT = 6

ATTRACTIONS = {
    "items.csv": "item,title,categories,city,latitude,longitude\n"
    "1,Old Lighthouse,Landmarks > Towers,Northport,60.1,5.2\n"
    "2,Glass Museum,Museums,Northport,60.2,5.3\n",
    "reviews.csv": "user,item,rating,text,date\nu1,1,3,The stairs are steep.,2025-01-01\n",
}
# Edits an item and a review, and adds an item, a category link, an attribute and a member.
ATTRACTIONS_UPDATE = {
    "items.csv": "item,title,categories,city\n"
    "1,Old Harbour Lighthouse,Landmarks > Towers|Museums,Northport|Southport\n"
    "3,Rose Garden,Parks,Southport\n",
    "reviews.csv": "user,item,rating,text,date\n"
    "u1,1,5,The view is superb.,2025-06-01\n"
    "u2,3,4,Lovely roses.,2025-06-02\n"
    "u2,99,4,This row names an unknown item.,2025-06-02\n",
}
# In Letterboxd's format: a film of the catalogue, a new film, and one for the watchlist.
MEMBER_HISTORY = {
    "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n"
    "2025-02-02,12 Monkeys,1995,u1,4.5\n2025-02-03,{new_title},2001,u2,2\n",
    "reviews.csv": "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    "2025-02-02,12 Monkeys,1995,u3,4.5,,The ending is brilliant.,,\n",
    "watchlist.csv": "Date,Name,Year,Letterboxd URI\n2025-02-04,Alien,1979,u4\n",
}


def main():
    RELEASE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        with SiteProcess(directory / "export-site", RECORDING_TIME) as site:
            record_export(site, directory)
        with SiteProcess(directory / "backup-site", RECORDING_TIME) as site:
            record_backup(site, directory)


def record_export(site, directory):
    """Export a simulated catalogue that is just large enough for every experiment."""
    site.run_command("migrate")
    import_demo_movies(site, directory, REVIEWED_ITEM_COUNT)
    site.run_command(
        *("simulate", "--catalogue=movies", "--members=50", "--reviews-each=14", "--text-share=0.8")
    )
    import_demo_movies(site, directory, REVIEWED_ITEM_COUNT + UNREVIEWED_ITEM_COUNT)
    site.run_command("export_data", directory / "export", "--catalogue=movies")
    files = {path.name: path.read_bytes() for path in sorted((directory / "export").iterdir())}
    EXPORT_PATH.write_bytes(build_zip(files))


def record_backup(site, directory):
    """Back up a site that has rows in every table, and record what that site shows."""
    site.run_command("migrate")
    import_demo_movies(site, directory, 30)
    site.run_command(
        *("simulate", "--catalogue=movies", "--members=40", "--reviews-each=9", "--text-share=0.12")
    )
    attractions_path = directory / "attractions.zip"
    attractions_path.write_bytes(build_zip(ATTRACTIONS))
    site.run_command("import_data", attractions_path, "--catalogue=attractions")
    create_members(site)
    add_member_activity(site)
    add_staff_activity(site)
    before_imports = {
        "attractions": export_catalogue(site, "attractions"),
        "carol": export_member(site, "carol"),
    }
    add_uploads(site)
    site.run_task("sentiment.read_reviews")
    site.run_task("recommender.train")
    site.execute_sql("INSERT INTO demo_demo (is_filled) VALUES (1)")
    expected = {"stored_data": read_stored_data(site), "before_imports": before_imports}
    EXPECTED_PATH.write_bytes(gzip.compress(json.dumps(expected, indent=1).encode(), mtime=0))
    BACKUP_PATH.unlink(missing_ok=True)
    site.run_command("backup", BACKUP_PATH)
    with ZipFile(BACKUP_PATH) as archive:
        tables = json.loads(archive.read("backup.json"))["tables"]
    empty_tables = [name for name, table in tables.items() if not table["rows"]]
    assert not empty_tables, f"the backup has no rows in {empty_tables}"


def import_demo_movies(site, directory, item_count):
    with DEMO_MOVIES_PATH.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    path = directory / "items.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows[:item_count]])
    site.run_command("import_data", path, "--catalogue=movies")


def create_members(site):
    """Create a superuser, a curator who may also view reports, and three ordinary members."""
    for username in ("owner", "curator", "alice", "bob", "carol"):
        site.run_command(
            "createsuperuser", "--noinput", f"--username={username}", f"--email={username}@a.test"
        )
    alice_id = "(SELECT id FROM accounts_member WHERE username = 'alice')"
    curator_id = "(SELECT id FROM accounts_member WHERE username = 'curator')"
    password_hash = PBKDF2PasswordHasher().encode(PASSWORD, salt="fixturefixturefixturefixture")
    token_digest = sha256(API_TOKEN.encode()).hexdigest()
    site.request("POST", "/api/v1/me/tokens/", {"name": "Laptop"}, username="alice")
    for statement in (
        "UPDATE accounts_member SET is_superuser = 0 WHERE username != 'owner'",
        "UPDATE accounts_member SET is_staff = 0 WHERE username NOT IN ('owner', 'curator')",
        f"UPDATE accounts_member SET password = '{password_hash}' WHERE username = 'alice'",
        f"UPDATE accounts_token SET digest = '{token_digest}'",
        f"""INSERT INTO accounts_member_groups (member_id, group_id)
            SELECT {curator_id}, id FROM auth_group WHERE name = 'Curator'""",
        f"""INSERT INTO accounts_member_user_permissions (member_id, permission_id)
            SELECT {curator_id}, id FROM auth_permission WHERE codename = 'view_report'""",
        f"""INSERT INTO account_emailaddress (user_id, email, verified, "primary")
            VALUES ({alice_id}, 'alice@a.test', 0, 1)""",
        """INSERT INTO account_emailconfirmation (email_address_id, created, "key")
            VALUES (1, '2026-01-01 00:00:00', 'not-a-real-key')""",
    ):
        site.execute_sql(statement)


def add_member_activity(site):
    def call_api(username, method, url, data=None):
        return site.request(method, f"/api/v1/{url}", data, username=username)

    draft = {"item": 1, "stars": 3, "text": "A first impression: the room is small."}
    review_id = call_api("alice", "POST", "reviews/", draft).json()["id"]
    final_text = "The acting is superb, but the projector was noisy."
    call_api("alice", "PATCH", f"reviews/{review_id}/", {"stars": 4.5, "text": final_text})
    call_api("alice", "POST", "reviews/", {"item": 3, "text": "Loved it!", "is_spoiler": True})
    call_api("alice", "PUT", "me/to-see/4/")
    call_api("alice", "PUT", "me/not-interested/5/")
    call_api("alice", "PUT", "me/interests/", {"categories": [1]})
    call_api("alice", "POST", "me/proposals/", {"catalogue": "movies", "title": "Paper Kites"})
    call_api("bob", "PUT", f"reviews/{review_id}/vote/")
    report = {"reason": "spoiler", "note": "It gives away the verdict."}
    call_api("bob", "PUT", f"reviews/{review_id}/report/", report)
    call_api("carol", "PUT", "me/to-see/2/")  # her import reviews this item, which removes it


def add_staff_activity(site):
    def post_form(url, data=None, files=None):
        response = site.request("POST", f"/admin/{url}", data, files=files, username="owner")
        assert response.status_code == 302, f"the form at {url} was rejected: {response.text}"

    picture = io.BytesIO()
    Image.new("RGB", (20, 30), "teal").save(picture, "PNG")
    # The form writes only the inputs that differ from their hidden initial values.
    unchanged_inputs = {"title": "12 Angry Men", "is_published": "on"}
    post_form(
        "catalogue/item/1/change/",
        unchanged_inputs
        | {f"initial-{name}": value for name, value in unchanged_inputs.items()}
        | {"slug": "twelve-angry-men"},
        files={"picture": ("poster.png", picture.getvalue())},
    )
    post_form(
        "sentiment/feature/add/",
        {"catalogue": 1, "name": "performance", "also_called": "acting, cast", "weight": 2},
    )
    post_form("sentiment/feature/add/", {"catalogue": 1, "name": "projector", "is_muted": "on"})
    post_form(
        "models/choose/predict/?catalogue=movies&model=user-knn",
        {"answered": "", "full_overlap": 7},
    )
    post_form("compare/start/?catalogue=movies")
    [(review_id,)] = site.execute_sql("SELECT MIN(id) FROM reviews_review WHERE text != ''")
    post_form("reviews/review/", {"action": "hide", "_selected_action": review_id})


def add_uploads(site):
    """Upload 1 is staff's and done, 2 is carol's and done, and 3 is bob's and in preview."""

    def upload_files(url, username, files):
        file_input = {"file": ("upload.zip", build_zip(files))}
        response = site.request("POST", url, username=username, files=file_input)
        site.run_task("transfer.import_uploads")
        return response.location

    def confirm_upload(url, username):
        site.request("POST", url, {"confirm": ""}, username=username)
        site.run_task("transfer.import_uploads")

    def build_history(new_title):
        return {name: text.format(new_title=new_title) for name, text in MEMBER_HISTORY.items()}

    url = upload_files("/admin/imports/?catalogue=attractions", "owner", ATTRACTIONS_UPDATE)
    confirm_upload(url, "owner")
    confirm_upload(upload_files("/settings/data/", "carol", build_history("Salt Road")), "carol")
    upload_files("/settings/data/", "bob", build_history("Winter Orchard"))


def build_zip(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


if __name__ == "__main__":
    main()
