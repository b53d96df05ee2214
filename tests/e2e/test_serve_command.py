import re
import socket
from urllib.parse import urlsplit
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.commands import check_manage_py, run_manage_py
from tests.e2e.live_site import LiveSite


def test_new_site_prints_the_first_staff_link_and_shuts_down_cleanly(tmp_path):
    with LiveSite(tmp_path) as site:
        first_staff_url = re.search(r"http://\S+/accounts/first/\S+", site.banner)[0]
        with urlopen(first_staff_url, timeout=60) as response:
            assert b"Make the first account" in response.read()
    assert site.process.returncode == 0
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(site.url).port))


def test_existing_database_is_backed_up_before_migration(tmp_path):
    check_manage_py(tmp_path, "migrate", "catalogue")
    with LiveSite(tmp_path):
        [backup_path] = (tmp_path / "backups").iterdir()
    with ZipFile(backup_path) as archive:
        assert b"Attractions" in archive.read("tables/catalogue_catalogue.jsonl")
        assert "tables/reviews_review.jsonl" not in archive.namelist()


def test_port_conflict_gives_a_one_line_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, port = listener.getsockname()
        result = run_manage_py(tmp_path, "serve", f"--port={port}")
    assert result.returncode == 1
    assert "--port" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_command_on_an_unmigrated_database_suggests_migrate(tmp_path):
    assert "Run `migrate` first" in run_manage_py(tmp_path, "train").stderr
