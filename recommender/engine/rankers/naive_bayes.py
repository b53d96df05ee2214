"""The content-based baseline for CLARE (4.5.5): a naive Bayes classifier for each member."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, ItemIndex, ItemLabels
from recommender.engine.explanation import Explanation, ExplanationType
from reviewsite.numeric.config import ModelConfig
from reviewsite.numeric.sparse import to_indicator
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

_MAX_LOG_ODDS = 30
"""Log odds are clipped to this magnitude, so that `np.exp` cannot overflow."""


class _MemberClassifiers(NamedTuple):
    prior_log_odds: FloatArray
    """Shape (member_count, 1)."""
    log_likelihood_ratios: FloatArray
    """Shape (member_count, attribute_count). 0 if the member rated no item that has it."""
    like_counts: FloatArray
    """The number of liked items with each attribute. Shape (member_count, attribute_count)."""


@dataclass(frozen=True)
class NaiveBayesRanker:
    """Each member's classifier is fitted at query time, with Laplace smoothing."""

    items: ItemIndex
    attributes: ItemLabels

    @classmethod
    def fit(cls, dataset: Dataset, config: ModelConfig | None = None) -> Self:
        return cls(dataset.items, dataset.attributes)

    def score(self, query: RankingQuery) -> FloatArray:
        """Return the probability of a like, or 0 if no liked item shares an attribute."""
        classifiers = self._fit_classifiers(query.interactions.stars)
        matrix = self.attributes.matrix
        log_odds = classifiers.prior_log_odds + (matrix @ classifiers.log_likelihood_ratios.T).T
        has_liked_attribute = (matrix @ classifiers.like_counts.T > 0).T
        scores: FloatArray = has_liked_attribute / (
            1 + np.exp(-log_odds.clip(-_MAX_LOG_ODDS, _MAX_LOG_ODDS))
        )
        return scores

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        """Cite, of each item's attributes that a liked item has, the one with the highest ratio."""
        classifiers = self._fit_classifiers(query.interactions.stars)
        ratios = np.where(classifiers.like_counts[0], classifiers.log_likelihood_ratios[0], -np.inf)
        explanations = []
        for item_index in item_indices:
            label_index = max(self.attributes.get_label_indices(item_index), key=ratios.__getitem__)
            label_id = int(self.attributes.ids[label_index])
            explanations.append(Explanation(ExplanationType.LIKED_ATTRIBUTE, label_ids=(label_id,)))
        return explanations

    def _fit_classifiers(self, stars: CSRArray) -> _MemberClassifiers:
        liked = self.items.scale.mark_liked(stars)
        like_totals = liked.sum(axis=1)[:, None]
        other_totals = np.diff(stars.indptr)[:, None] - like_totals
        like_counts = (liked @ self.attributes.matrix).toarray()
        rating_counts = (to_indicator(stars) @ self.attributes.matrix).toarray()
        other_counts = rating_counts - like_counts
        ratios = (like_counts + 1) / (like_totals + 2) * (other_totals + 2) / (other_counts + 1)
        return _MemberClassifiers(
            prior_log_odds=np.log((like_totals + 1) / (other_totals + 1)),
            log_likelihood_ratios=np.log(ratios) * (rating_counts > 0),
            like_counts=like_counts,
        )
