"""When a catalogue is trained, what a run records, and which models it keeps."""

import pytest
from django.core.files.storage import storages
from django.db import OperationalError
from django.utils import timezone

from recommender.engine.rankers.blend.ranker import HybridRanker
from recommender.models import Stage
from recommender.recommendations import RecommendationRequest, Recommender
from recommender.services.model_management import request_training
from recommender.services.scheduling import is_training_due
from recommender.services.training import compute_data_version, fold_in_new_items, train_catalogue
from recommender.tasks import run_training_stages
from reviewsite.core.exceptions import InputError
from reviewsite.snapshots.models import TrainingRun
from reviewsite.snapshots.selections import SelectedModel
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review, create_two_genre_ratings
from tests.snapshots.factories import backdate_training_runs

PAST_ANY_COOLDOWN_SECONDS = 1000


@pytest.fixture
def items(movie_catalogue):
    return create_two_genre_ratings(movie_catalogue)


def get_run_states(catalogue):
    return list(catalogue.training_runs.order_by("id").values_list("state", flat=True))


def make_default_ranker_raise(patch, error, method_name="fit"):
    def raise_error(*arguments):
        raise error

    patch.setattr(HybridRanker, method_name, raise_error)


def test_empty_catalogue_is_not_trained(movie_catalogue):
    run_training_stages()
    assert not movie_catalogue.snapshots.exists()
    assert get_run_states(movie_catalogue) == []


def test_training_is_due_after_a_change_and_the_cooldown(movie_catalogue, items):
    assert is_training_due(movie_catalogue)
    run_training_stages()
    backdate_training_runs(PAST_ANY_COOLDOWN_SECONDS)
    assert not is_training_due(movie_catalogue)
    create_review(items["Western 1"], 1)
    assert is_training_due(movie_catalogue)
    backdate_training_runs(2)
    assert not is_training_due(movie_catalogue)


def test_training_is_due_again_once_pending_reviews_are_analysed(movie_catalogue, items):
    create_review(items["Western 1"], 5, "A great film.")
    train_catalogue(movie_catalogue)
    backdate_training_runs(PAST_ANY_COOLDOWN_SECONDS)
    assert not is_training_due(movie_catalogue)
    analyse_pending_reviews()
    assert is_training_due(movie_catalogue)


def test_replacing_a_deleted_item_changes_the_data_version(movie_catalogue, items):
    misspelt_item = create_item(movie_catalogue, "Alein")
    train_catalogue(movie_catalogue)
    backdate_training_runs(PAST_ANY_COOLDOWN_SECONDS)
    misspelt_item.delete()
    create_item(movie_catalogue, "Alien")
    assert is_training_due(movie_catalogue)


def test_run_records_its_inputs_and_owns_its_snapshots(movie_catalogue, items):
    movie_catalogue.model_selections.create(job="recommend", model="far", options="longest_body=2")
    start_time = timezone.now()
    train_catalogue(movie_catalogue)
    run = movie_catalogue.training_runs.get()
    assert (run.state, run.error) == ("succeeded", "")
    assert start_time <= run.started_at < run.finished_at <= timezone.now()
    assert run.data_version == compute_data_version(movie_catalogue)
    assert run.selections == [{"job": "recommend", "model": "far", "options": "longest_body=2"}]
    assert run.get_selected_models() == [SelectedModel("recommend", "far", "longest_body=2")]
    assert run.snapshots.count() == movie_catalogue.snapshots.count() == 6


@pytest.mark.parametrize(
    ("error", "expected_state", "expected_error"),
    [
        (MemoryError("no memory"), "failed", "MemoryError('no memory')"),
        (OperationalError("connection lost"), "interrupted", ""),
        (KeyboardInterrupt(), "interrupted", ""),
    ],
)
def test_run_records_why_it_ended(
    movie_catalogue, items, monkeypatch, error, expected_state, expected_error
):
    make_default_ranker_raise(monkeypatch, error)
    with pytest.raises(type(error)):
        train_catalogue(movie_catalogue)
    run = movie_catalogue.training_runs.get()
    assert (run.state, run.error) == (expected_state, expected_error)
    assert is_training_due(movie_catalogue)


def test_invalid_options_start_no_run(movie_catalogue, items):
    with pytest.raises(InputError, match="longest_body"):
        train_catalogue(movie_catalogue, "far", "longest_body=99")
    assert get_run_states(movie_catalogue) == []


def test_run_of_a_killed_process_is_marked_interrupted(movie_catalogue, items):
    train_catalogue(movie_catalogue)
    movie_catalogue.training_runs.create(data_version=1, state=TrainingRun.State.RUNNING)
    run_training_stages()
    assert get_run_states(movie_catalogue) == ["succeeded", "interrupted"]


def test_old_runs_are_deleted_unless_they_have_snapshots(movie_catalogue, items, monkeypatch):
    monkeypatch.setattr("reviewsite.snapshots.services.RUN_HISTORY_LENGTH", 2)
    train_catalogue(movie_catalogue)
    for _ in range(5):
        movie_catalogue.training_runs.create(data_version=1, state=TrainingRun.State.FAILED)
    train_catalogue(movie_catalogue)
    assert get_run_states(movie_catalogue) == ["succeeded", "failed", "failed", "succeeded"]


def test_only_the_current_and_previous_snapshots_are_kept(movie_catalogue, items):
    train_catalogue(movie_catalogue)
    first_files = list(movie_catalogue.snapshots.values_list("file", flat=True))
    train_catalogue(movie_catalogue)
    train_catalogue(movie_catalogue)
    assert movie_catalogue.snapshots.count() == 2 * len(first_files)
    assert not any(storages["models"].exists(file) for file in first_files)


def test_unselected_model_is_deleted_once_the_data_changes(movie_catalogue, items):
    train_catalogue(movie_catalogue, "farams")
    train_catalogue(movie_catalogue, "clare")
    assert movie_catalogue.snapshots.filter(name="farams").exists()
    create_review(items["Western 1"], 1)
    train_catalogue(movie_catalogue)
    assert set(movie_catalogue.snapshots.values_list("name", flat=True)) == {"blend"}


@pytest.mark.parametrize("model_name", ["blend", "clare"])
def test_new_item_is_recommended_without_a_new_run(movie_catalogue, items, member, model_name):
    movie_catalogue.model_selections.create(job="recommend", model=model_name)
    create_review(items["Western 1"], 5, member=member)
    train_catalogue(movie_catalogue)
    items["Musical 4"].delete()
    new_item = create_item(movie_catalogue, "The Searchers", ["Western"], director=["John Ford"])
    run_training_stages()
    assert movie_catalogue.training_runs.count() == 1
    request = RecommendationRequest(2, only_unreviewed=True)
    texts_by_item = {
        recommendation.item: recommendation.explanation_text
        for recommendation in Recommender(movie_catalogue, member).recommend(request)
    }
    assert "John Ford" in texts_by_item[new_item]


def test_item_described_after_fold_in_is_predicted_and_its_rating_counts(
    movie_catalogue, items, member
):
    train_catalogue(movie_catalogue)
    create_item(movie_catalogue, "Charade")
    fold_in_new_items(movie_catalogue)
    new_item = create_item(movie_catalogue, "Charade", ["Musical"], director=["Stanley Donen"])
    fold_in_new_items(movie_catalogue)
    create_review(new_item, 5, member=member)
    recommender = Recommender(movie_catalogue, member)
    [recommendation] = recommender.recommend(RecommendationRequest(1))
    assert recommendation.item.title.startswith("Musical")
    assert "Charade" in recommendation.explanation_text
    assert list(recommender.predict_ratings([new_item.id])) == [new_item.id]


def test_failed_run_leaves_the_old_model_serving_and_other_catalogues_training(
    movie_catalogue, attraction_catalogue, items, member, monkeypatch
):
    create_review(items["Western 1"], 5, member=member)
    train_catalogue(movie_catalogue)
    expected = Recommender(movie_catalogue, member).recommend(RecommendationRequest(6))
    create_review(items["Musical 1"], 1)
    backdate_training_runs(PAST_ANY_COOLDOWN_SECONDS)
    create_item(attraction_catalogue, "Petra")
    save_file = storages["models"].save
    errors = [OSError("the disk is full")]

    def fail_on_first_ranker(name, content):
        content.seek(0)
        if b"weighted_sum" in content.readline() and errors:
            raise errors.pop()
        return save_file(name, content)

    monkeypatch.setattr(storages["models"], "save", fail_on_first_ranker)
    run_training_stages()
    assert get_run_states(movie_catalogue) == ["succeeded", "failed"]
    assert Recommender(movie_catalogue, member).recommend(RecommendationRequest(6)) == expected
    assert attraction_catalogue.snapshots.filter(job="recommend").exists()


def test_failed_training_backs_off_until_staff_request_a_run(movie_catalogue, items, monkeypatch):
    with monkeypatch.context() as patch:
        make_default_ranker_raise(patch, MemoryError())
        run_training_stages()
    run_training_stages()
    assert get_run_states(movie_catalogue) == ["failed"]
    assert movie_catalogue.stage_failures.get().stage == Stage.TRAINING
    request_training(movie_catalogue)
    run_training_stages()
    assert get_run_states(movie_catalogue) == ["failed", "succeeded"]
    assert not movie_catalogue.stage_failures.exists()


def test_failed_stage_is_retried_after_the_delay(movie_catalogue, items, monkeypatch):
    train_catalogue(movie_catalogue)
    create_item(movie_catalogue, "Charade")
    with monkeypatch.context() as patch:
        make_default_ranker_raise(patch, MemoryError(), "fold_in_items")
        run_training_stages()
    run_training_stages()
    failure = movie_catalogue.stage_failures.get()
    assert str(failure) == "Taking in new items failed, with MemoryError()"
    movie_catalogue.stage_failures.update(retry_at=timezone.now())
    run_training_stages()
    assert not movie_catalogue.stage_failures.exists()
