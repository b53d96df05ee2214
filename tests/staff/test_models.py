"""The "Models and workers" page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from recommender.model_types import PREDICTOR, RANKER
from recommender.models import TrainingState
from recommender.services.scheduling import is_training_due
from recommender.services.training import train_catalogue
from recommender.serving import ServingModels
from recommender.tasks import run_training_stages
from reviewsite.core.queue.heartbeat import record_heartbeat
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.account_deletion import delete_member
from tests.factories import create_item, create_member, create_review, create_two_genre_ratings
from tests.snapshots.factories import backdate_training_runs
from tests.staff.client import select_model, submit_admin_form

PAGE_URL = "/admin/models/"
SECONDS_PER_DAY = 86_400


@pytest.fixture
def items(movie_catalogue):
    items = create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    return items


def count_trained_fans(catalogue, items):
    """Return how many members liked Western 1 in the data that the serving model was fitted on."""
    model = ServingModels(catalogue).similar_items
    _, fan_count = model.compute_confidence(items["Western 1"].id, items["Western 2"].id)
    return fan_count


def get_rollback_target(client):
    return client.get(PAGE_URL).context["rollback_target"]


def submit_rollback(client):
    return submit_admin_form(client, "models/back/", to=get_rollback_target(client).id)


def test_train_now_does_not_wait_for_changes(items, movie_catalogue, curator):
    assert not is_training_due(movie_catalogue)
    assert "waiting for the worker" in submit_admin_form(curator, "models/train/").text
    run_training_stages()
    assert movie_catalogue.training_runs.filter(state="succeeded").count() == 2
    assert not is_training_due(movie_catalogue)


def test_rollback_survives_fold_ins_and_pauses_training_until_requested(
    items, movie_catalogue, curator
):
    create_review(items["Western 1"], 5)
    train_catalogue(movie_catalogue)
    for title in ("Late", "Later", "Latest"):
        create_item(movie_catalogue, title)
        run_training_stages()
    assert count_trained_fans(movie_catalogue, items) == 7
    run_id = get_rollback_target(curator).id
    assert "training is paused" in submit_rollback(curator).text
    assert [run.state for run in movie_catalogue.training_runs.all()] == [
        "rolled_back",
        "succeeded",
    ]
    assert "nothing was changed" in submit_admin_form(curator, "models/back/", to=run_id).text
    backdate_training_runs(SECONDS_PER_DAY)
    run_training_stages()
    assert count_trained_fans(movie_catalogue, items) == 6
    assert len(ServingModels(movie_catalogue).ranker.items) == movie_catalogue.items.count()
    submit_admin_form(curator, "models/train/")
    run_training_stages()
    assert count_trained_fans(movie_catalogue, items) == 7
    assert not TrainingState.get_or_default(movie_catalogue).is_paused


def test_rollback_restores_the_model_selection(items, movie_catalogue, curator):
    for model_name, options in (("far", {"longest_body": 2}), ("random", {})):
        select_model(curator, "recommend", model_name, **options)
        run_training_stages()
    submit_rollback(curator)
    create_item(movie_catalogue, "Late")
    run_training_stages()
    assert "Serving: <b>far</b> longest_body=2" in curator.get(PAGE_URL).text


def test_rollback_is_refused_during_a_run_or_for_another_run(items, movie_catalogue, curator):
    train_catalogue(movie_catalogue)
    for run_id in ("", "x", movie_catalogue.training_runs.first().id):
        assert "nothing was changed" in submit_admin_form(curator, "models/back/", to=run_id).text
    movie_catalogue.training_runs.create(data_version=1)
    assert "A training is running, since" in curator.get(PAGE_URL).text
    assert "Go back once it has ended" in submit_rollback(curator).text
    assert not TrainingState.get_or_default(movie_catalogue).is_paused


def test_pause_does_not_keep_a_deleted_member_in_the_models(items, movie_catalogue, curator):
    train_catalogue(movie_catalogue)
    submit_rollback(curator)
    delete_member(items["Western 1"].reviews.first().member)
    backdate_training_runs(SECONDS_PER_DAY)
    run_training_stages()
    assert count_trained_fans(movie_catalogue, items) == 5
    assert get_rollback_target(curator) is None


def test_failed_run_is_shown_and_consumes_the_request(items, movie_catalogue, curator, monkeypatch):
    monkeypatch.setattr("recommender.services.training.load_dataset", None)
    submit_admin_form(curator, "models/train/")
    run_training_stages()
    assert "Training failed, with TypeError" in curator.get(PAGE_URL).text
    assert TrainingState.get_or_default(movie_catalogue).requested_at is None
    assert movie_catalogue.training_runs.first().state == "failed"


def test_worker_validates_the_selected_model_against_baselines(items, movie_catalogue, curator):
    for _ in range(5):
        rater = create_member()
        for title in ("Western 1", "Western 2"):
            create_review(items[title], 5, member=rater)
    select_model(curator, "recommend", "far", longest_body=2)
    assert "until far is trained" in curator.get(PAGE_URL).text
    run_training_stages()
    response = curator.get(PAGE_URL)
    status = response.context["job_statuses"][0]
    scores = status.validation.scores
    assert status.serving_name == "far"
    assert status.validation.test_case_count == 21
    assert list(scores) == ["far longest_body=2", "blend", "popular", "random"]
    assert scores["blend"] > scores["random"]
    assert f"<td>{scores['blend']:.3f}</td>" in response.text
    validated_at = TrainingState.get_or_default(movie_catalogue).validated_at
    run_training_stages()
    assert TrainingState.get_or_default(movie_catalogue).validated_at == validated_at


@pytest.mark.parametrize("model_type", [RANKER, PREDICTOR], ids=lambda model_type: model_type.job)
def test_each_form_starts_from_the_default_options(movie_catalogue, curator, model_type):
    create_item(movie_catalogue, "Fargo")
    for model_name in model_type.specs:
        select_model(curator, model_type.job, model_name)
        selections = movie_catalogue.model_selections.values_list("model", "options")
        assert list(selections) == [(model_name, "")]


def test_invalid_selection_is_rejected(movie_catalogue, curator):
    create_item(movie_catalogue, "Fargo")
    assert "cannot recommend" in select_model(curator, "recommend", "item-knn").text
    response = select_model(curator, "recommend", "far", longest_body=9)
    assert "longest_body must be at least 1 and at most 8" in response.text
    assert not movie_catalogue.model_selections.exists()


def test_worker_heartbeats_and_the_backlog_are_shown(movie_catalogue, curator):
    create_review(create_item(movie_catalogue, "Fargo"), 4, "Unread.")
    Review.objects.update(pending_since=timezone.now() - timedelta(hours=2))
    record_heartbeat("reading")
    response = curator.get(PAGE_URL)
    worker_statuses = response.context["worker_statuses"]
    assert [status.is_alive for status in worker_statuses] == [True, False, False, False]
    assert "1, the oldest for 2\xa0hours" in response.text
