"""Backup and restore. The commands run in subprocesses, as a backup reads only committed rows."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from zipfile import ZipFile

import pytest

from reviewsite.operations.backup import schedule
from tests.commands import check_manage_py, run_manage_py
from tests.compatibility.release_data import BACKUP_PATH


def run_python(data_directory, code, **environment):
    return check_manage_py(data_directory, "shell", "-v0", "-c", code, **environment)


def run_shell_script(data_directory, function_name, **environment):
    code = f"from tests.operations import shell_scripts; shell_scripts.{function_name}()"
    return run_python(data_directory, code, **environment)


def execute_sql(data_directory, sql):
    with closing(sqlite3.connect(data_directory / "site.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def read_archive(path):
    """Return the entries by name: bytes for stored files, and parsed JSON lines for the rest."""
    with ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    return {
        name: data if name.startswith("files/") else list(map(json.loads, data.splitlines()))
        for name, data in entries.items()
    }


@pytest.fixture(scope="module")
def source_directory(tmp_path_factory):
    """The `DATA_DIR` of a populated site."""
    data_directory = tmp_path_factory.mktemp("site")
    check_manage_py(data_directory, "migrate")
    run_shell_script(data_directory, "populate_site")
    return data_directory


@pytest.fixture(scope="module")
def backup_path(source_directory):
    default_path = check_manage_py(source_directory, "backup").strip()
    return shutil.move(default_path, source_directory / "site.zip")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_restored_site_is_identical_and_usable(backup_path, tmp_path, request, database):
    url = request.getfixturevalue("postgres").create_database() if database == "postgres" else ""
    check_manage_py(tmp_path, "restore", backup_path, DATABASE_URL=url)
    check_manage_py(tmp_path, "backup", tmp_path / "second.zip", DATABASE_URL=url)
    assert read_archive(tmp_path / "second.zip") == read_archive(backup_path)
    output = run_shell_script(tmp_path, "exercise_restored_site", DATABASE_URL=url)
    assert output == "2 5 b'pixels'\n"
    assert "not empty" in run_manage_py(tmp_path, "restore", backup_path, DATABASE_URL=url).stderr


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_older_backup_restores_into_an_emptied_site_with_models(tmp_path, request, database):
    url = request.getfixturevalue("postgres").create_database() if database == "postgres" else ""
    check_manage_py(tmp_path, "migrate", DATABASE_URL=url)
    create_snapshot = (
        "run = TrainingRun.objects.create(catalogue=Catalogue.objects.first(), data_version=1);"
        "run.snapshots.create(catalogue=run.catalogue, file='model', format_version=2)"
    )
    run_python(tmp_path, create_snapshot, DATABASE_URL=url)
    check_manage_py(tmp_path, "restore", BACKUP_PATH, DATABASE_URL=url)
    code = "print(Token.objects.get().name, Snapshot.objects.count())"
    assert run_python(tmp_path, code, DATABASE_URL=url) == "Laptop 0\n"


def test_backup_is_private_omits_sessions_and_is_never_overwritten(source_directory, backup_path):
    entries = read_archive(backup_path)
    assert backup_path.stat().st_mode & 0o077 == 0
    assert "tables/django_session.jsonl" not in entries
    assert not [name for name in entries if name.startswith("tables/snapshots_")]
    stored_files = {data for name, data in entries.items() if name.startswith("files/")}
    assert stored_files == {b"pixels", b"rows"}
    assert "already exists" in run_manage_py(source_directory, "backup", backup_path).stderr


def test_missing_pictures_are_reported_by_backup_and_cleared_by_restore(source_directory, tmp_path):
    assert "omits" not in run_manage_py(source_directory, "backup", tmp_path / "full.zip").stderr
    empty_storage = {"STORAGE_URL": tmp_path.as_uri(), "SECRET_KEY": "k" * 50}
    result = run_manage_py(source_directory, "backup", tmp_path / "no-files.zip", **empty_storage)
    assert result.returncode == 0
    assert result.stderr.count("omits 1 of 1 pictures") == 1

    check_manage_py(tmp_path / "site", "restore", tmp_path / "no-files.zip")
    assert execute_sql(tmp_path / "site", "SELECT DISTINCT picture FROM catalogue_item") == [("",)]


def test_corrupt_backup_restores_nothing(backup_path, tmp_path):
    data = bytearray(backup_path.read_bytes())
    data[data.index(b"tables/accounts_token.jsonl") + 60] ^= 1
    corrupt_path = tmp_path / "corrupt.zip"
    corrupt_path.write_bytes(data)
    assert "nothing was restored" in run_manage_py(tmp_path, "restore", corrupt_path).stderr
    assert execute_sql(tmp_path, "SELECT count(*) FROM catalogue_item") == [(0,)]


def test_storage_error_is_reported_and_restores_nothing(backup_path, tmp_path):
    (tmp_path / "media").write_text("not a directory")
    assert "Check STORAGE_URL" in run_manage_py(tmp_path, "restore", backup_path).stderr
    assert execute_sql(tmp_path, "SELECT count(*) FROM catalogue_item") == [(0,)]


def test_backup_of_an_older_schema_restores_into_a_migrated_site(tmp_path):
    old_site = tmp_path / "old"
    new_site = tmp_path / "new"
    check_manage_py(old_site, "migrate", "catalogue", "0002")
    execute_sql(old_site, "UPDATE catalogue_catalogue SET name = 'Cinema' WHERE slug = 'movies'")
    check_manage_py(new_site, "migrate")
    check_manage_py(new_site, "restore", check_manage_py(old_site, "backup").strip())
    code = "print(Catalogue.objects.first(), Group.objects.count(), Review.objects.count())"
    assert run_python(new_site, code) == "Cinema 2 0\n"


def test_backup_from_before_renames_keeps_its_rows_and_files(source_directory, tmp_path):
    """Both apps have renamed tables or columns since, and `Upload.file` was not a `FileField`."""
    old_site = shutil.copytree(source_directory, tmp_path / "old")
    check_manage_py(old_site, "migrate", "transfer", "0001")
    check_manage_py(old_site, "migrate", "accounts", "0003")
    check_manage_py(old_site, "backup", tmp_path / "old.zip")
    assert "tables/transfer_entry.jsonl" in read_archive(tmp_path / "old.zip")

    check_manage_py(tmp_path / "new", "restore", tmp_path / "old.zip")
    code = "print(Token.objects.get().name, Upload.objects.get().file)"
    token_name, upload_file_name = run_python(tmp_path / "new", code).split()
    assert token_name == "script"
    assert (tmp_path / "new/uploads" / upload_file_name).read_bytes() == b"rows"


def test_scheduled_backup_runs_when_due_and_prunes_only_scheduled_backups(
    db, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(schedule, "create_backup", lambda path: path.touch())
    settings.BACKUP_DIR = tmp_path
    settings.BACKUPS_KEPT = 2
    assert schedule.create_backup_if_due() is None
    for name in ("backup-2001.zip", "scheduled-2002.zip", "scheduled-2003.zip"):
        (tmp_path / name).touch()
    settings.BACKUP_HOURS = 6
    assert schedule.create_backup_if_due() is None

    due_time = time.time() + 6 * 3600
    monkeypatch.setattr(time, "time", lambda: due_time)
    new_path = schedule.create_backup_if_due()
    remaining_names = {path.name for path in tmp_path.iterdir()}
    assert remaining_names == {"backup-2001.zip", "scheduled-2003.zip", new_path.name}


def test_maintenance_task_deletes_expired_sessions_and_creates_one_backup(
    source_directory, tmp_path
):
    site = shutil.copytree(source_directory, tmp_path / "site")
    execute_sql(
        site,
        """INSERT INTO django_session (session_key, session_data, expire_date)
        VALUES ('expired', '', '2001-01-01 00:00:00'), ('current', '', '2999-01-01 00:00:00')""",
    )
    code = (
        "from reviewsite.celery import app; app.loader.import_default_modules(); "
        "task = app.tasks[app.conf.beat_schedule['operations.keep_house']['task']]; task(); task()"
    )
    run_python(site, code, BACKUP_HOURS="24")
    assert execute_sql(site, "SELECT session_key FROM django_session") == [("current",)]
    [scheduled_path] = (site / "backups").iterdir()
    assert scheduled_path.name.startswith("scheduled-")
    assert "Western 1" in str(read_archive(scheduled_path)["tables/catalogue_item.jsonl"])
