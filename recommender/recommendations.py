"""Recommendations and predicted ratings for one member or visitor, from their current ratings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from itertools import batched

import numpy as np
from django.utils import timezone

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Interactions, ItemIndex, ReviewColumns
from recommender.engine.explanation import Explanation, ExplanationType
from recommender.engine.protocols import Scorer
from recommender.engine.top_k import score_candidates, select_top_k
from recommender.explanations import format_explanations
from recommender.loaders.items import load_item_ids
from recommender.loaders.ratings import (
    build_interactions,
    load_member_reviews_and_dismissals,
    to_epoch_days,
)
from recommender.selectors import NEUTRAL_STARS, list_recommendable_items
from recommender.serving import ServingModels
from reviewsite.accounts.models import Member
from reviewsite.catalogue.constants import MAX_STARS, POINTS_PER_STAR
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.types import FloatArray, IntArray

VIEWED_ITEM_STARS = 4.0
"""The implicit rating of an item that a visitor viewed."""
MIN_QUOTED_FAN_COUNT = 5
MIN_QUOTED_CONFIDENCE = 0.2
MIN_POPULAR_RATING_COUNT = 2

_VISITOR_ID = 0
"""The member id of a visitor's row in the engine's integer arrays. No member has it."""
_MINUTES_PER_DAY = 1440
_ITEM_BATCH_SIZE = 512
_OVERFETCH_FACTOR = 4

type Candidates = ItemQuerySet | IntArray | None
"""The items to choose from, as a queryset or an array of ids. None means all items."""


@dataclass(frozen=True)
class Recommendation:
    item: Item
    score: float
    explanation: Explanation
    explanation_text: str


@dataclass(frozen=True)
class RecommendationRequest:
    """Asks for `count` recommendations, skipping the first `offset`."""

    count: int
    offset: int = 0
    total_count: int = 0
    """The length of the whole list if this is one page of it, so that all pages rank alike."""
    only_unreviewed: bool = False
    """Recommend only items that have no reviews."""
    candidates: Candidates = None
    exclude: Collection[int] = ()
    """Item ids."""


class Recommender:
    """Recommends the items of one catalogue to one person. Create one for each request.

    For a visitor, `member` is None and `viewed_item_ids`, oldest first, are used as implicit
    ratings. With `treat_as_liked`, they count as top ratings instead.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        member: Member | None,
        viewed_item_ids: Sequence[int] = (),
        *,
        treat_as_liked: bool = False,
    ) -> None:
        self._member = member
        self._viewed_item_ids = viewed_item_ids
        self._uses_implicit_ratings = member is None and not treat_as_liked
        self._models = ServingModels(catalogue)
        # Keyed by `id()` of the index. The value holds the index, so that the id is not reused.
        self._interactions_cache: dict[int, tuple[ItemIndex, Interactions]] = {}
        self._candidate_ids_cache: dict[ItemQuerySet, IntArray] = {}

    def recommend(
        self, request: RecommendationRequest, model: Scorer | None = None
    ) -> list[Recommendation]:
        """Return personal recommendations from `model`, by default the serving ranker."""
        model = model or self._models.ranker
        query = self._build_query(model.items, request)
        scores = score_candidates(model, query)[0]
        return self._select_recommendations(
            model.items, scores, partial(model.explain, query), request
        )

    def rank_item_ids(self, request: RecommendationRequest) -> list[int]:
        """Return the ids of the top `request.count` candidates, without loading or explaining them.

        Nothing is filtered afterwards, so `request.candidates` must hold only published items.
        """
        model = self._models.ranker
        scores = score_candidates(model, self._build_query(model.items, request))[0]
        return list(model.items.ids[select_top_k(scores, request.count)].tolist())

    def recommend_also_liked(
        self, item: Item, request: RecommendationRequest
    ) -> list[Recommendation]:
        """Return the items that members who liked `item` also liked."""
        if (model := self._models.similar_items) is None:
            return []
        indices, is_model_item = find_indices(model.items.ids, np.array([item.id]))
        if not is_model_item[0]:
            return []
        item_index = int(indices[0])
        candidate_mask = self._build_query(model.items, request).candidate_mask[0]
        scores = model.score_also_liked(item_index) * candidate_mask
        explain = partial(model.explain_also_liked, item_index)
        return self._select_recommendations(model.items, scores, explain, request)

    def recommend_by_item_aspects(
        self, praise_counts: Mapping[str, int], request: RecommendationRequest
    ) -> list[Recommendation]:
        """Return items praised for the same features as an item, given its `praise_counts`."""
        return self._recommend_by_praise(praise_counts, ExplanationType.SHARED_PRAISE, request)

    def recommend_by_member_aspects(
        self, praise_counts: Mapping[str, int], request: RecommendationRequest
    ) -> list[Recommendation]:
        """Return items praised for the features that the member praises in `praise_counts`."""
        return self._recommend_by_praise(praise_counts, ExplanationType.MEMBER_PRAISE, request)

    def predict_ratings(self, item_ids: Collection[int]) -> dict[int, float]:
        """Return the predicted stars by item id, omitting items that have no prediction.

        The result is empty unless the member has a rating: it would only repeat item averages.
        """
        if self._member is None or (model := self._models.predictor) is None:
            return {}
        interactions = self._get_interactions(model.items)
        if not interactions.stars.nnz:
            return {}
        requested_ids = np.array(list(item_ids), np.int64)
        item_indices, is_model_item = find_indices(model.items.ids, requested_ids)
        member_rows = np.zeros(is_model_item.sum(), int)
        predictions = model.predict(interactions, member_rows, item_indices[is_model_item])
        pairs = zip(requested_ids[is_model_item].tolist(), predictions.tolist(), strict=True)
        return {item_id: stars for item_id, stars in pairs if not np.isnan(stars)}

    def _recommend_by_praise(
        self,
        praise_counts: Mapping[str, int],
        explanation_type: ExplanationType,
        request: RecommendationRequest,
    ) -> list[Recommendation]:
        """`praise_counts` maps a feature key to the number of reviews that praise it."""
        if (model := self._models.similar_items) is None or not praise_counts:
            return []
        profile = model.build_praise_profile(praise_counts)
        candidate_mask = self._build_query(model.items, request).candidate_mask[0]
        scores = model.score_praise(profile) * candidate_mask
        explain = partial(model.explain_praise, profile, explanation_type=explanation_type)
        return self._select_recommendations(model.items, scores, explain, request)

    def _build_query(self, model_items: ItemIndex, request: RecommendationRequest) -> RankingQuery:
        is_allowed = (
            model_items.is_new.copy()
            if request.only_unreviewed
            else np.ones(len(model_items), bool)
        )
        excluded_ids = np.fromiter(request.exclude, np.int64)
        excluded_indices, is_model_item = find_indices(model_items.ids, excluded_ids)
        is_allowed[excluded_indices[is_model_item]] = False
        if request.candidates is not None:
            is_allowed &= np.isin(model_items.ids, self._get_candidate_ids(request.candidates))
        return RankingQuery.from_interactions(
            self._get_interactions(model_items), is_allowed, request.total_count or request.count
        )

    def _get_candidate_ids(self, candidates: ItemQuerySet | IntArray) -> IntArray:
        if not isinstance(candidates, ItemQuerySet):
            return candidates
        if candidates not in self._candidate_ids_cache:
            self._candidate_ids_cache[candidates] = load_item_ids(candidates)
        return self._candidate_ids_cache[candidates]

    def _select_recommendations(
        self,
        model_items: ItemIndex,
        scores: FloatArray,
        explain: Callable[[IntArray], list[Explanation]],
        request: RecommendationRequest,
    ) -> list[Recommendation]:
        """Load and explain the requested page. `explain` takes indices into `model_items`."""
        item_indices, items = _load_top_items(model_items, scores, request)
        if not items:
            return []
        for item in items:
            item.catalogue = self._models.catalogue
        explanations = list(
            map(self._verify_explanation, explain(item_indices), items, strict=True)
        )
        texts = format_explanations(explanations, is_visitor=self._uses_implicit_ratings)
        item_scores = scores[item_indices].tolist()
        return list(map(Recommendation, items, item_scores, explanations, texts, strict=True))

    def _verify_explanation(self, explanation: Explanation, item: Item) -> Explanation:
        """Make `explanation` true of `item` now, whichever model gave it.

        A quoted confidence becomes the fraction of actual members, and a claim that `item` is new
        or popular is dropped if its current totals contradict it.
        """
        match explanation.type:
            case ExplanationType.LIKED_ITEM if explanation.item_id and self._models.similar_items:
                confidence, fan_count = self._models.similar_items.compute_confidence(
                    explanation.item_id, item.id
                )
                is_quotable = (
                    fan_count >= MIN_QUOTED_FAN_COUNT and confidence >= MIN_QUOTED_CONFIDENCE
                )
                return explanation._replace(confidence=confidence if is_quotable else 0.0)
            case ExplanationType.NEW_ITEM if item.review_count > 0:
                return Explanation(ExplanationType.RANDOM)
            case ExplanationType.POPULAR | ExplanationType.TRENDING if not _is_popular(item):
                return Explanation(ExplanationType.RANDOM)
        return explanation

    def _get_interactions(self, model_items: ItemIndex) -> Interactions:
        """Return this person's one row of interactions, on the item axis of `model_items`."""
        if id(model_items) not in self._interactions_cache:
            member = self._member
            last_logins = (
                {member.id: member.last_login} if member else {_VISITOR_ID: _get_current_hour()}
            )
            interactions = build_interactions(self._reviews, last_logins, model_items)
            self._interactions_cache[id(model_items)] = (model_items, interactions)
        _, interactions = self._interactions_cache[id(model_items)]
        return interactions

    @cached_property
    def _reviews(self) -> ReviewColumns:
        """The member's reviews, or a visitor's views as ratings that are one minute apart."""
        if self._member:
            return load_member_reviews_and_dismissals(self._member.id)
        view_count = len(self._viewed_item_ids)
        stars = VIEWED_ITEM_STARS if self._uses_implicit_ratings else MAX_STARS
        minute_offsets = np.arange(1 - view_count, 1)
        return ReviewColumns(
            member_ids=np.full(view_count, _VISITOR_ID, np.int64),
            item_ids=np.array(self._viewed_item_ids, np.int64),
            stars=np.full(view_count, stars, float),
            days=to_epoch_days(_get_current_hour()) + minute_offsets / _MINUTES_PER_DAY,
            inferred_stars=np.full(view_count, np.nan),
        )


def _load_top_items(
    model_items: ItemIndex, scores: FloatArray, request: RecommendationRequest
) -> tuple[IntArray, list[Item]]:
    """Return the indices and the rows of the requested page of the ranking by `scores`.

    Items may have been deleted, unpublished or reviewed since training, so the cutoff grows until
    enough recommendable ones are found or the ranking is exhausted.
    """
    required_count = request.offset + request.count
    checked_count = 0
    items_by_id: dict[int, Item] = {}
    while True:
        cutoff = max(required_count, _OVERFETCH_FACTOR * checked_count)
        ranked_indices = select_top_k(scores, cutoff)
        ranked_ids = model_items.ids[ranked_indices].tolist()
        for batch in batched(ranked_ids[checked_count:], _ITEM_BATCH_SIZE):
            items = list_recommendable_items(batch, request.only_unreviewed)
            items_by_id |= {item.id: item for item in items}
        if len(items_by_id) >= required_count or len(ranked_ids) < cutoff:
            break
        checked_count = len(ranked_ids)
    is_recommendable = [item_id in items_by_id for item_id in ranked_ids]
    page_indices = ranked_indices[is_recommendable][request.offset : required_count]
    page_ids = model_items.ids[page_indices].tolist()
    return page_indices, [items_by_id[item_id] for item_id in page_ids]


def _is_popular(item: Item) -> bool:
    neutral_points = NEUTRAL_STARS * POINTS_PER_STAR * item.rating_count
    return item.rating_count >= MIN_POPULAR_RATING_COUNT and item.star_points > neutral_points


def _get_current_hour() -> datetime:
    """Truncate the time, so that visitors with the same views share cached scores."""
    return timezone.now().replace(minute=0, second=0, microsecond=0)
