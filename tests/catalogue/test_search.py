import string

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reviewsite.catalogue.constants import MAX_QUERY_LENGTH
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Attribute, Item
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.catalogue.search.query import search_items
from reviewsite.catalogue.services.item_import import upsert_items
from tests.factories import create_item, create_review

EXPECTED_TOP_TITLES = {
    "amelie": "Amélie",
    "godfater": "Godfather, The",
    "dont look up": "Don't Look Up",
    "don’t look up": "Don't Look Up",
    "It": "It",
    "the matrix": "Matrix, The",
    "matrix": "Matrix, The",
    "et": "E.T. the Extra-Terrestrial",
    "wall e": "WALL·E",
    "walle": "WALL·E",
    "spiderman": "Spider-Man",
    "floyen": "Fløyen",
    "fast and furious": "Fast & Furious",
    "godfather 1972": "Godfather, The",
    "千と千尋": "千と千尋の神隠し",
    "?": "?",
    "godfather 2": "Godfather: Part II, The",
    "twelve angry men": "12 Angry Men",
    "matrix movie": "Matrix, The",
    "star wars a new hope": "Star Wars",
}
# Similar titles with more reviews, which win every tie.
DISTRACTOR_TITLES = [
    "Godfather: Part II, The",
    "Matrix Reloaded, The",
    "It Follows",
    "It's a Wonderful Life",
    "Don't Look Now",
    "Up",
    "Amelia",
    "Eternal Sunshine",
    "Wall Street",
    "Spider-Man 2",
]
PAGE_URLS = ("/search/", "/search/suggest/")
API_URL = "/api/v1/items/"

# The operators of FTS5, tsquery and LIKE.
PUNCTUATION = [*"\"'*^:&|!()<->\\%_{}+, "]
QUERY_SYNTAX = st.lists(st.sampled_from([*PUNCTUATION, "\0", "AND", "NEAR", "NOT", "it"]))
# "&" is a word: it is normalised to "and".
IGNORED_PUNCTUATION = st.text([mark for mark in PUNCTUATION if mark != "&"], max_size=20)


@pytest.fixture
def movies(movie_catalogue):
    for title in DISTRACTOR_TITLES:
        create_review(create_item(movie_catalogue, title), 4)
    for title in set(EXPECTED_TOP_TITLES.values()):
        year = 1972 if title == "Godfather, The" else None
        create_item(movie_catalogue, title, fields={"year": year})


def search_titles(query):
    return [item.title for item in Item.objects.list_by_ids(search_items(query).item_ids)]


def search_taxonomy(query):
    return [(str(match.term), match.item_count) for match in search_items(query).taxonomy_matches]


def test_stop_words_need_not_match_unless_they_are_the_whole_query(movie_catalogue):
    create_item(movie_catalogue, "Fargo", fields={"year": 1996}, director=["Joel Coen"])
    create_item(movie_catalogue, "Of Mice and Men")
    assert search_titles("fargo by coen in 1996") == ["Fargo"]
    assert search_titles("of") == ["Of Mice and Men"]


def test_typical_queries_rank_the_intended_title_first(movies, client):
    top_titles = {query: next(iter(search_titles(query)), None) for query in EXPECTED_TOP_TITLES}
    assert top_titles == EXPECTED_TOP_TITLES
    for url in PAGE_URLS:
        assert client.get(url, {"q": "godfater"}).context["cards"][0].item.year == 1972


def test_searching_a_queryset_agrees_with_the_compiled_queries(movies, movie_catalogue):
    for query in EXPECTED_TOP_TITLES:
        assert search_items(query, movie_catalogue.items.all()) == search_items(query)


def test_attributes_and_categories_match_along_with_their_items(attraction_catalogue):
    create_item(attraction_catalogue, "Louvre", ["Museums > Art museums"], city=["Paris"])
    create_item(attraction_catalogue, "Paris Casino", city=["Las Vegas"])
    assert search_titles("paris") == ["Paris Casino", "Louvre"]
    assert search_titles("louvre paris") == search_titles("pariss louvre") == ["Louvre"]
    assert search_taxonomy("par") == [("Paris", 1)]
    assert search_taxonomy("museum") == [("Museums", 1), ("Art museums", 1)]


def test_index_follows_bulk_updates_saves_and_deletions(movie_catalogue):
    item = create_item(movie_catalogue, "Alien", director=["Ridley Scott"])
    upsert_items(movie_catalogue, "test", [ItemDraft("Alien", {"title": "Fargo"})])
    assert search_titles("alien") == []
    assert search_titles("fargo") == ["Fargo"]

    item.title = "Heat"
    item.save()
    director = Attribute.objects.get()
    director.value = "Michael Mann"
    director.save()
    assert search_titles("fargo") == search_titles("scott") == []
    assert search_titles("heat mann") == ["Heat"]

    item.delete()
    assert search_titles("heat") == []


@given(query=st.text(max_size=220) | QUERY_SYNTAX.map("".join))
@example(query="x" * MAX_QUERY_LENGTH)
@example(query="x" * (MAX_QUERY_LENGTH + 1))
def test_only_an_overlong_query_or_a_null_character_is_rejected(movies, client, query):
    for url in PAGE_URLS:  # pages treat an invalid query as an empty one
        assert client.get(url, {"q": query}).status_code == 200
    is_invalid = "\0" in query or len(query.strip()) > MAX_QUERY_LENGTH
    assert client.get(API_URL, {"q": query}).status_code == (400 if is_invalid else 200)


@given(prefix=IGNORED_PUNCTUATION, infix=IGNORED_PUNCTUATION, suffix=IGNORED_PUNCTUATION)
def test_query_operators_are_ignored(movies, client, prefix, infix, suffix):
    query = {"q": f"{prefix}eternal {infix} sunshine{suffix}"}
    for url in PAGE_URLS:
        assert client.get(url, query).context["cards"][0].item.title == "Eternal Sunshine"
    results = client.get(API_URL, query).json()["results"]
    assert [result["title"] for result in results] == ["Eternal Sunshine"]


@given(st.text())
def test_search_key_is_ascii_words_and_idempotent(name):
    search_key = make_search_key(name)
    assert set(search_key) <= set(f"{string.ascii_lowercase}{string.digits} ")
    assert make_search_key(search_key) == search_key.strip()
