"""FARAMS (chapter 3): top-N from fuzzy association rules between items and between categories."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, ItemIndex, ItemLabels, average_stars_by_label
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.rules.measures import RuleMeasure, RuleSet, find_strongest_bodies
from recommender.engine.rules.mining import DEFAULT_MAX_RULES_PER_HEAD, mine_rules
from recommender.engine.rules.multi_item import MultiItemRules, mine_multi_item_rules
from recommender.engine.rules.transactions import TransactionEncoder
from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.config import ConfigError, ModelConfig, hyperparameter, option
from reviewsite.numeric.sparse import replace_data, scale_rows, take_columns, to_indicator
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray


@dataclass(frozen=True, kw_only=True)
class FaramsConfig(ModelConfig):
    crisp: bool = option(False)
    """Mine from memberships of 0 or 1, and not from fuzzy degrees."""
    categories: bool = option(True)
    """Backfill short lists from rules between categories (3.3.4)."""
    longest_body: int = option(1, ge=1, le=8)
    """The maximum number of items in a rule's body."""
    least_confidence: float = option(0.0, ge=0, le=1)
    """The minimum confidence of an item rule."""
    dislikes: bool = option(False)
    """Also mine rules whose body is a Neutral or a Dislike rating."""
    score: tuple[RuleMeasure, ...] = option((RuleMeasure.CONFIDENCE,), min_length=1)
    """A rule's weight is the product of these measures."""
    one_threshold: bool = option(False)
    """Use one minimum support for all heads (MAR), set by `mean_rules_per_head`."""
    above_mean: bool = option(False)
    """A like is a rating above the member's own mean (MAR)."""
    raters_only: bool = option(False)
    """Compute confidence only over the members who rated the head (ASARM)."""

    item_weight: float = hyperparameter(0.9, gt=0)
    """The weight of item rules in Algorithm 3.3.3."""
    category_weight: float = hyperparameter(0.1, ge=0)
    """The weight of category rules in Algorithm 3.3.3."""
    max_rules_per_head: int = hyperparameter(DEFAULT_MAX_RULES_PER_HEAD, ge=1)
    """The number of item rules that adaptive support keeps for each head."""
    max_category_rules_per_head: int = hyperparameter(1000, ge=1)
    """The thesis keeps every category rule. This only bounds memory for a very large tree."""
    mean_rules_per_head: int = hyperparameter(55, ge=1)
    """With `one_threshold`, the minimum support leaves this many rules per item on average."""
    max_candidate_rules_per_head: int = hyperparameter(1000, ge=1)
    """With `one_threshold`, the number of rules mined per head before the threshold applies."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.raters_only and not self.crisp:
            raise ConfigError("raters_only=True requires crisp=True; got crisp=False")
        if self.above_mean and not self.crisp:
            raise ConfigError("above_mean=True requires crisp=True; got crisp=False")
        if self.longest_body > 1 and (self.raters_only or self.one_threshold):
            name = "raters_only" if self.raters_only else "one_threshold"
            raise ConfigError(
                f"{name}=True requires longest_body=1; got longest_body={self.longest_body}"
            )


@dataclass(frozen=True)
class FaramsRanker:
    """Scores an item by the summed weights of the fired rules that have it as their head."""

    config: FaramsConfig
    items: ItemIndex
    encoder: TransactionEncoder
    item_rule_weights: CSRArray
    """Shape (single_item_body_count + multi_item_body_count, item_count)."""
    multi_item_bodies: CSRArray
    """An incidence matrix of shape (single_item_body_count, multi_item_body_count)."""
    categories: ItemLabels
    category_rule_weights: CSRArray
    """Bodies by heads. Shape (category_count, category_count)."""

    @classmethod
    def fit(cls, dataset: Dataset, config: FaramsConfig | None = None) -> Self:
        config = config or FaramsConfig()
        encoder = TransactionEncoder(
            dataset.items.scale,
            is_crisp=config.crisp,
            is_liked_above_mean=config.above_mean,
            includes_dislikes=config.dislikes,
        )
        item_rules, multi_item_bodies = _mine_item_rules(dataset.stars, encoder, config)
        category_rules = (
            mine_category_rules(dataset, encoder, config.max_category_rules_per_head)
            if config.categories
            else RuleSet.empty()
        )
        body_count = sum(multi_item_bodies.shape)
        category_count = len(dataset.categories)
        return cls(
            config=config,
            items=dataset.items,
            encoder=encoder,
            item_rule_weights=item_rules.to_weight_matrix(
                item_rules.compute_product(config.score), (body_count, len(dataset.items))
            ),
            multi_item_bodies=multi_item_bodies,
            categories=dataset.categories,
            category_rule_weights=category_rules.to_weight_matrix(
                category_rules.compute_product(config.score), (category_count, category_count)
            ),
        )

    def score(self, query: RankingQuery) -> FloatArray:
        """Apply Algorithm 3.3.3: category rules count only for lists under `query.min_length`."""
        stars = query.interactions.stars
        fired = self.encoder.encode_fired_bodies(stars)
        all_fired = csr_array(hstack([fired, self._fire_multi_item_bodies(fired)], format="csr"))
        scores: FloatArray = (
            self.config.item_weight * (all_fired @ self.item_rule_weights).toarray()
        )
        list_lengths = np.count_nonzero(scores * query.candidate_mask, axis=1)
        short_rows = np.flatnonzero(list_lengths < query.min_length)
        if len(short_rows):
            fired_categories = self._fire_categories(stars[short_rows])
            category_scores = (fired_categories @ self.category_rule_weights).toarray()
            sums = (self.categories.matrix @ category_scores.T).T
            means = safe_divide(sums, np.diff(self.categories.matrix.indptr))
            scores[short_rows] += self.config.category_weight * means
        return scores

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        """Cite the item that contributes most or, if no item rule fired, the category."""
        stars = query.interactions.stars
        columns = np.arange(len(item_indices))
        fired = self.encoder.encode_fired_bodies(stars)
        bodies, contributions = find_strongest_bodies(
            self._attribute_weights_to_items(fired, item_indices), fired, columns
        )
        category_to_item_weights = csr_array(
            self.category_rule_weights @ self.categories.matrix[item_indices].T
        )
        category_indices, _ = find_strongest_bodies(
            category_to_item_weights, self._fire_categories(stars), columns
        )
        return [
            self._explain_by_item(body) if contribution else self._explain_by_category(category)
            for body, contribution, category in zip(
                bodies, contributions, category_indices, strict=True
            )
        ]

    def _attribute_weights_to_items(self, fired: CSRArray, item_indices: IntArray) -> CSRArray:
        """Add the weight of each fired multi-item rule to each single-item body within it.

        `fired` is one member's row. The result has a column for each of `item_indices`.
        """
        weights = take_columns(self.item_rule_weights, item_indices)
        single_rows, multi_rows = np.split(
            np.arange(weights.shape[0]), [self.multi_item_bodies.shape[0]]
        )
        is_multi_fired = self._fire_multi_item_bodies(fired).toarray()[0]
        fired_multi_weights = scale_rows(weights[multi_rows], is_multi_fired)
        return csr_array(weights[single_rows] + self.multi_item_bodies @ fired_multi_weights)

    def _explain_by_item(self, body: int) -> Explanation:
        item_id = int(self.items.ids[body % len(self.items)])
        is_neutral_or_dislike = body >= len(self.items)
        if is_neutral_or_dislike or self.config.above_mean:
            return Explanation(ExplanationType.RATED_ITEM, item_id)
        return Explanation(ExplanationType.LIKED_ITEM, item_id)

    def _explain_by_category(self, category_index: int) -> Explanation:
        # A slice, because the catalogue may have no categories.
        label_ids = self.categories.ids[category_index : category_index + 1]
        return Explanation(ExplanationType.LIKED_CATEGORY, label_ids=tuple(label_ids.tolist()))

    def _fire_multi_item_bodies(self, fired: CSRArray) -> CSRArray:
        """Return 1 where all the single-item bodies in a multi-item body are in `fired`."""
        match_counts = fired @ self.multi_item_bodies
        body_lengths = np.bincount(self.multi_item_bodies.indices, minlength=match_counts.shape[1])
        is_complete = match_counts.data == body_lengths[match_counts.indices]
        return replace_data(match_counts, is_complete.astype(np.float32))

    def _fire_categories(self, stars: CSRArray) -> CSRArray:
        """Return each member's degree of Like for the categories that they like, else 0."""
        means = average_stars_by_label(stars, self.categories.matrix)
        like_degrees = self.items.scale.to_like_degrees(means.data)
        return replace_data(means, like_degrees * self.encoder.mark_liked_entries(means))


def mine_category_rules(
    dataset: Dataset,
    encoder: TransactionEncoder,
    max_rules_per_head: int = FaramsConfig.max_category_rules_per_head,
) -> RuleSet:
    """Mine rules between categories of equal depth, from each member's mean rating in each."""
    depths = dataset.categories.group_ids

    def has_equal_depth(rules: RuleSet) -> BoolArray:
        is_equal: BoolArray = depths[rules.bodies] == depths[rules.heads]
        return is_equal

    degrees = encoder.encode_heads(average_stars_by_label(dataset.stars, dataset.categories.matrix))
    return mine_rules(degrees, max_rules_per_head=max_rules_per_head, rule_filter=has_equal_depth)


def _mine_item_rules(
    stars: CSRArray, encoder: TransactionEncoder, config: FaramsConfig
) -> MultiItemRules:
    item_count = stars.shape[1]

    def is_confident(rules: RuleSet) -> BoolArray:
        return rules.confidence >= config.least_confidence

    def is_eligible(rules: RuleSet) -> BoolArray:
        has_distinct_items: BoolArray = rules.bodies % max(item_count, 1) != rules.heads
        return is_confident(rules) & has_distinct_items

    body_degrees = encoder.encode_bodies(stars)
    head_degrees = encoder.encode_heads(stars)
    rules = mine_rules(
        body_degrees,
        head_degrees,
        max_rules_per_head=(
            config.max_candidate_rules_per_head
            if config.one_threshold
            else config.max_rules_per_head
        ),
        rule_filter=is_eligible,
        rated_heads=to_indicator(stars) if config.raters_only else None,
    )
    if config.one_threshold:
        top_supports = np.sort(rules.support)[-config.mean_rules_per_head * item_count :]
        rules = rules.take_rules(rules.support >= top_supports.min(initial=np.inf))
    return mine_multi_item_rules(
        rules,
        body_degrees,
        head_degrees,
        max_body_length=config.longest_body,
        max_rules_per_head=config.max_rules_per_head,
        rule_filter=is_confident,
    )
