"""Explanations by ablation: cite the rating whose removal lowers an item's score the most."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from recommender.engine.dataset import ItemLabels
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.rankers.blend.candidates import ItemSubset
from recommender.engine.rankers.blend.config import AttributionConfig, Component
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.weighted_sum import Term, UntunedTerm, WeightedSum
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.products import multiply_rows
from reviewsite.numeric.sparse import take_dense_block
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray

_TERMS: tuple[Term, ...] = (*Component, *UntunedTerm)
_CONTENT_TERMS = (Component.CONTENT, UntunedTerm.LONG_TAIL_CONTENT, UntunedTerm.COLD_START)
_IS_CONTENT_TERM = np.array([term in _CONTENT_TERMS for term in _TERMS])
_MIN_SCORE_DELTA = 1e-9


class _Ablation(NamedTuple):
    """The effect on some target items of removing each of some of a member's ratings."""

    source_indices: IntArray
    """The items whose ratings were removed, one at a time."""
    score_deltas: FloatArray
    """The fall in score; 0 if it is mostly non-personalised. Shape (source_count, target_count)."""
    content_deltas: FloatArray
    """The fall in the content-based terms alone, in the same shape."""
    is_trending: BoolArray
    """Whether the trending term exceeds the popularity term. Shape (target_count,)."""


@dataclass(frozen=True)
class Explainer:
    config: AttributionConfig
    weighted_sum: WeightedSum
    attributes: ItemLabels
    categories: ItemLabels

    def explain(self, feedback: FeedbackWeights, item_indices: IntArray) -> list[Explanation]:
        """Explain the sorted `item_indices` to the one member of `feedback`."""
        stars = feedback.interactions.stars
        liked_indices = stars.indices[feedback.scale.is_liked(stars.data)]
        ablation = self._ablate_ratings(feedback, ItemSubset(stars.indices, item_indices))
        _, is_liked_source = find_indices(liked_indices, ablation.source_indices)
        priorities = self._prioritise_sources(ablation, is_liked_source, item_indices)
        explanations = []
        for column, item_index in enumerate(item_indices.tolist()):
            score_deltas = ablation.score_deltas[:, column]
            if score_deltas.max(initial=0) <= _MIN_SCORE_DELTA:
                is_trending = ablation.is_trending[column]
                explanations.append(Explanation(self._get_impersonal_type(item_index, is_trending)))
                continue
            row = priorities[:, column].argmax()
            min_content_delta = score_deltas[row] * self.config.min_content_fraction
            explanations.append(
                self._cite_rating(
                    ablation.source_indices[row],
                    item_index,
                    liked_indices,
                    is_liked=is_liked_source[row],
                    is_content_based=ablation.content_deltas[row, column] > min_content_delta,
                )
            )
        return explanations

    def _ablate_ratings(self, feedback: FeedbackWeights, targets: ItemSubset) -> _Ablation:
        """Rescore `targets` on copies of the member's history, each without one rating.

        Removing a rating also changes the input weights of the others, so the fall in score is
        not just that rating's linear contribution.
        """
        source_indices = self._select_attribution_candidates(feedback, targets)
        removed_indices = np.append(source_indices, [-1])  # the last copy keeps every rating
        copies = feedback.interactions.take_rows(np.zeros(len(removed_indices), int))
        is_retained = feedback.interactions.stars.indices != removed_indices[:, None]
        ablated_feedback = replace(
            feedback, interactions=copies.filter_ratings(is_retained.ravel())
        )
        term_scores = np.zeros((len(_TERMS), len(copies), len(targets.item_indices)))
        for term, scores in self.weighted_sum.score_terms(ablated_feedback, targets):
            term_scores[_TERMS.index(term)] = scores

        full_scores = term_scores[:, -1]
        term_deltas = term_scores[:, -1:] - term_scores[:, :-1]
        trending_scores = full_scores[_TERMS.index(Component.TRENDING)]
        popularity_scores = full_scores[_TERMS.index(Component.POPULARITY)]
        min_personal_scores = self.config.personal_score_ratio * (
            trending_scores + popularity_scores
        )
        is_new = self.weighted_sum.items.is_new[targets.item_indices]
        is_personal = is_new | (full_scores.sum(axis=0) > min_personal_scores)
        return _Ablation(
            source_indices=source_indices,
            score_deltas=term_deltas.sum(axis=0) * is_personal,
            content_deltas=term_deltas[_IS_CONTENT_TERM].sum(axis=0),
            is_trending=trending_scores > popularity_scores,
        )

    def _select_attribution_candidates(
        self, feedback: FeedbackWeights, targets: ItemSubset
    ) -> IntArray:
        """Return the rated items with the largest linear contributions to any of `targets`."""
        model = self.weighted_sum
        is_new = model.items.is_new[targets.item_indices]
        contributions = np.zeros((len(targets.source_indices), len(is_new)))
        if is_new.any():
            contributions += targets.compute_contributions(model.cold_start, feedback)
        if not is_new.all():
            for component, weight in zip(Component, model.component_weights, strict=True):
                scorer = model.ensemble.linear_scorers.get(component)
                if weight and scorer is not None:
                    contributions += (
                        weight * ~is_new * targets.compute_contributions(scorer, feedback)
                    )
        long_tail_contributions = targets.compute_contributions(model.long_tail_content, feedback)
        rows = np.union1d(
            self._find_top_rows(contributions), self._find_top_rows(long_tail_contributions)
        )
        return targets.source_indices[rows]

    def _find_top_rows(self, contributions: FloatArray) -> IntArray:
        """Return the rows of each column's largest positive `contributions`, with duplicates."""
        top_rows = np.argsort(-contributions, axis=0)[: self.config.candidates_per_item]
        return top_rows[contributions[top_rows, np.arange(contributions.shape[1])] > 0]

    def _prioritise_sources(
        self, ablation: _Ablation, is_liked_source: BoolArray, item_indices: IntArray
    ) -> FloatArray:
        """Scale up the score deltas of the sources that make a more informative explanation."""
        factor = self.config.preference_factor
        priorities = ablation.score_deltas * np.where(is_liked_source, factor, 1)[:, None]
        is_new = self.weighted_sum.items.is_new[item_indices]
        if is_new.any():
            shared = multiply_rows(self.attributes.matrix, ablation.source_indices, item_indices)
            priorities *= np.where((shared > 0) & is_new, factor, 1)
        return priorities

    def _cite_rating(
        self,
        source_index: int,
        item_index: int,
        liked_indices: IntArray,
        *,
        is_liked: bool,
        is_content_based: bool,
    ) -> Explanation:
        items = self.weighted_sum.items
        source_id = int(items.ids[source_index])
        if not is_liked:
            return Explanation(ExplanationType.MILDLY_LIKED_ITEM, source_id)
        if is_content_based and (
            explanation := self._cite_shared_label(source_index, item_index, liked_indices)
        ):
            return explanation
        if items.is_new[item_index]:
            return Explanation(ExplanationType.COLD_START, source_id)
        return Explanation(ExplanationType.LIKED_ITEM, source_id)

    def _cite_shared_label(
        self, source_index: int, item_index: int, liked_indices: IntArray
    ) -> Explanation | None:
        """Cite the rarest attribute that the two items share, or else the rarest category."""
        for explanation_type, labels in [
            (ExplanationType.SHARED_ATTRIBUTE, self.attributes),
            (ExplanationType.SHARED_CATEGORY, self.categories),
        ]:
            shared_labels = set(labels.get_label_indices(source_index).tolist()).intersection(
                labels.get_label_indices(item_index).tolist()
            )
            if shared_labels:
                label_index = min(sorted(shared_labels), key=labels.item_counts.__getitem__)
                has_label = take_dense_block(labels.matrix, liked_indices, np.array([label_index]))
                return Explanation(
                    explanation_type,
                    item_id=int(self.weighted_sum.items.ids[source_index]),
                    label_ids=(int(labels.ids[label_index]),),
                    other_item_count=int(has_label.sum()) - 1,
                )
        return None

    def _get_impersonal_type(self, item_index: int, is_trending: bool) -> ExplanationType:
        if self.weighted_sum.items.is_new[item_index]:
            return ExplanationType.NEW_ITEM
        if not self.weighted_sum.ensemble.log_popularity[item_index]:
            return ExplanationType.RANDOM
        return ExplanationType.TRENDING if is_trending else ExplanationType.POPULAR
