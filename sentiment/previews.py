"""Analysing text without storing it, for the review form, the API and the `analyse` command."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, chain

from reviewsite.catalogue.models import Catalogue
from sentiment.engine.aspect_opinions import FeatureOpinion
from sentiment.engine.corpus import Document, RatingModel
from sentiment.engine.dictionary import LEVEL_STARS
from sentiment.engine.pref import LeaveOneOutCounts
from sentiment.inference import (
    ReviewInput,
    get_serving_model,
    get_serving_pref_model,
    predict_ratings,
    read_document_batches,
)
from sentiment.loaders import build_held_out_corpus
from sentiment.opinion_resolver import OpinionResolver

_PREDICTION_BATCH_SIZE = 5000


@dataclass(frozen=True)
class ReviewPreview:
    """What the site would show for a review if it were saved."""

    document: Document
    stars: float | None
    confidence: float | None
    opinions: list[FeatureOpinion]

    @property
    def is_english(self) -> bool:
        return self.document.analysis.is_english


def preview_review(catalogue: Catalogue, review: ReviewInput) -> ReviewPreview:
    """Analyse one `review` with the catalogue's serving model."""
    [preview] = preview_reviews(catalogue, [review], get_serving_model(catalogue))
    return preview


def preview_reviews(
    catalogue: Catalogue, reviews: Sequence[ReviewInput], model: RatingModel
) -> Iterator[ReviewPreview]:
    """Yield a preview for each of `reviews`, in order, with ratings predicted by `model`."""
    resolver = OpinionResolver.for_catalogue(catalogue)
    for batch in batched(reviews, _PREDICTION_BATCH_SIZE):
        documents = list(chain.from_iterable(read_document_batches(catalogue, batch)))
        predictions = predict_ratings(model, build_held_out_corpus(catalogue, documents))
        for document, prediction in zip(documents, predictions, strict=True):
            yield ReviewPreview(
                document=document,
                stars=prediction.stars,
                confidence=prediction.confidence,
                opinions=resolver.resolve(
                    document.title, document.text, document.analysis.opinions
                ),
            )


def get_class_probabilities(catalogue: Catalogue, document: Document) -> dict[float, float]:
    """Return PREF's probability (5.3) of each rating, keyed by stars.

    A rating outside the catalogue's scale is included only if its probability is not 0. The result
    is empty if the dictionary holds none of the opinion words of `document`.
    """
    counts = LeaveOneOutCounts(build_held_out_corpus(catalogue, [document]))
    if not counts.has_evidence().item():
        return {}
    [probabilities] = get_serving_pref_model(catalogue).predict_probabilities(counts).tolist()
    return {
        stars: probability
        for stars, probability in zip(LEVEL_STARS.tolist(), probabilities, strict=True)
        if probability or stars in catalogue.star_choices
    }
