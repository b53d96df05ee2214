"""The scoring function of the default ranker: the weighted sum of all its scorers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

import numpy as np

from recommender.engine.dataset import ItemIndex
from recommender.engine.item_features import ItemFeatures
from recommender.engine.rankers.blend.candidates import AllItems, CandidateSet
from recommender.engine.rankers.blend.cold_start import ColdStartScorer
from recommender.engine.rankers.blend.config import Component
from recommender.engine.rankers.blend.content import LongTailContentScorer
from recommender.engine.rankers.blend.ensemble import Ensemble
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from reviewsite.numeric.types import FloatArray


class UntunedTerm(Enum):
    """The terms of the sum whose weights come from the config, and not from tuning."""

    LONG_TAIL_CONTENT = auto()
    COLD_START = auto()


type Term = Component | UntunedTerm


@dataclass(frozen=True)
class WeightedSum:
    """Adds the ensemble for warm items, cold start for new ones, and long-tail content for all."""

    items: ItemIndex
    """Items that were folded in after training come last."""
    ensemble: Ensemble
    component_weights: FloatArray
    """In the order of `Component`. They include each component's normalisation."""
    popularity_discounts: FloatArray
    """Multiplies the ensemble's scores, to counter popularity bias. Shape (item_count,)."""
    long_tail_content: LongTailContentScorer
    long_tail_content_weight: float
    cold_start: ColdStartScorer
    cold_start_weight: float

    def fold_in_items(self, features: ItemFeatures) -> Self:
        """Return a copy for the items of `features`, which must begin with `self.items`."""
        items = features.dataset.items
        added_count = len(items) - len(self.items)
        return replace(
            self,
            items=items,
            ensemble=self.ensemble.pad_items(len(items)),
            popularity_discounts=np.pad(self.popularity_discounts, (0, added_count)),
            long_tail_content=replace(self.long_tail_content, features=features.balanced),
            cold_start=self.cold_start.fold_in_items(features),
        )

    def score(self, feedback: FeedbackWeights) -> FloatArray:
        """Return positive scores of shape (member_count, item_count)."""
        totals = np.zeros(feedback.likes.shape)
        for _, scores in self.score_terms(feedback, AllItems()):
            totals += scores
        return totals + np.sqrt(totals**2 + 1)  # monotonic and positive, so every item is ranked

    def score_terms(
        self, feedback: FeedbackWeights, candidates: CandidateSet
    ) -> Iterator[tuple[Term, FloatArray]]:
        """Yield each term's weighted scores, which broadcast to (member_count, candidate_count).

        A term may be omitted if it is 0 for all `candidates`.
        """
        is_new = self.items.is_new[candidates.item_indices]
        item_factors = self.popularity_discounts[candidates.item_indices] * ~is_new
        if item_factors.any():
            for component, weight in zip(Component, self.component_weights, strict=True):
                if weight:
                    scores = self.ensemble.score_component(component, feedback, candidates)
                    yield component, scores * (weight * item_factors)
        scores = candidates.score(self.long_tail_content, feedback)
        yield UntunedTerm.LONG_TAIL_CONTENT, self.long_tail_content_weight * scores
        if is_new.any():
            prior_scores = self.cold_start.prior_scores[candidates.item_indices]
            scores = candidates.score(self.cold_start, feedback) + prior_scores
            yield UntunedTerm.COLD_START, self.cold_start_weight * scores
