"""Matching review texts to the rows on either side of a split."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from recommender.engine.dataset import ReviewColumns
from recommender.evaluation.holdout import find_reviews
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray
from sentiment.engine.corpus import Corpus, Document

MIN_RATED_DOCUMENTS = 300
RATED_DOCUMENTS_DESCRIPTION = "rated reviews with words in English"


def build_test_corpus(documents: Sequence[Document], train_corpus: Corpus) -> Corpus:
    """Return `documents` without their stars, and with the dictionary of `train_corpus`."""
    return replace(train_corpus, documents=remove_stars(documents))


def remove_stars(documents: Sequence[Document]) -> list[Document]:
    return [document._replace(stars=None) for document in documents]


def filter_documents(documents: Sequence[Document], reviews: ReviewColumns) -> list[Document]:
    """Return the `documents` that have a row in `reviews`."""
    _, is_present = _find_document_rows(documents, reviews)
    return list(compress(documents, is_present))


def align_with_reviews(
    values: FloatArray, documents: Sequence[Document], reviews: ReviewColumns
) -> FloatArray:
    """Reindex `values` from `documents` to `reviews`, with NaN for a review with no document."""
    review_indices, is_present = _find_document_rows(documents, reviews)
    aligned_values = np.full(len(reviews.member_ids), np.nan)
    aligned_values[review_indices[is_present]] = values[is_present]
    return aligned_values


def fill_missing_stars(reviews: ReviewColumns, inferred_stars: FloatArray) -> ReviewColumns:
    """Use `inferred_stars` where `reviews` has none (5.5).

    The site does the same in SQL, in `loaders.selectors.select_review_rows`. test_leaks.py checks
    that the two agree.
    """
    stars = np.where(np.isnan(reviews.stars), inferred_stars, reviews.stars)
    return replace(reviews, stars=stars, inferred_stars=inferred_stars)


def _find_document_rows(
    documents: Sequence[Document], reviews: ReviewColumns
) -> tuple[IntArray, BoolArray]:
    member_ids = np.array([document.member_id for document in documents], np.int64)
    item_ids = np.array([document.item_id for document in documents], np.int64)
    return find_reviews(reviews, member_ids, item_ids)
