"""The fitted components that score warm items, before they are weighted."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine.candidates import build_candidate_mask
from recommender.engine.dataset import Dataset
from recommender.engine.item_features import ItemFeatures
from recommender.engine.rankers.blend.association import AssociationRuleScorer
from recommender.engine.rankers.blend.candidates import AllItems, CandidateSet
from recommender.engine.rankers.blend.config import Component, HybridConfig
from recommender.engine.rankers.blend.content import ContentScorer
from recommender.engine.rankers.blend.ease import EASEScorer, NegativeFeedbackScorer
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.popularity import TrendingScorer, compute_log_popularity
from recommender.engine.rankers.blend.scorer import LinearScorer
from recommender.engine.rankers.blend.sequential import SequentialScorer
from reviewsite.numeric.types import FloatArray

_MIN_TOP_SCORE = 1e-6


@dataclass(frozen=True)
class Ensemble:
    ease: EASEScorer
    dislike_weight: float
    sequential_short: SequentialScorer
    sequential_long: SequentialScorer
    association_rules: AssociationRuleScorer
    content: ContentScorer
    trending: TrendingScorer
    log_popularity: FloatArray

    @classmethod
    def fit(
        cls, dataset: Dataset, features: ItemFeatures, ease: EASEScorer, config: HybridConfig
    ) -> Self:
        """Fit the other components on the head items of `ease`, whose penalty is tuned first."""
        likes = FeedbackWeights.from_dataset(dataset, config.feedback).likes
        head = ease.head
        log_popularity = compute_log_popularity(dataset, config.popularity)
        return cls(
            ease=ease,
            dislike_weight=config.ease.dislike_weight,
            sequential_short=SequentialScorer.fit(dataset, likes, head, config.sequential_short),
            sequential_long=SequentialScorer.fit(dataset, likes, head, config.sequential_long),
            association_rules=AssociationRuleScorer.fit(likes, config.association_rules),
            content=ContentScorer.fit(features, head, log_popularity, config.content),
            trending=TrendingScorer.fit(dataset, likes, config.trending),
            log_popularity=log_popularity,
        )

    def pad_items(self, item_count: int) -> Self:
        """Return a copy for `item_count` items. Every component scores the added items 0."""
        return replace(
            self,
            association_rules=self.association_rules.pad_items(item_count),
            trending=self.trending.pad_items(item_count),
            log_popularity=np.pad(self.log_popularity, (0, item_count - len(self.log_popularity))),
        )

    @cached_property
    def linear_scorers(self) -> dict[Component, LinearScorer]:
        """The personalised components."""
        return {
            Component.EASE: self.ease,
            Component.SEQUENTIAL_SHORT: self.sequential_short,
            Component.SEQUENTIAL_LONG: self.sequential_long,
            Component.ASSOCIATION_RULES: self.association_rules,
            Component.CONTENT: self.content,
        }

    @cached_property
    def negative_feedback(self) -> NegativeFeedbackScorer:
        """It counts as a part of `Component.EASE`, and shares its weight."""
        return NegativeFeedbackScorer(self.ease, self.dislike_weight)

    def score_component(
        self, component: Component, feedback: FeedbackWeights, candidates: CandidateSet
    ) -> FloatArray:
        """Return scores that broadcast to shape (member_count, candidate_count)."""
        if component is Component.POPULARITY:
            return self.log_popularity[None, candidates.item_indices]
        if component is Component.TRENDING:
            return self.trending.score(feedback, candidates.item_indices)
        scores = candidates.score(self.linear_scorers[component], feedback)
        if component is Component.EASE:
            return scores + candidates.score(self.negative_feedback, feedback)
        return scores

    def score_all_components(self, feedback: FeedbackWeights) -> FloatArray:
        """Return scores of shape (component_count, member_count, item_count)."""
        scores = np.zeros((len(Component), *feedback.likes.shape), np.float32)
        if scores.size:
            for index, component in enumerate(Component):
                scores[index] = self.score_component(component, feedback, AllItems())
        return scores

    def estimate_top_scores(self, dataset: Dataset, config: HybridConfig) -> FloatArray:
        """Return each component's mean top score over sampled members, or 1 if that is 0.

        Dividing by it puts the components on one scale. Members with a single rating are sampled
        only if no member has more.
        """
        rating_counts = np.diff(dataset.stars.indptr)
        active_rows = np.flatnonzero(rating_counts >= rating_counts.max(initial=0).clip(max=2))
        sample_size = max(
            config.calibration_score_count // (len(dataset.items) + 1),
            config.calibration_member_count,
        )
        sample = dataset.take_members(active_rows[:: len(active_rows) // sample_size + 1])
        scores = self.score_all_components(FeedbackWeights.from_dataset(sample, config.feedback))
        scores *= build_candidate_mask(sample.interactions)
        top_scores = scores.max(axis=2, initial=0).sum(axis=1) / max(len(sample.interactions), 1)
        return np.where(top_scores > _MIN_TOP_SCORE, top_scores, 1.0)
