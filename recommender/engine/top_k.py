"""Top-k selection: from a scorer's scores to ranked lists."""

from collections.abc import Iterator

import numpy as np

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Interactions
from recommender.engine.protocols import Scorer
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray

_MAX_SCORES_PER_BATCH = 2_000_000


def score_candidates(scorer: Scorer, query: RankingQuery) -> FloatArray:
    """Return the scores for `query`, with 0 for every item that is not a candidate."""
    return scorer.score(query) * query.candidate_mask


def select_top_k(scores: FloatArray, k: int) -> IntArray:
    """Return the indices of the `k` highest positive `scores`, best first; ties by index."""
    indices = np.flatnonzero(scores > 0)  # filtered first: partitioning is slow among many zeros
    if k < len(indices):
        positive_scores = scores[indices]
        indices = indices[positive_scores >= np.partition(positive_scores, -k)[-k]]
    return indices[np.argsort(-scores[indices], kind="stable")[:k]]


def rank_items(
    scorer: Scorer,
    interactions: Interactions,
    allowed_mask: BoolArray,
    k: int,
    backfill: bool = True,
) -> Iterator[tuple[IntArray, FloatArray]]:
    """Yield the ids and the scores of the top `k` items for each member of `interactions`.

    With `backfill=False`, the scorer does not use weaker evidence to fill a short list.
    """
    batch_size = _MAX_SCORES_PER_BATCH // (len(scorer.items) + 1) + 1
    for start in range(0, len(interactions), batch_size):
        rows = np.arange(start, min(start + batch_size, len(interactions)))
        query = RankingQuery.from_interactions(
            interactions.take_rows(rows), allowed_mask, min_length=k if backfill else 0
        )
        for member_scores in score_candidates(scorer, query):
            top_indices = select_top_k(member_scores, k)
            yield scorer.items.ids[top_indices], member_scores[top_indices]
