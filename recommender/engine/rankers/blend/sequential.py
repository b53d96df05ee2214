"""Sequential (next-item) recommendation by ridge regression."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.dataset import Dataset
from recommender.engine.rankers.blend.config import SequentialConfig
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.head_items import HeadItems
from recommender.engine.rankers.blend.scorer import DenseScorer
from reviewsite.numeric.ridge import invert_regularised_gram
from reviewsite.numeric.sparse import build_csr, get_row_indices
from reviewsite.numeric.types import CSRArray

_PRECEDING = -1
_FOLLOWING = 1


@dataclass(frozen=True)
class SequentialScorer(DenseScorer):
    """Regresses the Like of a member's next item on their exponentially decayed recent likes."""

    half_life: float

    @classmethod
    def fit(
        cls, dataset: Dataset, likes: CSRArray, head: HeadItems, config: SequentialConfig
    ) -> Self:
        """Train on the dated ratings of `dataset`, whose `FeedbackWeights.likes` is `likes`.

        The scorer covers the items of `head` that have a dated rating. Ratings with the same date
        are ordered at random.
        """
        stars = dataset.stars
        days = dataset.interactions.days
        dated_entries = np.flatnonzero(~np.isnan(days))
        head = HeadItems(np.intersect1d(head.item_indices, stars.indices[dated_entries]))
        if not len(head):
            return cls(head, np.zeros((0, 0), np.float32), config.half_life)

        # One timeline holds all dated ratings, sorted by member and then by date.
        rng = np.random.default_rng(0)
        rows = get_row_indices(stars)
        sort_keys = rng.random(len(dated_entries)), days[dated_entries], rows[dated_entries]
        timeline = dated_entries[np.lexsort(sort_keys)]
        timeline_rows = rows[timeline]
        timeline_items = stars.indices[timeline]
        timeline_likes = likes.data[timeline]

        events = np.sort(rng.permutation(len(timeline))[: config.max_events])
        shape = (len(events), len(dataset.items))
        target_degrees = dataset.like_degrees.data[timeline[events]]
        targets = head.restrict_columns(
            build_csr(target_degrees, np.arange(len(events)), timeline_items[events], shape)
        )
        distances = np.arange(1, int(config.window_half_lives * config.half_life) + 2)
        gram = np.zeros((len(head), len(head)), np.float32)
        cross_products = np.zeros_like(gram)
        for direction, direction_weight in [(_PRECEDING, 1.0), (_FOLLOWING, config.reverse_weight)]:
            if not direction_weight:
                continue
            windows = events[:, None] + direction * distances
            is_in_bounds = (windows >= 0) & (windows < len(timeline))
            window_rows = timeline_rows[windows.clip(0, len(timeline) - 1)]
            is_same_member = window_rows == timeline_rows[events, None]
            event_indices, lags = np.nonzero(is_same_member & is_in_bounds)
            context = windows[event_indices, lags]
            values = timeline_likes[context] * 0.5 ** (lags / config.half_life)
            inputs = head.restrict_columns(
                build_csr(values, event_indices, timeline_items[context], shape)
            )
            gram += direction_weight * (inputs.T @ inputs).toarray()
            cross_products += direction_weight * (inputs.T @ targets).toarray()
        l2_penalty = config.l2_penalty_per_half_life * config.half_life
        inverse = invert_regularised_gram(gram, l2_penalty, config.penalty_exponent)
        return cls(head, inverse @ cross_products, config.half_life)

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        return feedback.compute_recency_weights(self.half_life)
