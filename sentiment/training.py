"""Training a catalogue's rating models and its orientation model."""

from itertools import batched

from django.db import transaction

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.db import bulk
from reviewsite.snapshots.registry import ModelPublisher
from sentiment.engine.corpus import Corpus, Document, RatingModel
from sentiment.engine.orientation import OrientationModel
from sentiment.engine.registry import DEFAULT_RATING_MODEL, RATING_MODELS
from sentiment.inference import ANALYSIS_JOB, ORIENTATION_JOB, RatingPrediction, predict_ratings
from sentiment.loaders import DocumentBatch, build_corpus, load_document_batches
from sentiment.models import Analysis

PUBLISHED_MODEL_CLASSES: dict[tuple[str, str], type] = {
    (ANALYSIS_JOB, DEFAULT_RATING_MODEL): RATING_MODELS[DEFAULT_RATING_MODEL].model_class,
    (ORIENTATION_JOB, DEFAULT_RATING_MODEL): OrientationModel,
}
"""The models that every training run publishes, keyed by (job, name)."""

MAX_TRAINING_DOCUMENTS = 50_000
"""Models are fitted on the newest reviews, to bound memory. The dictionary counts all reviews."""

_UPDATE_BATCH_SIZE = 2000


def train_sentiment_models(publisher: ModelPublisher, extra_model_name: str | None = None) -> None:
    """Fit and publish the default models, then update the inferred rating of every review.

    If `extra_model_name` names another rating model, fit and publish that too.
    """
    catalogue = publisher.catalogue
    batches = load_document_batches(catalogue, MAX_TRAINING_DOCUMENTS)
    batch = next(batches, DocumentBatch(analysis_ids=[], documents=[]))
    corpus = build_corpus(catalogue, batch.documents)
    publisher.publish(ORIENTATION_JOB, DEFAULT_RATING_MODEL, OrientationModel.fit(batch.documents))
    model = RATING_MODELS[DEFAULT_RATING_MODEL].fit(corpus)
    publisher.publish(ANALYSIS_JOB, DEFAULT_RATING_MODEL, model)
    if extra_model_name in RATING_MODELS and extra_model_name != DEFAULT_RATING_MODEL:
        extra_model = RATING_MODELS[extra_model_name].fit(corpus)
        publisher.publish(ANALYSIS_JOB, extra_model_name, extra_model)
    _update_predictions(model, batch.analysis_ids, corpus)
    for batch in batches:
        _update_predictions(model, batch.analysis_ids, build_corpus(catalogue, batch.documents))


def load_training_documents(catalogue: Catalogue) -> list[Document]:
    """Return the newest `MAX_TRAINING_DOCUMENTS` analysed reviews."""
    batch = next(load_document_batches(catalogue, MAX_TRAINING_DOCUMENTS), None)
    return batch.documents if batch else []


def fit_rating_model(catalogue: Catalogue, model_name: str) -> RatingModel:
    """Fit a model without publishing it."""
    corpus = build_corpus(catalogue, load_training_documents(catalogue))
    return RATING_MODELS[model_name].fit(corpus)


def _update_predictions(model: RatingModel, analysis_ids: list[int], corpus: Corpus) -> None:
    """Store the predictions that have changed.

    A review that was edited since `corpus` was loaded has a new analysis id, and so is skipped.
    """
    predictions = zip(analysis_ids, predict_ratings(model, corpus), strict=True)
    for batch in map(dict, batched(predictions, _UPDATE_BATCH_SIZE)):
        with transaction.atomic():
            # A worker is replacing any row that is locked, and waiting for it could deadlock.
            stored_rows = (
                Analysis.objects.filter(id__in=list(batch))
                .select_for_update(skip_locked=True)
                .values_list("id", "stars", "confidence")
            )
            changed_rows = [
                {"id": pk, "stars": batch[pk].stars, "confidence": batch[pk].confidence}
                for pk, stars, confidence in stored_rows
                if batch[pk] != RatingPrediction(stars, confidence)
            ]
            bulk.update_rows(Analysis, changed_rows)
