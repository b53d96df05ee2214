"""With model files that are damaged, missing or outdated, pages fall back and the site retrains."""

import io

import pytest
from django.core.files.storage import storages

from recommender.engine.rankers.baselines import PopularityRanker
from recommender.engine.rankers.blend.ranker import HybridRanker
from recommender.model_types import RANKER
from recommender.models import TrainingState
from recommender.recommendations import RecommendationRequest, Recommender
from recommender.services.model_management import get_rollback_target, roll_back_models
from recommender.services.scheduling import is_training_due
from recommender.services.training import THESIS_RANKER_NAMES, train_catalogue
from recommender.serving import ServingModels
from recommender.tasks import run_training_stages
from reviewsite.snapshots import file_format
from reviewsite.snapshots.file_format import FORMAT_VERSION, write_arrays
from reviewsite.snapshots.storage import map_model_file
from tests.factories import create_two_genre_ratings


@pytest.fixture
def catalogue(movie_catalogue):
    create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    return movie_catalogue


def recommend_to_visitor(catalogue):
    return Recommender(catalogue, None).recommend(RecommendationRequest(6))


def truncate_bytes(content):
    return b""


def flip_middle_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


def rewrite_with_renamed_key(snapshot, data_directory, format_version=FORMAT_VERSION):
    """Rewrite the snapshot's file as if its class's last field had had another name."""
    arrays = dict(map_model_file(snapshot.file))
    key, array = arrays.popitem()
    buffer = io.BytesIO()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(file_format, "FORMAT_VERSION", format_version)
        write_arrays(arrays | {f"{key}_old": array}, buffer)
    (data_directory / "models" / snapshot.file).write_bytes(buffer.getvalue())
    (data_directory / "model-copies" / snapshot.file).unlink()


@pytest.mark.parametrize("corrupt", [truncate_bytes, flip_middle_bit])
@pytest.mark.parametrize("directories", [["models"], ["model-copies"], ["models", "model-copies"]])
def test_corrupt_file_is_replaced_while_recommendations_continue(
    catalogue, settings, corrupt, directories
):
    expected = recommend_to_visitor(catalogue)
    for directory in directories:
        path = settings.DATA_DIR / directory / catalogue.snapshots.get(job="recommend").file
        path.write_bytes(corrupt(path.read_bytes()))
    recommendations = recommend_to_visitor(catalogue)
    assert len(recommendations) == 6
    if len(directories) == 1:
        assert recommendations == expected
    assert is_training_due(catalogue) == ("models" in directories)


def test_missing_file_makes_training_due_even_if_the_model_is_in_memory(catalogue):
    recommend_to_visitor(catalogue)
    storages["models"].delete(catalogue.snapshots.get(job="recommend").file)
    assert is_training_due(catalogue)


def test_file_with_other_keys_is_not_served_and_is_retrained(catalogue, settings, caplog):
    rewrite_with_renamed_key(catalogue.snapshots.get(job="recommend"), settings.DATA_DIR)
    assert isinstance(ServingModels(catalogue).ranker, PopularityRanker)
    assert "the array keys do not match the fields of HybridRanker" in caplog.text
    run_training_stages()
    assert isinstance(ServingModels(catalogue).ranker, HybridRanker)


@pytest.mark.parametrize("is_rolled_back", [False, True])
def test_files_of_format_version_1_are_not_served_and_are_retrained(
    catalogue, settings, client, is_rolled_back
):
    run_training_stages()
    train_catalogue(catalogue, retained_names=THESIS_RANKER_NAMES)
    if is_rolled_back:
        roll_back_models(catalogue, get_rollback_target(catalogue).id)
    assert not is_training_due(catalogue)
    old_snapshots = list(catalogue.snapshots.all())
    for snapshot in old_snapshots:
        rewrite_with_renamed_key(snapshot, settings.DATA_DIR, format_version=1)
    catalogue.snapshots.update(format_version=1)

    assert isinstance(ServingModels(catalogue).ranker, PopularityRanker)
    assert len(recommend_to_visitor(catalogue)) == 6
    assert client.get("/movies/western-1/").status_code == 200

    run_training_stages()
    models = ServingModels(catalogue)
    assert isinstance(models.ranker, HybridRanker)
    assert all(models.get_model(RANKER, name) for name in THESIS_RANKER_NAMES)
    assert not any(storages["models"].exists(snapshot.file) for snapshot in old_snapshots)
    assert get_rollback_target(catalogue) is None
    assert not TrainingState.get_or_default(catalogue).is_paused
    assert not catalogue.stage_failures.exists()
    assert not is_training_due(catalogue)
