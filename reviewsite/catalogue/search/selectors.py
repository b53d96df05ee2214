"""The database queries behind search.

An item query takes a `queryset` to search within. Most searches cover all items and pass `None`,
which selects the compiled form of the same query.
"""

from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Value, When
from django.db.models.functions import StrIndex
from django.db.models.lookups import Exact

from reviewsite.catalogue.constants import MAX_SEARCH_RESULTS
from reviewsite.catalogue.models import (
    ATTRIBUTE_TEXT_INDEX,
    ITEM_TEXT_INDEX,
    Attribute,
    Category,
    Item,
    ItemAttribute,
)
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.search.normalisation import ARTICLES, strip_article
from reviewsite.core.db.compiled_queries import compiled_query

_STOP_WORDS = {*ARTICLES, "and", "by", "in", "of", "with"}
"""They connect the terms of a query such as "fargo by coen", and need not match anything."""
_MIN_PREFIX_LENGTH = 4
"""A shorter last word is a prefix of too many attributes, so it must match a whole word."""
_MAX_ATTRIBUTE_MATCHES = 8


def find_item_ids_by_title(search_key: str, queryset: ItemQuerySet | None) -> list[int]:
    """Return the items whose title has every word of `search_key`, the last as a prefix.

    Exact titles come first, then titles that differ only by an article, then titles that start
    with the words, and then the rest. Ties go to the most reviewed.
    """
    stripped_key = strip_article(search_key)
    article_variants = [stripped_key, *(f"{article} {stripped_key}" for article in ARTICLES)]
    exact_keys = article_variants if search_key == stripped_key else [search_key]
    prefixes = [f"{variant} " for variant in article_variants]
    text_query = ITEM_TEXT_INDEX.build_query(stripped_key.split(), last_is_prefix=True)
    if queryset is None:
        return _match_all_titles(text_query, exact_keys, article_variants, prefixes)
    return list(_match_titles(queryset, text_query, exact_keys, article_variants, prefixes))


def _match_titles(
    items: ItemQuerySet,
    text_query: str,
    exact_keys: list[str],
    article_variants: list[str],
    prefixes: list[str],
) -> QuerySet[Item, int]:
    rank = Case(
        When(search_key__in=exact_keys, then=0),
        When(search_key__in=article_variants, then=1),
        *(When(Exact(StrIndex("search_key", Value(prefix)), 1), then=2) for prefix in prefixes),
        default=3,
    )
    matches = items.published().filter(id__in=ITEM_TEXT_INDEX.match_query(text_query))
    return _select_top_ids(matches.order_by(rank, "-review_count", "id"))


@compiled_query
def _match_all_titles(
    text_query: str, exact_keys: list[str], article_variants: list[str], prefixes: list[str]
) -> QuerySet[Item, int]:
    return _match_titles(Item.objects.all(), text_query, exact_keys, article_variants, prefixes)


def find_item_ids_by_metadata(search_key: str, queryset: ItemQuerySet | None) -> list[int]:
    """Return the items with each word of `search_key` in their title, year or attributes.

    This serves queries such as "fargo 1996" and "museum in paris". The most reviewed come first.
    """
    words = strip_article(search_key).split()
    word_queries = []
    years_by_query = {}
    for word in [word for word in words if word not in _STOP_WORDS] or words:
        is_prefix = word == words[-1] and len(word) >= _MIN_PREFIX_LENGTH
        text_query = ITEM_TEXT_INDEX.build_query([word], last_is_prefix=is_prefix)
        if len(word) == 4 and word.isdecimal():
            years_by_query[text_query] = int(word)
        else:
            word_queries.append(text_query)
    year_queries = list(years_by_query.keys())
    years = list(years_by_query.values())
    if queryset is None:
        return _match_all_metadata(word_queries, year_queries, years)
    return list(_match_metadata(queryset, word_queries, year_queries, years))


def _match_metadata(
    items: ItemQuerySet, word_queries: list[str], year_queries: list[str], years: list[int]
) -> QuerySet[Item, int]:
    conditions = [_build_word_filter(text_query) for text_query in word_queries]
    conditions += (
        _build_word_filter(text_query) | Q(Exact(F("year"), Value(year)))
        for text_query, year in zip(year_queries, years, strict=True)
    )
    return _select_top_ids(items.published().filter(*conditions).most_reviewed())


@compiled_query
def _match_all_metadata(
    word_queries: list[str], year_queries: list[str], years: list[int]
) -> QuerySet[Item, int]:
    return _match_metadata(Item.objects.all(), word_queries, year_queries, years)


def _build_word_filter(text_query: str) -> Q:
    """Match items whose title, or any of whose attributes, matches `text_query`."""
    title_matches = Item.objects.filter(id__in=ITEM_TEXT_INDEX.match_query(text_query))
    attribute_matches = ItemAttribute.objects.filter(
        attribute__in=ATTRIBUTE_TEXT_INDEX.match_query(text_query)
    )
    # With OR in place of UNION ALL, PostgreSQL would scan every item.
    item_ids = title_matches.values("id").union(
        attribute_matches.order_by().values("item"), all=True
    )
    return Q(id__in=item_ids)


def _select_top_ids(items: ItemQuerySet) -> QuerySet[Item, int]:
    return items.values_list("id", flat=True)[:MAX_SEARCH_RESULTS]


@compiled_query
def list_matching_attributes(text_query: str, search_key: str) -> QuerySet[Any]:
    """Return the best attributes for `text_query`, annotated with their published `item_count`.

    Attributes that equal `search_key` come first, and then those with the most items.
    """
    matches = Attribute.objects.filter(
        id__in=ATTRIBUTE_TEXT_INDEX.match_query(text_query),
        item_attributes__item__is_published=True,
    )
    rank = Case(When(search_key=search_key, then=0), default=1)
    return (
        matches.annotate(item_count=Count("item_attributes"))
        .select_related("type__catalogue")
        .order_by(rank, "-item_count", "id")[:_MAX_ATTRIBUTE_MATCHES]
    )


@compiled_query
def list_all_category_names() -> QuerySet[Category, tuple[int, str]]:
    """Return the id and name of every category, shallowest first."""
    rows: QuerySet[Category, tuple[int, str]] = Category.objects.values_list("id", "name")
    return rows.order_by("depth")


@compiled_query
def list_categories(category_ids: list[int]) -> QuerySet[Category]:
    categories: QuerySet[Category] = Category.objects.filter(id__in=category_ids)
    return categories.select_related("catalogue")
