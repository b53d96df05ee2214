"""CLARE's baseline: MS exactly as Algorithm 4.5.1 prints it."""

from dataclasses import replace
from typing import Self

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, average_stars_by_label
from recommender.engine.rankers.farams import FaramsConfig, FaramsRanker, mine_category_rules
from recommender.engine.rules.measures import RuleMeasure
from reviewsite.numeric.sparse import replace_data
from reviewsite.numeric.types import FloatArray


class ThesisMSRanker(FaramsRanker):
    """Fuzzy category rules, weighted by the harmonic mean of confidence and correlation.

    The site's `ms` is that of chapter 3: crisp, weighted by confidence, and averaged over an
    item's categories.
    """

    @classmethod
    def fit(cls, dataset: Dataset, config: FaramsConfig | None = None) -> Self:
        ranker = super().fit(dataset, config)
        rules = mine_category_rules(dataset, ranker.encoder)
        weights = rules.compute_harmonic_mean((RuleMeasure.CONFIDENCE, RuleMeasure.CORRELATION))
        rule_weights = rules.to_weight_matrix(weights, ranker.category_rule_weights.shape)
        return replace(ranker, category_rule_weights=rule_weights)

    def score(self, query: RankingQuery) -> FloatArray:
        """Sum weight * Like(body) over the rules whose head is one of an item's categories."""
        item_categories = self.categories.matrix
        mean_stars = average_stars_by_label(query.interactions.stars, item_categories)
        like_degrees = replace_data(mean_stars, self.items.scale.to_like_degrees(mean_stars.data))
        scores: FloatArray = (
            like_degrees @ self.category_rule_weights @ item_categories.T
        ).toarray()
        return scores
