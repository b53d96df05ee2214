"""A member's predicted stars, stated stars and watchlist status for a set of items."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from recommender.recommendations import Recommender
from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.listings.selectors import list_member_stars, list_watchlisted_ids


class PredictionLoader:
    """Loads each property for all of `items` in one batch, on first access.

    `get_recommender` returns the recommender of `member` for a catalogue. A caller that passes
    the ones that it already has avoids loading the member's ratings twice.
    """

    def __init__(
        self,
        member: Member,
        items: Collection[Item],
        get_recommender: Callable[[Catalogue], Recommender],
    ) -> None:
        self._member = member
        self._item_ids = list(dict.fromkeys(item.id for item in items))
        self._catalogues = {item.catalogue for item in items}
        self._get_recommender = get_recommender

    @cached_property
    def predicted_stars(self) -> dict[int, float]:
        """By item id. Empty until the member has rated something."""
        predictions: dict[int, float] = {}
        for catalogue in self._catalogues:
            predictions |= self._get_recommender(catalogue).predict_ratings(self._item_ids)
        return predictions

    @cached_property
    def member_stars(self) -> dict[int, float | None]:
        """By item id, for the items that the member has reviewed."""
        return dict(list_member_stars(self._member.id, self._item_ids))

    @cached_property
    def watchlisted_ids(self) -> set[int]:
        return set(list_watchlisted_ids(self._member.id, self._item_ids))


class ItemPrediction(NamedTuple):
    item: Item
    predicted_stars: float | None
    member_stars: float | None
    is_on_watchlist: bool


def list_predictions(member: Member, item_ids: Sequence[int]) -> list[ItemPrediction]:
    """Return predictions in the order of `item_ids`, omitting unknown and unpublished items."""
    items = Item.objects.published().for_cards().list_by_ids(item_ids)
    loader = PredictionLoader(member, items, partial(Recommender, member=member))
    return [
        ItemPrediction(
            item=item,
            predicted_stars=loader.predicted_stars.get(item.id),
            member_stars=loader.member_stars.get(item.id),
            is_on_watchlist=item.id in loader.watchlisted_ids,
        )
        for item in items
    ]
