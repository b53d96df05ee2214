import json
import subprocess
import sys

import pytest
from django.core.mail import mailers

from reviewsite.core import env
from tests.commands import run_manage_py, start_manage_py
from tests.servers import find_free_port


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "reviews.example.org"),
        ("SITE_URL", "https://example.org/reviews"),
        ("DATABASE_URL", "mysql://me:hunter2@host/site"),
        ("DATABASE_URL", "postgres://me:hunter2/x@host/site"),
        ("DATABASE_URL", "postgres://me:hunter2@host"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "mail://me:hunter2@host"),
        ("STORAGE_URL", "/mnt/reviews"),
        ("STORAGE_URL", "file://"),
        ("STORAGE_URL", "s3:///prefix"),
        ("STORAGE_URL", "s3://me:hunter2@bucket/prefix"),
        ("CORS_ORIGINS", "https://a.example, b.example"),
        ("SECRET_KEY", "hunter2"),
        ("DATA_DIR", "/dev/null/data"),
        ("DEBUG", "maybe"),
        ("COMPILE_QUERIES", "sometimes"),
        ("RATE_LIMIT", "0"),
        ("BACKUP_HOURS", "daily"),
        ("LOG_LEVEL", "loud"),
    ],
)
def test_invalid_variable_gives_a_one_line_error_without_secrets(tmp_path, name, value):
    process = start_manage_py(
        tmp_path,
        environment={name: value},
        program=(sys.executable, "-c", "import reviewsite.settings"),
        stderr=subprocess.PIPE,
    )
    _, stderr = process.communicate()
    [error_line] = stderr.splitlines()
    assert process.returncode == 1
    assert error_line.startswith(name)
    assert "hunter2" not in error_line


def test_storage_url_requires_a_secret_key(tmp_path):
    result = run_manage_py(tmp_path, "help", STORAGE_URL="file:///")
    assert "SECRET_KEY must be set" in result.stderr


@pytest.fixture
def load_storage_options(tmp_path):
    """A function from `STORAGE_URL` to the "models" storage's options, with [s3] stubbed."""
    (tmp_path / "storages.py").touch()
    (tmp_path / "botocore").mkdir()
    (tmp_path / "botocore/__init__.py").touch()
    (tmp_path / "botocore/config.py").write_text("Config = dict")
    script = "import json; from reviewsite import settings; print(json.dumps(settings.STORAGES))"

    def load_storage_options(url):
        environment = {"STORAGE_URL": url, "SECRET_KEY": "k" * 50, "PYTHONPATH": str(tmp_path)}
        process = start_manage_py(
            tmp_path, environment=environment, program=(sys.executable, "-c", script)
        )
        stdout, _ = process.communicate()
        assert process.returncode == 0
        return json.loads(stdout)["models"]["OPTIONS"]

    return load_storage_options


@pytest.mark.parametrize(("prefix", "location"), [("/", "models"), ("/a/b/", "a/b/models")])
def test_s3_prefix_may_have_a_trailing_slash(load_storage_options, prefix, location):
    options = load_storage_options(f"s3://bucket{prefix}")
    assert options["bucket_name"] == "bucket"
    assert options["location"] == location


def test_s3_times_out_within_30_seconds_and_spools_large_files(load_storage_options):
    options = load_storage_options("s3://bucket")
    client_config = options["client_config"]
    seconds_per_attempt = client_config["connect_timeout"] + client_config["read_timeout"]
    assert seconds_per_attempt * client_config["retries"]["total_max_attempts"] <= 30
    assert 0 < options["max_memory_size"] < 10**8


def test_storage_directory_may_contain_a_space(load_storage_options, tmp_path):
    directory = tmp_path / "our files"
    directory.mkdir()
    assert load_storage_options(directory.as_uri()) == {"location": str(directory / "models")}


def test_origin_is_normalised_as_in_the_origin_header():
    origin = env.parse_origin("SITE_URL", "HTTPS://Reviews.Example.org:443/")
    assert origin.geturl() == "https://reviews.example.org"


def test_unreachable_database_gives_a_one_line_error_without_the_password(tmp_path):
    database_url = f"postgres://me:hunter2@127.0.0.1:{find_free_port()}/x"
    [error_line] = run_manage_py(tmp_path, "migrate", DATABASE_URL=database_url).stderr.splitlines()
    assert "DATABASE_URL" in error_line
    assert "hunter2" not in error_line


def test_deployment_check_passes_with_only_an_https_site_url(tmp_path):
    result = run_manage_py(tmp_path, "check", "--deploy", SITE_URL="https://reviews.example.org")
    assert result.stdout + result.stderr == "System check identified no issues (0 silenced).\n"


def test_email_url_configures_the_mailer(settings):
    config = env.build_mailer_config("smtp+tls://me:p%40ss@mail.example.org:587")
    settings.MAILERS = {"default": config}
    mailer = mailers.default
    assert (mailer.host, mailer.port, mailer.use_tls) == ("mail.example.org", 587, True)
    assert (mailer.username, mailer.password, mailer.timeout) == ("me", "p@ss", 10)


@pytest.mark.parametrize("path", ["/", "/nowhere/at/all/", "/accounts/login/", "/api/docs/"])
def test_content_security_policy_allows_only_same_origin_resources(db, client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
