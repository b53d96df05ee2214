"""Search by a user's query: exact matches first, with fuzzy matches as the fallback."""

from itertools import chain
from typing import NamedTuple

from reviewsite.catalogue.constants import MAX_SEARCH_RESULTS
from reviewsite.catalogue.models import ATTRIBUTE_TEXT_INDEX, Attribute, Catalogue, Category, Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.search.normalisation import (
    list_numeral_variants,
    list_subphrase_keys,
    make_search_key,
    strip_article,
)
from reviewsite.catalogue.search.selectors import (
    find_item_ids_by_metadata,
    find_item_ids_by_title,
    list_all_category_names,
    list_categories,
    list_matching_attributes,
)
from reviewsite.catalogue.search.spelling import correct_spelling, find_similar_title_keys

_MAX_QUERY_WORDS = 12
_MIN_TAXONOMY_QUERY_LENGTH = 3
"""A shorter query is a prefix of too many names to identify any."""
_MAX_CATEGORY_MATCHES = 3
_MAX_DUPLICATES = 6
_MIN_DUPLICATE_SIMILARITY = 75


class TaxonomyMatch(NamedTuple):
    """A category, or an attribute such as a person or a city, whose name matches the query."""

    term: Attribute | Category
    type_name: str
    """The name of the attribute's type, or of the category's catalogue."""
    item_count: int


class SearchResults(NamedTuple):
    item_ids: list[int]
    """Best match first."""
    taxonomy_matches: list[TaxonomyMatch]
    is_fuzzy: bool = False
    """Nothing matched the query's words, so these results match similar ones."""


def search_items(
    query: str, queryset: ItemQuerySet | None = None, limit: int = MAX_SEARCH_RESULTS
) -> SearchResults:
    """Return up to `limit` published items of `queryset`, or of all catalogues, for `query`."""
    items = Item.objects.all() if queryset is None else queryset
    search_key = " ".join(make_search_key(query).split()[:_MAX_QUERY_WORDS])
    if not search_key:
        # A title such as "?" has an empty key too, and matches only verbatim.
        verbatim_matches = items.filter(search_key="", title=query.strip())
        return SearchResults(_list_published_ids(verbatim_matches, limit), [])

    title_ids = _find_ids_by_title_variants(search_key, queryset)
    taxonomy_matches = _search_taxonomy(search_key)
    metadata_ids = find_item_ids_by_metadata(search_key, queryset) if len(title_ids) < limit else []
    if title_ids:
        return SearchResults(_merge_ids(title_ids, metadata_ids, limit=limit), taxonomy_matches)

    similar_items = items.with_search_keys(find_similar_title_keys(search_key))
    similar_ids = _list_published_ids(similar_items, limit)
    if metadata_ids or taxonomy_matches:
        return SearchResults(_merge_ids(metadata_ids, similar_ids, limit=limit), taxonomy_matches)

    subphrase_items = items.with_search_keys(list_subphrase_keys(search_key))
    subphrase_ids = _list_published_ids(subphrase_items, limit)
    corrected_key = correct_spelling(search_key)
    if corrected_key == search_key:
        return SearchResults(_merge_ids(similar_ids, subphrase_ids, limit=limit), [], is_fuzzy=True)

    corrected_ids = _merge_ids(
        similar_ids,
        find_item_ids_by_title(corrected_key, queryset),
        find_item_ids_by_metadata(corrected_key, queryset),
        limit=limit,
    )
    return SearchResults(
        corrected_ids or subphrase_ids, _search_taxonomy(corrected_key), is_fuzzy=True
    )


def find_likely_duplicates(catalogue: Catalogue, title: str) -> list[Item]:
    """Return the published items that a new item called `title` may duplicate, best first."""
    items = catalogue.items.published()
    similar_keys = find_similar_title_keys(make_search_key(title), _MIN_DUPLICATE_SIMILARITY)
    item_ids = _merge_ids(
        search_items(title, items, _MAX_DUPLICATES).item_ids,
        _list_published_ids(items.with_search_keys(similar_keys), _MAX_DUPLICATES),
        limit=_MAX_DUPLICATES,
    )
    return items.for_cards().list_by_ids(item_ids)


def _find_ids_by_title_variants(search_key: str, queryset: ItemQuerySet | None) -> list[int]:
    """Return the title matches of `search_key`, or of its first numeral variant that has any."""
    for variant in (search_key, *list_numeral_variants(search_key)):
        if item_ids := find_item_ids_by_title(variant, queryset):
            return item_ids
    return []


def _search_taxonomy(search_key: str) -> list[TaxonomyMatch]:
    """Return matching attributes and categories: exact names first, and then by item count."""
    if len(search_key) < _MIN_TAXONOMY_QUERY_LENGTH:
        return []
    words = strip_article(search_key).split()
    text_query = ATTRIBUTE_TEXT_INDEX.build_query(words, last_is_prefix=True)
    matches = [
        TaxonomyMatch(attribute, attribute.type.name, attribute.item_count)
        for attribute in list_matching_attributes(text_query, search_key)
    ]
    category_ids = [
        category_id
        for category_id, name in list_all_category_names()
        if f" {search_key}" in f" {make_search_key(name)}"
    ]
    for category in list_categories(category_ids[:_MAX_CATEGORY_MATCHES]):
        item_count = Item.objects.published().in_categories([category]).count()
        if item_count:
            matches.append(TaxonomyMatch(category, category.catalogue.name, item_count))
    return sorted(
        matches,
        key=lambda match: (make_search_key(str(match.term)) != search_key, -match.item_count),
    )


def _list_published_ids(items: ItemQuerySet, limit: int) -> list[int]:
    return list(items.published().values_list("id", flat=True)[:limit])


def _merge_ids(*id_lists: list[int], limit: int) -> list[int]:
    """Concatenate `id_lists`, and return the first `limit` distinct ids."""
    return list(dict.fromkeys(chain(*id_lists)))[:limit]
