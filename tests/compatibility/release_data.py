"""The files that a release recorded, and the code that reads the same data from a running site."""

import csv
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

RELEASE_DIRECTORY = Path(__file__).with_name("releases") / "0.1.0"
BACKUP_PATH = RELEASE_DIRECTORY / "backup.zip"
EXPORT_PATH = RELEASE_DIRECTORY / "export.zip"
EXPECTED_PATH = RELEASE_DIRECTORY / "expected.json.gz"

# Placeholders: they open nothing but a restored copy of the fixture.
PASSWORD = "not-a-real-password"
API_TOKEN = "rs_not-a-real-token"

# The responses to these hold stored data only, so they need no trained model.
_API_URLS = {
    None: [
        "catalogues/",
        "categories/?catalogue=attractions",
        "attribute-types/?catalogue=movies",
        "items/?catalogue=movies&sort=id&page_size=100",
        "items/?q=angry",
        "items/1/",
        "items/1/opinions/",
        "reviews/?item=1&sort=id&page_size=100",
        "reviews/?q=projector",
        "members/?name=alice",
    ],
    "alice": [
        "me/to-see/",
        "me/not-interested/",
        "me/interests/",
        "me/proposals/",
        "me/tokens/",
    ],
}


def parse_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def parse_archive(file):
    """Return the parsed content of each CSV and JSON file in a zip, by name."""
    with ZipFile(file) as archive:
        return {
            name: (json.loads if name.endswith(".json") else parse_csv)(archive.read(name))
            for name in archive.namelist()
        }


def export_catalogue(site, slug):
    """Return the rows of each file that `export_data` writes, by file name."""
    with TemporaryDirectory() as directory:
        site.run_command("export_data", directory, "--catalogue", slug)
        return {path.name: parse_csv(path.read_bytes()) for path in Path(directory).iterdir()}


def export_member(site, username):
    """Return the parsed files of the zip that a member downloads from their settings."""
    return parse_archive(io.BytesIO(site.get("/settings/data/export/", username=username).content))


def read_stored_data(site):
    """Return what the API and the exports show of a site's database."""
    comparison = site.get("/admin/compare/figures.csv?catalogue=movies", username="owner")
    return {
        "api": {
            url: site.get(f"/api/v1/{url}", username=username).json()
            for username, urls in _API_URLS.items()
            for url in urls
        },
        "catalogues": {slug: export_catalogue(site, slug) for slug in ("movies", "attractions")},
        "members": {name: export_member(site, name) for name in ("alice", "bob", "carol")},
        "comparison": parse_csv(comparison.content),
    }
