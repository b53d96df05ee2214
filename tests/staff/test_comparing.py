"""The "Compare models" page."""

import csv

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from recommender.engine.registry import RANKER_SPECS
from recommender.models import Comparison
from recommender.services.comparison import run_requested_comparison
from recommender.tasks import run_training_stages
from tests.factories import create_item, create_member, create_review
from tests.staff.client import submit_admin_form

PAGE_URL = "/admin/compare/"


@pytest.fixture
def clustered_ratings(movie_catalogue):
    """Two clusters of members, among too many items for a random ranker to find their likes."""
    items = [create_item(movie_catalogue, f"Film {index}") for index in range(40)]
    for index in range(36):
        member = create_member()
        for item in items[index % 2 :: 2][-3:]:
            create_review(item, 5, member=member)


def start_comparison(client):
    return submit_admin_form(client, "compare/start/")


def test_requested_comparison_runs_once_and_is_shown(clustered_ratings, curator, monkeypatch):
    monkeypatch.setattr("recommender.evaluation.experiments.compare.SMALL_SITE_MAX_REVIEWS", 0)
    assert "no results yet" in curator.get(PAGE_URL).text
    assert "comparison is waiting" in start_comparison(curator).text
    assert "already under way" in start_comparison(curator).text
    run_training_stages()

    response = curator.get(PAGE_URL)
    [job] = response.context["jobs"]
    assert {row.model for row in job.rows} == set(RANKER_SPECS)
    assert "farams" in job.best_models
    assert "random" not in job.best_models + job.tied_models
    assert "needs at least 300 ratings; the data has 108" in response.text
    assert "style=" not in response.text
    assert "http-equiv" not in response.text
    rows = csv.DictReader(curator.get(f"{PAGE_URL}figures.csv").text.splitlines())
    far_means = [row["mean"] for row in rows if (row["model"], row["measure"]) == ("far", "NDCG")]
    assert far_means == ["1"]
    assert "no results yet" in curator.get(PAGE_URL, {"catalogue": "attractions"}).text

    finished_at = Comparison.objects.get().finished_at
    assert f"are from {finished_at.day} {finished_at:%B %Y, %H:%M} UTC" in response.text
    run_training_stages()
    assert Comparison.objects.get().finished_at == finished_at


def test_too_little_data_is_explained(movie_catalogue, curator):
    start_comparison(curator)
    run_requested_comparison(movie_catalogue)
    html = curator.get(PAGE_URL).text
    assert "needs at least 30 members" in html
    assert "Compare now" in html


def test_failure_is_shown_and_keeps_the_last_result(movie_catalogue, curator, monkeypatch):
    Comparison.objects.create(catalogue=movie_catalogue, notes=["From before."])
    monkeypatch.setattr("recommender.services.comparison.load_evaluation_data", None)
    start_comparison(curator)
    run_training_stages()
    html = curator.get(PAGE_URL).text
    assert "The comparison failed" in html
    assert "From before." in html
    assert Comparison.objects.get().requested_at is None
    assert not movie_catalogue.stage_failures.exists()


def test_comparison_that_killed_the_worker_is_not_retried(movie_catalogue, curator):
    now = timezone.now()
    Comparison.objects.create(catalogue=movie_catalogue, requested_at=now, started_at=now)
    assert "A comparison is running" in curator.get(PAGE_URL).text
    run_requested_comparison(movie_catalogue)
    assert "The worker stopped" in curator.get(PAGE_URL).text
    assert "The worker stopped" not in start_comparison(curator).text


def test_view_permission_does_not_allow_starting(movie_catalogue, curator):
    permissions = Group.objects.get(name="Curator").permissions
    permissions.remove(permissions.get(codename="change_modelselection"))
    assert "Compare now" not in curator.get(PAGE_URL).text
    assert start_comparison(curator).status_code == 403
    assert not Comparison.objects.exists()
