"""Carousels: titled rows of recommendations."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import get_text_list

from recommender.engine.explanation import ExplanationType
from recommender.loaders.items import load_item_ids
from recommender.recommendations import Candidates, Recommendation, RecommendationRequest
from reviewsite.accounts.models import Member
from reviewsite.catalogue.count_cache import get_cached_count
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.selectors import list_catalogues, list_item_categories
from reviewsite.core.routing import reverse_cached
from reviewsite.listings.recommendations import select_often_praised
from reviewsite.pages.presenters.cards import Card, CardLoader
from reviewsite.pages.selectors import get_city_names, list_interest_categories
from sentiment.engine.aspect_summary import FeatureCounts

CAROUSEL_LENGTH = 6
_MAX_ITEM_CATEGORIES = 20
_MAX_INTEREST_CATEGORIES = 4
_POPULARITY_EXPLANATIONS = (ExplanationType.POPULAR, ExplanationType.TRENDING)


@dataclass(frozen=True)
class Carousel:
    title: str
    cards: list[Card]
    note: str = ""
    more_url: str = ""
    """A page with more recommendations of the same kind."""


class CarouselBuilder:
    """Builds carousels from the items that are not yet in `card_loader`, and adds them to it.

    So no item appears twice on a page, and the order of the calls matters. Each method returns a
    list, from which empty carousels are omitted.
    """

    def __init__(self, card_loader: CardLoader) -> None:
        self._card_loader = card_loader
        self._member = card_loader.member

    def build_defaults(self) -> list[Carousel]:
        """Build the main carousel of each catalogue."""
        return [
            carousel for catalogue in list_catalogues() for carousel in self.build_main(catalogue)
        ]

    def build_with_fallback(
        self, catalogue: Catalogue, candidates: Candidates = None
    ) -> list[Carousel]:
        """Build from `candidates`; if none is left, from `catalogue`; and else from any."""
        carousels = [] if candidates is None else self._build_main_and_new(catalogue, candidates)
        return carousels or self._build_main_and_new(catalogue) or self.build_defaults()

    def build_in_same_categories(self, item: Item) -> list[Carousel]:
        categories = list_item_categories(item.id)[:_MAX_ITEM_CATEGORIES]
        candidate_ids = get_cached_count(
            item.catalogue,
            ("item_ids_in_categories", tuple(categories)),
            lambda: load_item_ids(Item.objects.in_categories(categories)),
            len,
        )
        return self.build_with_fallback(item.catalogue, candidate_ids)

    def build_liked_by(
        self, other_member: Member, catalogue: Catalogue, liked_items: ItemQuerySet
    ) -> list[Carousel]:
        title = f"{catalogue.name} to try that {other_member} liked"
        return self._build(title, self._recommend(catalogue, liked_items))

    def build_main(self, catalogue: Catalogue, candidates: Candidates = None) -> list[Carousel]:
        """Build the top recommendations, under a title that says whether they are personal."""
        recommendations = self._recommend(catalogue, candidates)
        explanations = [recommendation.explanation for recommendation in recommendations]
        more_url = reverse_cached("recommendations", catalogue.slug)
        if any(explanation.is_personal for explanation in explanations):
            suffix = "for you" if self._member else "like those you looked at"
            return self._build(f"{catalogue.name} {suffix}", recommendations, more_url=more_url)
        if candidates is None and (carousels := self._build_from_interests(catalogue, more_url)):
            return carousels
        if any(explanation.type in _POPULARITY_EXPLANATIONS for explanation in explanations):
            title = f"Popular {catalogue.name.lower()}"
        else:
            title = f"{catalogue.name} to discover"
        next_step = "Rate a few that you like" if self._member else "Sign up and rate a few"
        note = f"Not personal yet. {next_step}, and it will be."
        return self._build(title, recommendations, note, more_url)

    def build_new_items(
        self, catalogue: Catalogue, candidates: Candidates = None
    ) -> list[Carousel]:
        """Build from the items with no reviews: only the personal recommendations, if any are."""
        recommendations = self._recommend(catalogue, candidates, only_unreviewed=True)
        more_url = f"{reverse_cached('recommendations', catalogue.slug)}?new=on"
        personal_recommendations = [
            recommendation
            for recommendation in recommendations
            if recommendation.explanation.is_personal
        ]
        if personal_recommendations:
            title = f"New {catalogue.name.lower()}, and likely your taste"
            note = "Nobody here has reviewed these yet."
            return self._build(title, personal_recommendations, note, more_url)
        title = f"{catalogue.name} waiting for a first review"
        return self._build(title, recommendations, more_url=more_url)

    def build_for_item_page(
        self, item: Item, praised_features: Iterable[FeatureCounts]
    ) -> list[Carousel]:
        """Build the carousels with the fewest candidates first, so that others do not take them."""
        catalogue = item.catalogue
        recommender = self._card_loader.get_recommender(catalogue)
        carousels = []
        if item.latitude is not None or get_city_names([item.id]):
            nearby = self._recommend(catalogue, catalogue.items.near(item))
            more_url = reverse("recommendations", args=[catalogue.slug], query={"near": item.slug})
            carousels += self._build("Near this", nearby, more_url=more_url)
        also_liked = recommender.recommend_also_liked(item, self._create_request())
        carousels += self._build("People who liked this also liked", also_liked)
        praised_alike = recommender.recommend_by_item_aspects(
            select_often_praised(praised_features), self._create_request()
        )
        carousels += self._build("Reviewed for the same things", praised_alike)
        return carousels + self.build_with_fallback(catalogue)

    def build_from_member_praise(
        self, catalogue: Catalogue, member_features: Iterable[FeatureCounts]
    ) -> list[Carousel]:
        """Build from the items that others praise for the features that the member often does."""
        recommendations = self._card_loader.get_recommender(catalogue).recommend_by_member_aspects(
            select_often_praised(member_features), self._create_request()
        )
        return self._build(f"{catalogue.name} praised for what you praise", recommendations)

    def _build_main_and_new(
        self, catalogue: Catalogue, candidates: Candidates = None
    ) -> list[Carousel]:
        return self.build_main(catalogue, candidates) + self.build_new_items(catalogue, candidates)

    def _build_from_interests(self, catalogue: Catalogue, more_url: str) -> list[Carousel]:
        """Build from the categories that the member picked during onboarding."""
        if self._member is None:
            return []
        categories = list_interest_categories(self._member.id, catalogue.id)
        categories = categories[:_MAX_INTEREST_CATEGORIES]
        if not categories:
            return []
        return self._build(
            f"Popular in {get_text_list([category.name for category in categories], 'and')}",
            self._recommend(catalogue, catalogue.items.in_categories(categories)),
            note="Rate a few that you like, and this becomes personal.",
            more_url=f"{more_url}?category={categories[0].id}" if len(categories) == 1 else "",
        )

    def _recommend(
        self, catalogue: Catalogue, candidates: Candidates, *, only_unreviewed: bool = False
    ) -> list[Recommendation]:
        request = self._create_request(candidates, only_unreviewed=only_unreviewed)
        return self._card_loader.get_recommender(catalogue).recommend(request)

    def _create_request(
        self, candidates: Candidates = None, *, only_unreviewed: bool = False
    ) -> RecommendationRequest:
        return RecommendationRequest(
            CAROUSEL_LENGTH,
            only_unreviewed=only_unreviewed,
            candidates=candidates,
            exclude=self._card_loader.items,
        )

    def _build(
        self, title: str, recommendations: list[Recommendation], note: str = "", more_url: str = ""
    ) -> list[Carousel]:
        if not recommendations:
            return []
        cards = self._card_loader.add_recommendations(recommendations)
        return [Carousel(title, cards, note, more_url)]
