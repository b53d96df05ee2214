"""Training and publishing a catalogue's models."""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max, Sum

from recommender.engine.predictors.gaussian_process import GaussianProcessPredictor
from recommender.engine.rankers.blend.ranker import HybridRanker
from recommender.engine.registry import (
    DEFAULT_MODEL_NAME,
    SIMILAR_ITEMS_SPEC,
    configure_default_models,
)
from recommender.loaders.items import compute_item_version, load_item_dataset
from recommender.loaders.ratings import load_dataset
from recommender.model_types import MODEL_TYPES_BY_JOB, PREDICTOR, RANKER, SIMILAR_ITEMS_JOB
from recommender.models import Stage, TrainingState
from recommender.selectors import get_selected_models
from recommender.serving import ServingModels
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.exceptions import InputError
from reviewsite.core.locks import acquire_lock
from reviewsite.core.progress import create_progress_bar
from reviewsite.numeric.config import ConfigError, ModelSpec
from reviewsite.reviews.models import Review
from reviewsite.snapshots.models import TrainingRun
from reviewsite.snapshots.registry import ModelPublisher
from reviewsite.snapshots.selections import SelectedModel
from reviewsite.snapshots.selectors import get_last_successful_run
from reviewsite.snapshots.services import (
    delete_snapshots,
    delete_stale_snapshots,
    record_training_run,
)
from sentiment.engine.registry import RATING_MODELS
from sentiment.training import train_sentiment_models

ALL_MODEL_NAMES = sorted({*RANKER.specs, *PREDICTOR.specs, *RATING_MODELS})
THESIS_RANKER_NAMES = ("farams", "clare")
"""The rankers that the API offers by name, whether or not staff selected them."""


class ModelKey(NamedTuple):
    job: str
    name: str


type ModelSpecs = dict[ModelKey, ModelSpec[Any]]


def acquire_training_lock(
    catalogue: Catalogue, *, wait: bool = True
) -> AbstractContextManager[bool]:
    """Return the reentrant lock that any process holds while it publishes to `catalogue`."""
    return acquire_lock(f"training-{catalogue.id}", wait=wait)


def train_catalogue(
    catalogue: Catalogue,
    extra_model_name: str | None = None,
    options: str = "",
    *,
    retained_names: Collection[str] = (),
) -> None:
    """Train and publish the models that `catalogue` serves, as one `TrainingRun`.

    The models called `extra_model_name` are trained too, with `options`. Afterwards, unselected
    models from an older data version are deleted, unless their name is in `retained_names`.
    """
    with acquire_training_lock(catalogue):
        requested_at = TrainingState.get_or_default(catalogue).requested_at
        erased_at = get_erasure_time(catalogue)
        selected_models = get_selected_models(catalogue)
        serving_specs = get_serving_specs(selected_models)
        specs = serving_specs | _get_extra_specs(extra_model_name, options)
        names_in_use = {key.name for key in serving_specs} | _get_rollback_model_names(catalogue)
        data_version = compute_data_version(catalogue)
        with record_training_run(catalogue, data_version, selected_models.values()) as run:
            _fit_and_publish(run, specs, extra_model_name)
        delete_stale_snapshots(run, {*retained_names, *names_in_use})
        _reset_training_state(catalogue, requested_at)
        if erased_at:
            _delete_models_with_erased_data(run, erased_at)


def fold_in_new_items(catalogue: Catalogue) -> None:
    """Extend the serving models with items added or described since training, without a new run.

    A selected ranker other than the default has no fold-in, and is refitted on the same items.
    """
    if (run := get_last_successful_run(catalogue)) is None:
        return
    models = ServingModels(catalogue)
    ranker = models.get_model(RANKER, DEFAULT_MODEL_NAME)
    if not isinstance(ranker, HybridRanker):
        return
    if ranker.items.version == compute_item_version(catalogue):
        return
    publisher = ModelPublisher(run)
    predictor = models.get_model(PREDICTOR, DEFAULT_MODEL_NAME)
    if isinstance(predictor, GaussianProcessPredictor):
        extended_predictor = predictor.fold_in_items(load_item_dataset(catalogue, predictor.items))
        publisher.publish(PREDICTOR.job, DEFAULT_MODEL_NAME, extended_predictor)
    extended_ranker = ranker.fold_in_items(load_item_dataset(catalogue, ranker.items))
    publisher.publish(RANKER.job, DEFAULT_MODEL_NAME, extended_ranker)
    selected = get_selected_models(catalogue).get(RANKER.job)
    if selected and selected.name != DEFAULT_MODEL_NAME:
        spec = RANKER.get_spec(selected.name, selected.options)
        publisher.publish(
            RANKER.job, selected.name, spec.fit(load_dataset(catalogue, ranker.items))
        )


def train_thesis_rankers(catalogue: Catalogue) -> None:
    """Publish each of `THESIS_RANKER_NAMES` that is older than the last successful run's data."""
    if (run := get_last_successful_run(catalogue)) is None:
        return
    current_snapshots = catalogue.snapshots.compatible().filter(
        job=RANKER.job, run__data_version=run.data_version
    )
    missing_names = set(THESIS_RANKER_NAMES) - set(current_snapshots.values_list("name", flat=True))
    if missing_names:
        publisher = ModelPublisher(run)
        dataset = load_dataset(catalogue)
        for name in sorted(missing_names):
            publisher.publish(RANKER.job, name, RANKER.get_spec(name).fit(dataset))


def get_serving_specs(selected_models: Mapping[str, SelectedModel]) -> ModelSpecs:
    """Return the recommender's default models and `selected_models`, in training order."""
    specs: ModelSpecs = {}
    for job, model_type in MODEL_TYPES_BY_JOB.items():
        specs[ModelKey(job, DEFAULT_MODEL_NAME)] = model_type.get_spec(DEFAULT_MODEL_NAME)
        if selected := selected_models.get(job):
            specs[ModelKey(job, selected.name)] = model_type.get_spec(
                selected.name, selected.options
            )
    specs[ModelKey(SIMILAR_ITEMS_JOB, DEFAULT_MODEL_NAME)] = SIMILAR_ITEMS_SPEC
    return specs


def compute_data_version(catalogue: Catalogue) -> int:
    """Return a counter of the changes to the training data of `catalogue`.

    A write to an item or one of its reviews increments `Item.version`, which has a weight of 2.
    Half of that is withheld while the review is pending, since its analysis changes the data again.
    The highest item id counts additions. The difference between two versions estimates how much
    changed; a deletion can lower the version.
    """
    totals = catalogue.items.aggregate(
        version_sum=Sum("version", default=0), max_item_id=Max("id", default=0)
    )
    pending_review_count = Review.objects.pending().filter(item__catalogue=catalogue).count()
    return int(2 * totals["version_sum"] - pending_review_count + totals["max_item_id"])


def get_erasure_time(catalogue: Catalogue) -> datetime | None:
    """Return when a member's data was last erased, or None if no model still contains any."""
    return Catalogue.objects.values_list("erased_at", flat=True).get(id=catalogue.id)


def _get_extra_specs(name: str | None, options: str) -> ModelSpecs:
    """Return the ranker and the predictor called `name`, where they exist, with `options`."""
    if name == DEFAULT_MODEL_NAME and options:
        try:
            default_specs = configure_default_models(options)
        except ConfigError as error:
            raise InputError(f"Invalid options for {name}: {error}.") from None
        return {
            ModelKey(RANKER.job, name): default_specs.ranker,
            ModelKey(PREDICTOR.job, name): default_specs.predictor,
        }
    specs: ModelSpecs = {
        ModelKey(model_type.job, name): model_type.get_spec(name, options)
        for model_type in MODEL_TYPES_BY_JOB.values()
        if name is not None and name in model_type.specs
    }
    if options and not specs:
        raise InputError("--options requires a --model that names a ranker or a predictor.")
    return specs


def _get_rollback_model_names(catalogue: Catalogue) -> set[str]:
    """Return the models selected for the run that published last, which a rollback restores."""
    snapshot = catalogue.snapshots.select_related("run").first()
    return {selected.name for selected in snapshot.run.get_selected_models()} if snapshot else set()


def _fit_and_publish(run: TrainingRun, specs: ModelSpecs, extra_model_name: str | None) -> None:
    """Train the sentiment models first, since the stars that they infer are input to `specs`."""
    publisher = ModelPublisher(run)
    label = f"Training {run.catalogue.slug}"
    with create_progress_bar(label, len(specs) + 1, "models") as progress_bar:
        train_sentiment_models(publisher, extra_model_name)
        progress_bar.update()
        dataset = load_dataset(run.catalogue)
        for key, spec in specs.items():
            publisher.publish(key.job, key.name, spec.fit(dataset))
            progress_bar.update()


def _reset_training_state(catalogue: Catalogue, requested_at: datetime | None) -> None:
    """Resume automatic training, and clear the request that was pending before the run.

    A later request has another `requested_at`, and stays pending.
    """
    catalogue.stage_failures.filter(stage=Stage.TRAINING).delete()
    state = TrainingState.objects.filter(catalogue=catalogue)
    state.update(is_paused=False)
    if requested_at:
        state.filter(requested_at__lte=requested_at).update(
            requested_at=None, validated_data_version=0
        )


def _delete_models_with_erased_data(run: TrainingRun, erased_at: datetime) -> None:
    """Delete the models of earlier runs, which contain a deleted member or a spammer."""
    delete_snapshots(run.catalogue.snapshots.exclude(run=run))
    # An erasure during the run changed `erased_at`, and stays pending.
    Catalogue.objects.filter(id=run.catalogue_id, erased_at=erased_at).update(erased_at=None)
