"""The OpenAPI schema, the URLs and the commands' options match their snapshots."""

import re

import yaml
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from tests.compatibility.assertions import list_differences, load_snapshot
from tests.compatibility.site_process import SiteProcess

PROJECT_PACKAGES = ("reviewsite", "recommender", "sentiment")


def parse_yaml(text):
    return yaml.load(text, yaml.CSafeLoader)


def test_openapi_schema_is_unchanged(tmp_path):
    """The bounds of integer fields depend on the database, so this always uses SQLite."""
    with SiteProcess(tmp_path) as site:
        actual = site.get("/api/schema/").text
    expected = load_snapshot("openapi.yaml", actual)
    differences = list_differences(parse_yaml(expected), parse_yaml(actual))
    assert not differences, "\n".join(differences)


def test_url_paths_are_unchanged():
    """Each parameter is written as {}: converters, keywords, URL names and views are internal."""
    paths = {
        re.sub(r"<[^<>]+>", "{}", simplify_regex(pattern))
        for _, pattern, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns)
    }
    actual = "".join(f"{path}\n" for path in sorted(paths))
    assert paths == set(load_snapshot("urls.txt", actual).splitlines())


def test_command_help_is_unchanged(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PYTHON_COLORS", "0")
    sections = []
    for name, app_name in sorted(get_commands().items()):
        if app_name.startswith(PROJECT_PACKAGES):
            parser = load_command_class(app_name, name).create_parser("manage.py", name)
            # Django lists the options that all commands share last, from --version on.
            sections.append(parser.format_help().partition("\n  --version")[0])
    actual = "\n\n\n".join(sections) + "\n"
    assert actual == load_snapshot("help.txt", actual)
