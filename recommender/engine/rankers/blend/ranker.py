"""The default ranker: training, folding in new items, and cached serving."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from threading import Lock
from typing import Self

import numpy as np
from cachetools import LRUCache, cached

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, Interactions, ItemIndex, ItemLabels
from recommender.engine.explanation import Explanation
from recommender.engine.item_features import ItemFeatureEncoder, ItemFeatures
from recommender.engine.rankers.blend.attribution import Explainer
from recommender.engine.rankers.blend.cold_start import ColdStartScorer
from recommender.engine.rankers.blend.config import HybridConfig
from recommender.engine.rankers.blend.content import LongTailContentScorer
from recommender.engine.rankers.blend.ease import EASEScorer
from recommender.engine.rankers.blend.ensemble import Ensemble
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.tuning import tune_parameters
from recommender.engine.rankers.blend.weighted_sum import WeightedSum
from reviewsite.numeric.types import FloatArray, IntArray

_MAX_CACHED_SCORES = 2_000_000
_MAX_CACHED_LISTS = 1000
_FEEDBACK_CACHE_SIZE = 16
_MIN_WEIGHT_SUM = 1e-9


@dataclass(frozen=True)
class HybridRanker:
    config: HybridConfig
    ease_l2_penalty: float
    """The one of `config.ease.l2_penalties` that tuning selected."""
    feature_encoder: ItemFeatureEncoder
    weighted_sum: WeightedSum
    attributes: ItemLabels
    categories: ItemLabels

    @classmethod
    def fit(cls, dataset: Dataset, config: HybridConfig | None = None) -> Self:
        """Tune on held-out members, then refit every component on all of `dataset`."""
        config = config or HybridConfig()
        features = ItemFeatures(ItemFeatureEncoder.fit(dataset, config.features), dataset)
        with ThreadPoolExecutor(1) as executor:  # much of the tuning leaves a CPU core idle
            inverse_kernel = executor.submit(ColdStartScorer.invert_kernel, features, config)
            tuned = tune_parameters(dataset, features, config)
        [ease] = EASEScorer.fit_path(dataset, features, [tuned.ease_l2_penalty], config)
        ensemble = Ensemble.fit(dataset, features, ease, config)
        cold_start = ColdStartScorer.fit(features, ease, inverse_kernel.result(), config.cold_start)

        weight_sum = max(float(tuned.component_weights.sum()), _MIN_WEIGHT_SUM)
        top_scores = ensemble.estimate_top_scores(dataset, config)
        cold_start_top_score = cold_start.estimate_top_score(dataset, config)
        relative_log_popularity = ensemble.log_popularity - ensemble.log_popularity.max(initial=0)
        weighted_sum = WeightedSum(
            items=dataset.items,
            ensemble=ensemble,
            component_weights=tuned.component_weights / weight_sum / top_scores,
            popularity_discounts=np.exp(tuned.popularity_exponent * relative_log_popularity),
            long_tail_content=LongTailContentScorer(ease.head, features.balanced),
            long_tail_content_weight=config.long_tail_content_weight,
            cold_start=cold_start,
            cold_start_weight=config.cold_start.relative_top_score / cold_start_top_score,
        )
        return cls(
            config=config,
            ease_l2_penalty=tuned.ease_l2_penalty,
            feature_encoder=features.encoder,
            weighted_sum=weighted_sum,
            attributes=dataset.attributes,
            categories=dataset.categories,
        )

    @property
    def items(self) -> ItemIndex:
        return self.weighted_sum.items

    def fold_in_items(self, dataset: Dataset) -> Self:
        """Return a copy that also covers the items added since training, without retraining.

        `dataset.items` must begin with `self.items`. Its interactions are not used.
        """
        features = ItemFeatures(self.feature_encoder, dataset)
        return replace(
            self,
            weighted_sum=self.weighted_sum.fold_in_items(features),
            attributes=dataset.attributes,
            categories=dataset.categories,
        )

    def score(self, query: RankingQuery) -> FloatArray:
        """A single member's scores are cached, because every carousel on every page needs them."""
        interactions = query.interactions
        if len(interactions) > 1:
            feedback = FeedbackWeights(interactions, self.items.scale, self.config.feedback)
            return self.weighted_sum.score(feedback)
        return self._score_member(self._get_feedback(interactions))

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        sorted_indices = np.unique(item_indices)
        explanations = self._explain_items(self._get_feedback(query.interactions), sorted_indices)
        return [explanations[index] for index in sorted_indices.searchsorted(item_indices)]

    # The caches below wrap functions that do not refer to `self`. `cachetools.cachedmethod` would
    # create a reference cycle, and keep a replaced model in memory until a full garbage collection.

    @cached_property
    def _get_feedback(self) -> Callable[[Interactions], FeedbackWeights]:
        """`explain` follows `score` for the same member, and reuses its lazily computed weights."""
        return cached(
            LRUCache(_FEEDBACK_CACHE_SIZE),
            key=lambda interactions: interactions.fingerprint,
            lock=Lock(),
        )(partial(FeedbackWeights, scale=self.items.scale, config=self.config.feedback))

    @cached_property
    def _score_member(self) -> Callable[[FeedbackWeights], FloatArray]:
        max_members = min(_MAX_CACHED_SCORES // (len(self.items) + 1), _MAX_CACHED_LISTS)
        return cached(
            LRUCache(max(max_members, 1)),
            key=lambda feedback: feedback.interactions.fingerprint,
            lock=Lock(),
        )(self.weighted_sum.score)

    @cached_property
    def _explain_items(self) -> Callable[[FeedbackWeights, IntArray], list[Explanation]]:
        explainer = Explainer(
            self.config.attribution, self.weighted_sum, self.attributes, self.categories
        )
        return cached(
            LRUCache(_MAX_CACHED_LISTS),
            key=lambda feedback, indices: (feedback.interactions.fingerprint, indices.tobytes()),
            lock=Lock(),
        )(explainer.explain)
