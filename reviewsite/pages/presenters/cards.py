"""Item cards, and the batch loading of their data."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.safestring import SafeString

from recommender.recommendations import Recommendation, Recommender
from reviewsite.accounts.auth import get_member_or_none
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.listings.predictions import PredictionLoader
from reviewsite.pages.covers.renderer import render_cover_svg
from reviewsite.pages.middleware import mark_rating_controls
from reviewsite.pages.recently_viewed import get_viewed_item_ids
from reviewsite.pages.selectors import get_city_names, list_item_category_names


@dataclass(frozen=True)
class Card:
    item: Item
    explanation_text: str
    """Why the item is recommended, or "" if the card is not a recommendation."""
    loader: CardLoader = field(repr=False)

    @cached_property
    def url(self) -> str:
        return self.item.get_absolute_url()

    @property
    def caption(self) -> str:
        """The item's year, or else its city."""
        return str(self.item.year or self.loader.city_names.get(self.item.id, ""))

    @property
    def cover_svg(self) -> SafeString:
        return render_cover_svg(str(self.item), tuple(self.loader.category_names[self.item.id]))

    @property
    def predicted_stars(self) -> float | None:
        return self.loader.predictions.predicted_stars.get(self.item.id)

    @property
    def member_stars(self) -> float | None:
        return self.loader.predictions.member_stars.get(self.item.id)

    @property
    def is_on_watchlist(self) -> bool:
        return self.item.id in self.loader.predictions.watchlisted_ids


class CardLoader:
    """Creates the cards of one page, and loads each kind of data for all of them in one query.

    The queries run when a template first reads a card, so a view must add every card before it
    renders. `current_item` is the item that the page is about, if any.
    """

    def __init__(self, request: HttpRequest, current_item: Item | None = None) -> None:
        self.member = get_member_or_none(request)
        self.items: dict[int, Item] = {current_item.id: current_item} if current_item else {}
        """Every item on the page so far, by id."""
        self._request = request
        self._viewed_item_ids = get_viewed_item_ids(request, current_item)
        self._recommenders: dict[Catalogue, Recommender] = {}

    def get_recommender(self, catalogue: Catalogue) -> Recommender:
        if catalogue not in self._recommenders:
            recommender = Recommender(catalogue, self.member, self._viewed_item_ids)
            self._recommenders[catalogue] = recommender
        return self._recommenders[catalogue]

    def add_card(self, item: Item, explanation_text: str = "") -> Card:
        self.items[item.id] = item
        return Card(item, explanation_text, self)

    def add_cards(self, items: Iterable[Item]) -> list[Card]:
        return [self.add_card(item) for item in items]

    def add_recommendations(self, recommendations: Iterable[Recommendation]) -> list[Card]:
        return [
            self.add_card(recommendation.item, recommendation.explanation_text)
            for recommendation in recommendations
        ]

    @cached_property
    def category_names(self) -> dict[int, list[str]]:
        names_by_item = defaultdict(list)
        for item_id, name in list_item_category_names(self.items):
            names_by_item[item_id].append(name)
        return names_by_item

    @cached_property
    def city_names(self) -> dict[int, str]:
        return get_city_names(self.items)

    @cached_property
    def csrf_token(self) -> str:
        """One token serves all of the cards' forms, since masking a new one is slow."""
        return get_token(self._request)

    @cached_property
    def predictions(self) -> PredictionLoader:
        """The signed-in member's data for the cards. Reading it makes the response uncacheable."""
        if self.member is None:
            raise RuntimeError("CardLoader.predictions requires a signed-in member")
        mark_rating_controls(self._request)
        return PredictionLoader(self.member, self.items.values(), self.get_recommender)
