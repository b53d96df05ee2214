"""Review lists: filtering, sorting, slicing, and each review's analysis."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, partial

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Item
from reviewsite.reviews.models import Review, ReviewQuerySet
from reviewsite.reviews.selectors import count_visible_reviews, list_reviews_for_display
from sentiment.engine.aspect_opinions import FeatureOpinion
from sentiment.models import Analysis
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import ItemProfile, get_item_profile, get_member_feature_counts


class ReviewSort(StrEnum):
    """The values of the `sort` query parameter of a review list."""

    MOST_HELPFUL = "helpful"
    NEWEST = "newest"
    HIGHEST = "highest"
    LOWEST = "lowest"
    PERSONAL = "you"
    """The reviews that share the most features with the reader's, then the most helpful."""


_ORDERINGS: dict[ReviewSort, Callable[[ReviewQuerySet], ReviewQuerySet]] = {
    ReviewSort.MOST_HELPFUL: ReviewQuerySet.most_helpful_first,
    ReviewSort.NEWEST: ReviewQuerySet.newest_first,
    ReviewSort.HIGHEST: ReviewQuerySet.highest_first,
    ReviewSort.LOWEST: ReviewQuerySet.lowest_first,
}


class ReviewList:
    """`queryset` as a lazy sequence that a paginator can slice, annotated for `reader`.

    `get_count` replaces the COUNT query, where the caller has a cheaper way to the same number.
    """

    def __init__(
        self,
        queryset: ReviewQuerySet,
        reader: Member | None,
        get_count: Callable[[], int] | None = None,
    ) -> None:
        self.queryset = queryset
        self._reader = reader
        self._get_count = get_count or queryset.count

    def count(self) -> int:
        return self._get_count()

    def __getitem__(self, bounds: slice) -> list[Review]:
        """Select the ids first, since rows joined with their analyses are slow to sort."""
        review_ids = self.queryset.values_list("id", flat=True)[bounds]
        return list_reviews_for_display(list(review_ids), self._reader)


class ItemReviewSelector:
    """Filters and sorts the reviews of `item`, by criteria that may depend on their analyses."""

    def __init__(self, item: Item, reader: Member | None) -> None:
        self.item = item
        self.reader = reader

    @cached_property
    def resolver(self) -> OpinionResolver:
        return OpinionResolver.for_catalogue(self.item.catalogue)

    @cached_property
    def profile(self) -> ItemProfile:
        return get_item_profile(self.item, self.resolver)

    @cached_property
    def shared_features(self) -> dict[int, list[str]]:
        """By review id, the names of features that the reader also mentions. Best match first."""
        if self.reader is None:
            return {}
        reader_features = get_member_feature_counts(self.reader, self.item.catalogue, self.resolver)
        return self.profile.rank_reviews_by_shared_features(reader_features)

    def select(
        self,
        reviews: ReviewQuerySet,
        *,
        stars: float | None = None,
        feature: str | None = None,
        sort: ReviewSort | None = None,
    ) -> ReviewQuerySet:
        """Return the `reviews` that round to `stars` and mention the key `feature`, sorted."""
        if stars is not None:
            reviews = reviews.with_stars_near(stars, self.item.catalogue.star_step)
        if feature is not None:
            reviews = reviews.filter(id__in=self.profile.get_review_ids_mentioning(feature))
        if sort is ReviewSort.PERSONAL:
            return reviews.most_helpful_first(self.shared_features)
        return _ORDERINGS[sort](reviews) if sort else reviews


def list_reviews(
    reader: Member | None,
    *,
    item: Item | None = None,
    member_id: int | None = None,
    query: str | None = None,
    with_text_only: bool = False,
    stars: float | None = None,
    feature: str | None = None,
    sort: ReviewSort | None = None,
) -> ReviewList:
    """Return the reviews visible to `reader` that pass every filter, unordered if `sort` is None.

    `stars`, `feature` and `ReviewSort.PERSONAL` require `item`.
    """
    reviews = Review.objects.visible_to(reader)
    if member_id is not None:
        reviews = reviews.filter(member=member_id)
    if with_text_only:
        reviews = reviews.with_text()
    if query is not None:
        reviews = reviews.search(query)
    if item is not None:
        selector = ItemReviewSelector(item, reader)
        reviews = selector.select(
            reviews.filter(item=item), stars=stars, feature=feature, sort=sort
        )
    elif stars is not None or feature is not None or sort is ReviewSort.PERSONAL:
        raise ValueError("stars, feature and sort=ReviewSort.PERSONAL require an item")
    elif sort is not None:
        reviews = _ORDERINGS[sort](reviews)
    is_unfiltered = item is None and member_id is None and query is None and not with_text_only
    get_count = partial(count_visible_reviews, reader) if is_unfiltered else None
    return ReviewList(reviews, reader, get_count)


@dataclass(frozen=True)
class AnalysedReview:
    """A review from `ReviewQuerySet.for_display`, with its catalogue's opinion resolver."""

    review: Review
    resolver: OpinionResolver

    @cached_property
    def analysis(self) -> Analysis | None:
        """None while the review is pending, since a stored analysis has an older text's offsets."""
        return None if self.review.is_pending else getattr(self.review, "analysis", None)

    @cached_property
    def opinions(self) -> list[FeatureOpinion]:
        stored_opinions = self.analysis.get_opinions() if self.analysis else []
        return self.resolver.resolve(self.review.title, self.review.text, stored_opinions)

    @property
    def cache_key(self) -> Hashable:
        """Changes whenever the review's text, its analysis or its resolved opinions do."""
        review = self.review
        analysis = self.analysis
        inference = analysis and (
            analysis.stars,
            analysis.confidence,
            analysis.stated_share,
            analysis.is_english,
        )
        return review.id, review.version, review.is_spoiler, inference, self.resolver.cache_key


def attach_analyses(reviews: Iterable[Review]) -> list[AnalysedReview]:
    """Wrap `reviews`, loading one opinion resolver for each catalogue."""
    get_resolver = cache(OpinionResolver.for_catalogue)
    return [AnalysedReview(review, get_resolver(review.item.catalogue)) for review in reviews]
