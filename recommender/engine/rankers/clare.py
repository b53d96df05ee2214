"""CLARE (chapter 4): cross-level association rules, which reach cold items by their attributes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from recommender.engine.aspect_mentions import ExtractionMethod
from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, ItemIndex, ItemLabels, average_stars_by_label
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.rules.frequent_itemsets import Itemset, LabelItemsetMiner
from recommender.engine.rules.measures import RuleMeasure, RuleSet, find_strongest_bodies
from recommender.engine.rules.mining import DEFAULT_MAX_RULES_PER_HEAD, mine_rules
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.config import ModelConfig, hyperparameter, option
from reviewsite.numeric.sparse import build_csr, replace_data, to_indicator
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

_COLD_ITEM_BATCH_SIZE = 500


@dataclass(frozen=True, kw_only=True)
class ClareConfig(ModelConfig):
    score: tuple[RuleMeasure, ...] = option(
        (RuleMeasure.CONFIDENCE, RuleMeasure.CORRELATION), min_length=1
    )
    """A rule's weight is the harmonic mean (4.3) of these measures."""
    opinions: bool = option(True)
    """A review's opinion of a named attribute replaces its stars, for that attribute (4.6)."""

    max_item_rules_per_head: int = hyperparameter(DEFAULT_MAX_RULES_PER_HEAD, ge=1)
    """The number of item-to-item rules kept for each head."""
    max_cross_level_rules_per_head: int = hyperparameter(40, ge=1)
    """The number of rules kept for each itemset, and for each cold item."""
    max_itemset_size: int = hyperparameter(3, ge=1)
    """Products of thresholds soon fall so low that one member makes any larger set frequent."""
    max_itemsets_per_item: int = hyperparameter(8, ge=1)
    """A rule has no more support than its head, so weaker itemsets would yield no top rule."""
    max_labels_per_item: int = hyperparameter(30, ge=1)
    """Only an item's rarest labels are used. The search costs this ** `max_itemset_size`."""


@dataclass(frozen=True)
class CrossLevelRules:
    """Rules `item -> label itemset`, each with its head replaced by a cold item with that set."""

    rules: RuleSet
    """Sorted by head."""
    itemsets: IntArray
    """The label ids of each rule's itemset, padded with 0. Shape (rule_count, max_itemset_size)."""

    @classmethod
    def mine(
        cls,
        dataset: Dataset,
        labels: ItemLabels,
        label_ratings: CSRArray,
        cold_indices: IntArray,
        config: ClareConfig,
    ) -> Self:
        """Apply Algorithm 4.4.1 to the items at the sorted `cold_indices`.

        `label_ratings` holds ratings in stars, with shape (member_count, label_count).
        """
        miner = LabelItemsetMiner(
            replace_data(label_ratings, dataset.items.scale.to_like_degrees(label_ratings.data)),
            labels,
            max_size=config.max_itemset_size,
            max_itemsets=config.max_itemsets_per_item,
            max_labels=config.max_labels_per_item,
        )
        max_rules = config.max_cross_level_rules_per_head
        rule_sets = []
        itemset_blocks = [_to_padded_ids([], labels, config.max_itemset_size)]
        for start in range(0, len(cold_indices), _COLD_ITEM_BATCH_SIZE):
            pairs = [
                (item_index, itemset)
                for item_index in cold_indices[start : start + _COLD_ITEM_BATCH_SIZE]
                for itemset in miner.find_itemsets(item_index)
            ]
            if not pairs:
                continue
            # Cold items share itemsets, so each distinct itemset is mined once.
            itemsets = list(dict.fromkeys(itemset for _, itemset in pairs))
            index_by_itemset = {itemset: index for index, itemset in enumerate(itemsets)}
            mined = mine_rules(dataset.like_degrees, miner.compute_degrees(itemsets), max_rules)
            rows_by_pair = [mined.find_head_rows(index_by_itemset[itemset]) for _, itemset in pairs]
            itemset_rules = mined.take_rules(np.concatenate(rows_by_pair))
            cold_heads = np.repeat(
                [item_index for item_index, _ in pairs], [len(rows) for rows in rows_by_pair]
            )
            cold_item_rules = replace(itemset_rules, heads=cold_heads)
            is_top_rule = cold_item_rules.mark_best_supported(max_rules)
            rule_sets.append(cold_item_rules.take_rules(is_top_rule))
            label_ids = _to_padded_ids(itemsets, labels, config.max_itemset_size)
            itemset_blocks.append(label_ids[itemset_rules.heads[is_top_rule]])
        return cls(RuleSet.concatenate(rule_sets), np.concatenate(itemset_blocks))

    def find_label_ids(self, body: int, head: int) -> tuple[int, ...]:
        """Return the itemset of the most confident rule between two item indices, or ()."""
        rows = self.rules.find_head_rows(head)
        rows = rows[self.rules.bodies[rows] == body]
        if not len(rows):
            return ()
        padded_ids = self.itemsets[rows[self.rules.confidence[rows].argmax()]]
        return tuple(label_id for label_id in padded_ids.tolist() if label_id)


@dataclass(frozen=True)
class ClareRanker:
    """Uses item rules where an item has any, else attribute rules, else category rules.

    Categories are too broad to mine together with attributes, so they are the last resort.
    """

    config: ClareConfig
    items: ItemIndex
    rule_weights: CSRArray
    """The summed weights of all rules, bodies by heads. Shape (item_count, item_count)."""
    attribute_rules: CrossLevelRules
    category_rules: CrossLevelRules

    @classmethod
    def fit(cls, dataset: Dataset, config: ClareConfig | None = None) -> Self:
        config = config or ClareConfig()
        item_count = len(dataset.items)
        item_rules = mine_rules(
            dataset.like_degrees, max_rules_per_head=config.max_item_rules_per_head
        )
        cold_indices = np.setdiff1d(np.arange(item_count), item_rules.heads)
        attribute_rules = CrossLevelRules.mine(
            dataset,
            dataset.attributes,
            compute_attribute_ratings(dataset, use_opinions=config.opinions),
            cold_indices,
            config,
        )
        category_rules = CrossLevelRules.mine(
            dataset,
            dataset.categories,
            average_stars_by_label(dataset.stars, dataset.categories.matrix),
            np.setdiff1d(cold_indices, attribute_rules.rules.heads),
            config,
        )
        rules = RuleSet.concatenate([item_rules, attribute_rules.rules, category_rules.rules])
        rule_weights = rules.to_weight_matrix(
            rules.compute_harmonic_mean(config.score), (item_count, item_count)
        )
        return cls(config, dataset.items, rule_weights, attribute_rules, category_rules)

    def with_score(self, measures: Iterable[RuleMeasure]) -> Self:
        """Return a model for the cold items only, as if it were fitted with `score=measures`.

        Mining does not depend on `score`, so the cross-level rules are reused. Item rules are not
        stored with their measures, so the returned model has none.
        """
        config = replace(self.config, score=tuple(measures))
        rules = RuleSet.concatenate([self.attribute_rules.rules, self.category_rules.rules])
        rule_weights = rules.to_weight_matrix(
            rules.compute_harmonic_mean(config.score), self.rule_weights.shape
        )
        return replace(self, config=config, rule_weights=rule_weights)

    def score(self, query: RankingQuery) -> FloatArray:
        fired_bodies = self.items.scale.mark_liked(query.interactions.stars)
        scores: FloatArray = (fired_bodies @ self.rule_weights).toarray()
        return scores

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        fired_bodies = self.items.scale.mark_liked(query.interactions.stars)
        bodies, _ = find_strongest_bodies(self.rule_weights, fired_bodies, item_indices)
        return list(map(self._explain_rule, bodies.tolist(), item_indices.tolist(), strict=True))

    def _explain_rule(self, body: int, head: int) -> Explanation:
        item_id = int(self.items.ids[body])
        if attribute_ids := self.attribute_rules.find_label_ids(body, head):
            return Explanation(ExplanationType.ATTRIBUTE_RULE, item_id, attribute_ids)
        if category_ids := self.category_rules.find_label_ids(body, head):
            return Explanation(ExplanationType.CATEGORY_RULE, item_id, category_ids)
        return Explanation(ExplanationType.LIKED_ITEM, item_id)


def compute_attribute_ratings(dataset: Dataset, use_opinions: bool) -> CSRArray:
    """Return each member's mean rating of the items that have each attribute value.

    With `use_opinions`, a review that praises the value counts as the top of the scale, and one
    that criticises it as the bottom. The result has shape (member_count, attribute_count).
    """
    attribute_matrix = dataset.attributes.matrix
    means = average_stars_by_label(dataset.stars, attribute_matrix)
    if not (use_opinions and means.nnz):
        return means
    mentions = dataset.load_mentions(ExtractionMethod.GRAMMAR)
    mention_rows, is_member = find_indices(dataset.interactions.member_ids, mentions.member_ids)
    mention_items, is_item = find_indices(dataset.items.ids, mentions.item_ids)
    mention_labels, is_attribute = find_indices(dataset.attributes.ids, mentions.attribute_ids)
    is_opinion = is_member & is_item & is_attribute & (mentions.polarities != 0)
    if not is_opinion.any():
        return means

    triples = np.array([mention_rows, mention_items, mention_labels])[:, is_opinion]
    distinct_triples, triple_indices = np.unique(triples, axis=1, return_inverse=True)
    rows, item_indices, label_indices = distinct_triples
    positive_counts = np.bincount(triple_indices, mentions.polarities[is_opinion] > 0)
    positive_fractions = positive_counts / np.bincount(triple_indices)
    scale = dataset.items.scale
    opinion_stars = scale.min_stars + positive_fractions * (scale.max_stars - scale.min_stars)

    review_stars = dataset.stars[rows, item_indices]
    rating_counts = (to_indicator(dataset.stars) @ attribute_matrix)[rows, label_indices]
    mean_shifts = (opinion_stars - review_stars) * (review_stars > 0)
    mean_shifts *= attribute_matrix[item_indices, label_indices] / rating_counts.clip(1)
    return means + build_csr(mean_shifts, rows, label_indices, means.shape)


def _to_padded_ids(itemsets: list[Itemset], labels: ItemLabels, width: int) -> IntArray:
    label_ids = np.zeros((len(itemsets), width), np.int64)
    for row, itemset in enumerate(itemsets):
        label_ids[row, : len(itemset)] = labels.ids[list(itemset)]
    return label_ids
