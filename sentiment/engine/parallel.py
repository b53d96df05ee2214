"""Running the reader on many reviews, in worker processes if the job is large enough."""

import logging
from collections.abc import Iterator, Sequence
from itertools import batched
from typing import NamedTuple

lazy from joblib import Parallel, delayed

from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject, TextAnalysis

logger = logging.getLogger(__name__)

_BATCH_SIZE = 500
_MIN_PARALLEL_REVIEWS = 4000
"""Below this, starting the worker processes takes longer than it saves."""
_EMPTY_ANALYSIS = TextAnalysis(terms=(), opinions=(), stated_share=None, is_english=False)


class ReaderInput(NamedTuple):
    title: str
    text: str
    subject: Subject


def read_in_batches(
    reviews: Sequence[ReaderInput], total_count: int = 0
) -> Iterator[list[TextAnalysis]]:
    """Yield the analyses of `reviews` in order, in batches.

    `total_count` is the size of the entire job, if it spans several calls. They reuse one pool.
    """
    batches = list(batched(reviews, _BATCH_SIZE))
    if max(total_count, len(reviews)) < _MIN_PARALLEL_REVIEWS:
        return map(_read_batch, batches)
    parallel = Parallel(n_jobs=-1, return_as="generator", batch_size=1, pre_dispatch="all")
    analyses: Iterator[list[TextAnalysis]] = parallel(map(delayed(_read_batch), batches))
    return analyses


def _read_batch(reviews: Sequence[ReaderInput]) -> list[TextAnalysis]:
    return [_read_review(review) for review in reviews]


def _read_review(review: ReaderInput) -> TextAnalysis:
    try:
        return read(review.title, review.text, review.subject)
    except ArithmeticError, LookupError, ValueError:  # one failure must not block the queue
        logger.exception(
            "The reader failed on a review of %r; its analysis is empty", review.subject.title
        )
        return _EMPTY_ANALYSIS
