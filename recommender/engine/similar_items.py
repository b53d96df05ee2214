"""Item-to-item recommendations, by co-liking and by the features that reviews praise."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from recommender.engine.aspect_mentions import ExtractionMethod
from recommender.engine.dataset import Dataset, ItemIndex
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.rankers.farams import mine_category_rules
from recommender.engine.rules.measures import ColumnMoments, RuleSet, measure_rules
from recommender.engine.rules.mining import DEFAULT_MAX_RULES_PER_HEAD, mine_rules
from recommender.engine.rules.transactions import TransactionEncoder
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.sparse import (
    build_csr,
    filter_entries,
    get_row_slice,
    normalise_rows,
    replace_data,
    to_indicator,
)
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


@dataclass(frozen=True, kw_only=True)
class SimilarItemsConfig(ModelConfig):
    min_member_count: int = hyperparameter(2, ge=1)
    """The number of members who must like both items of a rule, or praise an item's feature."""
    max_rules: int = hyperparameter(DEFAULT_MAX_RULES_PER_HEAD, ge=1)
    """The maximum number of rules from each item, and to each category."""
    praise_shrinkage: float = hyperparameter(10.0, gt=0)
    """Added to the squared norm of each praise vector, to discount items with little praise."""
    max_cited_features: int = hyperparameter(2, ge=1)
    """The maximum number of features that an explanation names."""


class RuleConfidence(NamedTuple):
    confidence: float
    """The fraction of the members who like the body that also like the head."""
    body_count: int
    """The number of members who like the body."""


@dataclass(frozen=True)
class PraiseProfiles:
    """The features for which each item is praised."""

    vectors: CSRArray
    """Normalised TF-IDF. Shape (item_count, feature_count)."""
    feature_keys: tuple[str, ...]
    feature_names: tuple[str, ...]

    @classmethod
    def fit(cls, dataset: Dataset, config: SimilarItemsConfig) -> Self:
        """A feature's term frequency is the square root of the number of members who praise it."""
        mentions = dataset.load_mentions(ExtractionMethod.GRAMMAR)
        item_indices, is_indexed = find_indices(dataset.items.ids, mentions.item_ids)
        triples = np.column_stack([item_indices, mentions.feature_indices, mentions.member_ids])
        distinct_triples = np.unique(triples[is_indexed & (mentions.polarities > 0)], axis=0)
        pairs, member_counts = np.unique(distinct_triples[:, :2], axis=0, return_counts=True)
        is_supported = member_counts >= config.min_member_count
        rows, feature_indices = pairs[is_supported].T
        used_features, columns = np.unique(feature_indices, return_inverse=True)
        term_frequencies = build_csr(
            np.sqrt(member_counts[is_supported]),
            rows,
            columns,
            (len(dataset.items), len(used_features)),
        )
        idf = np.log1p(len(np.unique(rows)) / np.bincount(columns)[term_frequencies.indices])
        tf_idf = replace_data(term_frequencies, term_frequencies.data * idf)
        return cls(
            vectors=normalise_rows(tf_idf, config.praise_shrinkage),
            feature_keys=tuple(mentions.feature_keys[index] for index in used_features),
            feature_names=tuple(mentions.feature_names[index] for index in used_features),
        )

    @cached_property
    def column_by_key(self) -> dict[str, int]:
        return {key: column for column, key in enumerate(self.feature_keys)}


@dataclass(frozen=True)
class SimilarItems:
    """The model behind "also liked", "reviewed for the same things" and the admin's rules page."""

    config: SimilarItemsConfig
    items: ItemIndex
    rule_weights: CSRArray
    """The correlation of each crisp rule, discounted for low support. Shape (bodies, heads)."""
    liked_by: CSRArray
    """True where a member likes an item. Shape (item_count, member_count)."""
    category_rules: RuleSet
    """FARAMS's category rules, for staff to inspect. Bodies and heads are category ids."""
    praise: PraiseProfiles

    @classmethod
    def fit(cls, dataset: Dataset, config: SimilarItemsConfig | None = None) -> Self:
        config = config or SimilarItemsConfig()
        items = dataset.items
        # Half a member below the required count, so that rounding cannot reject a rule.
        min_support = (config.min_member_count - 0.5) / max(len(dataset.interactions), 1)
        liked = to_indicator(
            filter_entries(dataset.stars, items.scale.is_liked(dataset.stars.data))
        )
        rules = mine_rules(liked, max_rules_per_head=config.max_rules, min_support=min_support)
        weights = rules.correlation * (1 - min_support / rules.support)
        # Mining keeps the top rules per head, but a page needs the top rules per body. Support
        # and correlation are symmetric, so the rules are stored reversed.
        rule_weights = build_csr(weights, rules.heads, rules.bodies, (len(items), len(items)))
        category_rules = mine_category_rules(
            dataset, TransactionEncoder(items.scale), config.max_rules
        )
        return cls(
            config=config,
            items=items,
            rule_weights=rule_weights,
            liked_by=liked.T.tocsr().astype(bool, copy=False),
            category_rules=replace(
                category_rules,
                bodies=dataset.categories.ids[category_rules.bodies],
                heads=dataset.categories.ids[category_rules.heads],
            ),
            praise=PraiseProfiles.fit(dataset, config),
        )

    def get_item_rules(self, item_id: int) -> RuleSet:
        """Return the rules whose body is `item_id`. Their bodies and heads are item ids."""
        body_indices, is_indexed = find_indices(self.items.ids, np.array([item_id]))
        if not is_indexed[0]:
            return RuleSet.empty()
        head_indices = self.rule_weights.indices[get_row_slice(self.rule_weights, body_indices[0])]
        body_degrees = self.liked_by[body_indices].T.tocsr().astype(float, copy=False)
        head_degrees = self.liked_by[head_indices].T.tocsr().astype(float, copy=False)
        member_count = max(body_degrees.shape[0], 1)
        rules = measure_rules(
            bodies=np.zeros(len(head_indices), int),
            heads=np.arange(len(head_indices)),
            support=(body_degrees.T @ head_degrees).toarray()[0] / member_count,
            body_moments=ColumnMoments.from_degrees(body_degrees),
            head_moments=ColumnMoments.from_degrees(head_degrees),
        )
        return replace(
            rules, bodies=np.full(len(rules), item_id), heads=self.items.ids[head_indices]
        )

    def compute_confidence(self, body_id: int, head_id: int) -> RuleConfidence:
        """Return the crisp confidence of the rule between two item ids; zeros if one is unknown."""
        (body_index, head_index), is_indexed = find_indices(
            self.items.ids, np.array([body_id, head_id])
        )
        if not is_indexed.all():
            return RuleConfidence(0.0, 0)
        body_members = self.liked_by.indices[get_row_slice(self.liked_by, body_index)]
        head_members = self.liked_by.indices[get_row_slice(self.liked_by, head_index)]
        likes_body = np.zeros(self.liked_by.shape[1], bool)
        likes_body[body_members] = True
        joint_count = np.count_nonzero(likes_body[head_members])
        return RuleConfidence(float(joint_count / max(len(body_members), 1)), len(body_members))

    def score_also_liked(self, item_index: int) -> FloatArray:
        """Return the weight of the rule from `item_index` to each item, or 0 if there is none."""
        entries = get_row_slice(self.rule_weights, item_index)
        scores = np.zeros(self.rule_weights.shape[1])
        scores[self.rule_weights.indices[entries]] = self.rule_weights.data[entries]
        return scores

    def explain_also_liked(self, item_index: int, head_indices: IntArray) -> list[Explanation]:
        body_id = int(self.items.ids[item_index])
        return [
            Explanation(
                ExplanationType.ALSO_LIKED,
                confidence=self.compute_confidence(body_id, head_id).confidence,
            )
            for head_id in self.items.ids[head_indices].tolist()
        ]

    def build_praise_profile(self, praise_counts: Mapping[str, int]) -> FloatArray:
        """Return a query vector from the number of reviews that praise each feature key."""
        column_by_key = self.praise.column_by_key
        profile = np.zeros(len(column_by_key))
        for key, count in praise_counts.items():
            if key in column_by_key:
                profile[column_by_key[key]] = count**0.5
        return profile

    def score_praise(self, profile: FloatArray) -> FloatArray:
        """Return the similarity of each item to `profile`, from `build_praise_profile`."""
        scores: FloatArray = self.praise.vectors @ profile
        return scores

    def explain_praise(
        self, profile: FloatArray, item_indices: IntArray, explanation_type: ExplanationType
    ) -> list[Explanation]:
        """Name the features that contribute most to `score_praise` for each of `item_indices`."""
        vectors = self.praise.vectors
        explanations = []
        for item_index in item_indices:
            entries = get_row_slice(vectors, item_index)
            columns = vectors.indices[entries]
            contributions = vectors.data[entries] * profile[columns]
            top_entries = np.argsort(-contributions)[: self.config.max_cited_features]
            feature_names = tuple(
                self.praise.feature_names[columns[entry]]
                for entry in top_entries
                if contributions[entry] > 0
            )
            explanations.append(Explanation(explanation_type, feature_names=feature_names))
        return explanations
