"""Loading a catalogue's serving models, and the two steps of inference: read, then predict."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots.registry import get_current_model
from sentiment.engine.corpus import Corpus, Document, RatingModel
from sentiment.engine.orientation import OrientationModel
from sentiment.engine.parallel import ReaderInput, read_in_batches
from sentiment.engine.pref import PrefModel
from sentiment.engine.registry import DEFAULT_RATING_MODEL, PREF_RATING_MODEL, RATING_MODELS
from sentiment.loaders import load_subjects

# Values of `Snapshot.job`.
ANALYSIS_JOB = "analyse"
ORIENTATION_JOB = "orient"


class ReviewInput(NamedTuple):
    """Text to analyse, which need not be stored. An id is None if it is unknown."""

    title: str
    text: str
    member_id: int | None = None
    item_id: int | None = None
    review_id: int | None = None
    """The stored review that this text replaces. Its rating is withheld from the model."""


class RatingPrediction(NamedTuple):
    """Each value is rounded to two decimals, or is None if the model abstains from giving it."""

    stars: float | None
    confidence: float | None


def get_serving_model(catalogue: Catalogue) -> RatingModel:
    """Return the published default model or, failing that, the lexicon-only untrained one."""
    model_class = RATING_MODELS[DEFAULT_RATING_MODEL].model_class
    model = get_current_model(catalogue, ANALYSIS_JOB, DEFAULT_RATING_MODEL, model_class)
    return model or _get_untrained_model()


def get_serving_pref_model(catalogue: Catalogue) -> PrefModel:
    return get_current_model(catalogue, ANALYSIS_JOB, PREF_RATING_MODEL, PrefModel) or PrefModel()


def get_serving_orientations(catalogue: Catalogue) -> OrientationModel:
    model = get_current_model(catalogue, ORIENTATION_JOB, DEFAULT_RATING_MODEL, OrientationModel)
    return model or _get_untrained_orientations()


def read_document_batches(
    catalogue: Catalogue, reviews: Sequence[ReviewInput], total_count: int = 0
) -> Iterator[list[Document]]:
    """Run the reader on `reviews`, and yield their documents in order, in batches.

    `total_count` is as for `read_in_batches`.
    """
    item_ids = {review.item_id for review in reviews if review.item_id is not None}
    subjects = load_subjects(catalogue, item_ids)
    inputs = [
        ReaderInput(review.title, review.text, subjects[review.item_id]) for review in reviews
    ]
    remaining_reviews = iter(reviews)
    for analyses in read_in_batches(inputs, total_count):
        yield [
            Document(
                title=review.title,
                text=review.text,
                analysis=analysis,
                review_id=review.review_id,
                member_id=review.member_id,
                item_id=review.item_id,
            )
            # `analyses` comes first, so that zip stops without consuming another review.
            for analysis, review in zip(analyses, remaining_reviews, strict=False)
        ]


def predict_ratings(model: RatingModel, corpus: Corpus) -> list[RatingPrediction]:
    batch = model.predict(corpus)
    return [
        RatingPrediction(_round_or_none(stars), _round_or_none(confidence))
        for stars, confidence in zip(batch.stars.tolist(), batch.confidence.tolist(), strict=True)
    ]


def _round_or_none(value: float) -> float | None:
    return None if math.isnan(value) else round(value, 2)


@cache
def _get_untrained_model() -> RatingModel:
    return RATING_MODELS[DEFAULT_RATING_MODEL].fit(Corpus.from_documents([]))


@cache
def _get_untrained_orientations() -> OrientationModel:
    return OrientationModel.fit([])
