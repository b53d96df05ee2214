"""Matches the items of a member's export against a catalogue."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q
from rapidfuzz import fuzz

from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.search.normalisation import make_search_key, strip_article

_MAX_CANDIDATES = 5
_SAME_NAME_RADIUS_KM = 2.0
_ADJACENT_RADIUS_KM = 0.3
_LATITUDE_MARGIN_DEGREES = 0.02
"""Slightly more than `_SAME_NAME_RADIUS_KM`. It discards most items before distances are taken."""
_MAX_ADJACENT_ITEMS = 200
_MIN_NAME_SIMILARITY = 70


@dataclass(frozen=True)
class MatchQuery:
    """What an export says about one item."""

    fields: Mapping[str, Any]
    """As in `ItemDraft.fields`."""
    alternative_title: str = ""

    @property
    def title(self) -> str:
        return str(self.fields["title"])

    @cached_property
    def provider_ids(self) -> dict[str, str]:
        return _normalise_provider_ids(
            self.fields.get("imdb_id", ""), self.fields.get("tmdb_id", "")
        )

    @cached_property
    def title_keys(self) -> set[str]:
        """The search keys of both titles, with and without an article."""
        return _build_title_keys(self.title) | _build_title_keys(self.alternative_title)


class MatchResult(NamedTuple):
    item: Item | None
    """Set only if the match is certain."""
    candidates: list[Item]


def match_items(catalogue: Catalogue, queries: Sequence[MatchQuery]) -> Iterator[MatchResult]:
    """Yield a result for each of `queries`. A match by IMDb or TMDB id takes precedence.

    Unpublished items match too. Otherwise an import would create duplicates of them.
    """
    items_by_title_key: dict[str, list[Item]] = defaultdict(list)
    items_by_provider_id: dict[tuple[str, str], Item] = {}
    for item in _load_possible_matches(catalogue, queries):
        items_by_title_key[item.search_key].append(item)
        for provider_id in _normalise_provider_ids(item.imdb_id, item.tmdb_id).items():
            items_by_provider_id.setdefault(provider_id, item)

    for query in queries:
        id_matches = (items_by_provider_id.get(key) for key in query.provider_ids.items())
        if id_match := next(filter(None, id_matches), None):
            yield MatchResult(id_match, [])
            continue
        title_matches = [
            item
            for title_key in sorted(query.title_keys)
            for item in items_by_title_key[title_key]
            if _is_compatible(item, query)
        ]
        if "latitude" in query.fields and "longitude" in query.fields:
            yield _match_by_location(catalogue, query, title_matches)
        else:
            yield _match_by_year(query, title_matches)


def _load_possible_matches(catalogue: Catalogue, queries: Sequence[MatchQuery]) -> list[Item]:
    """Return the items that share an id or a title key with any query, most reviewed first."""
    imdb_ids: set[str] = set()
    tmdb_ids: set[str] = set()
    title_keys: set[str] = set()
    for query in queries:
        if imdb_id := query.provider_ids.get("imdb"):  # Stored ids are as their source wrote them.
            imdb_ids |= {imdb_id, f"{imdb_id:0>7}", f"tt{imdb_id:0>7}"}
        if tmdb_id := query.provider_ids.get("tmdb"):
            tmdb_ids.add(tmdb_id)
        title_keys |= query.title_keys
    condition = Q(imdb_id__in=imdb_ids) | Q(tmdb_id__in=tmdb_ids) | Q(search_key__in=title_keys)
    return list(catalogue.items.filter(condition).defer("description").most_reviewed())


def _match_by_year(query: MatchQuery, title_matches: list[Item]) -> MatchResult:
    """Only the same year is certain. Sources often differ by one, so that makes a candidate."""
    year = query.fields.get("year")
    exact_keys = (make_search_key(query.title), make_search_key(query.alternative_title))
    exact_matches = [
        item
        for item in title_matches
        if item.year == year
        and item.search_key in exact_keys
        and (year or item.latitude is None)  # A name alone does not identify a place.
    ]
    if len(exact_matches) == 1 and (year or len(title_matches) == 1):
        return MatchResult(exact_matches[0], [])
    candidates = [
        item for item in title_matches if not (year and item.year) or abs(item.year - year) <= 1
    ]
    return MatchResult(None, candidates[:_MAX_CANDIDATES])


def _match_by_location(
    catalogue: Catalogue, query: MatchQuery, title_matches: list[Item]
) -> MatchResult:
    """A single adjacent item with the same name is certain.

    Otherwise the candidates are items with the same name nearby, then adjacent items with a
    similar name, then items with the same name and no position.
    """
    latitude = query.fields["latitude"]
    origin = Item(latitude=latitude, longitude=query.fields["longitude"])
    items_in_band = catalogue.items.filter(
        latitude__range=(latitude - _LATITUDE_MARGIN_DEGREES, latitude + _LATITUDE_MARGIN_DEGREES)
    ).defer("description")
    same_name_items = items_in_band.near(origin, _SAME_NAME_RADIUS_KM).filter(
        id__in=[item.id for item in title_matches]
    )
    adjacent_same_name_items = same_name_items.near(origin, _ADJACENT_RADIUS_KM)
    if len(adjacent_same_name_items) == 1:
        return MatchResult(adjacent_same_name_items[0], [])
    title_key = make_search_key(query.title)
    similar_name_items = (
        item
        for item in items_in_band.near(origin, _ADJACENT_RADIUS_KM)[:_MAX_ADJACENT_ITEMS]
        if fuzz.token_set_ratio(title_key, item.search_key) >= _MIN_NAME_SIMILARITY
    )
    unlocated_items = (item for item in title_matches if item.latitude is None)
    candidates = list(dict.fromkeys([*same_name_items, *similar_name_items, *unlocated_items]))
    return MatchResult(None, candidates[:_MAX_CANDIDATES])


def _is_compatible(item: Item, query: MatchQuery) -> bool:
    """Whether a title match can be the item of `query`, none of whose ids matched.

    It cannot if both have an id from the same provider, since the ids then differ. Titles with
    no letters or digits all have an empty search key, so they must be identical.
    """
    item_provider_ids = _normalise_provider_ids(item.imdb_id, item.tmdb_id)
    if query.provider_ids.keys() & item_provider_ids.keys():
        return False
    return bool(item.search_key) or item.title == query.title


def _build_title_keys(title: str) -> set[str]:
    if not title:
        return set()
    key = make_search_key(title)
    key_without_article = strip_article(key)
    return {key, key_without_article, f"the {key_without_article}"}


def _normalise_provider_ids(imdb_id: str, tmdb_id: str) -> dict[str, str]:
    """Return the non-empty ids by provider, with no "tt" prefix and no leading zeros."""
    raw_ids = {"imdb": imdb_id, "tmdb": tmdb_id}
    return {
        provider: normalised_id
        for provider, raw_id in raw_ids.items()
        if (normalised_id := raw_id.removeprefix("tt").lstrip("0"))
    }
