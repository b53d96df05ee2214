"""The browse page: facets, sort orders and URL parsing."""

from html import unescape
from unittest.mock import Mock

import pytest

from recommender.services.training import train_catalogue
from reviewsite.catalogue import count_cache
from reviewsite.catalogue.models import Attribute, Category, Item
from tests.factories import create_item, create_review, create_two_genre_ratings
from tests.pages.parsing import get_card_titles, get_counts_by_label

MOVIES = [
    # title, year, categories, director, ratings
    ("Fargo", 1996, ["Crime > Caper", "Crime > Noir"], "Joel Coen", [4] * 20),
    ("True Grit", 2010, ["Western"], "Joel Coen", [3] * 4),
    ("Heat", 1995, ["Crime"], "Michael Mann", [5]),
    ("Alien", None, [], "Ridley Scott", []),
]


@pytest.fixture
def movies(movie_catalogue):
    for title, year, categories, director, ratings in MOVIES:
        item = create_item(movie_catalogue, title, categories, {"year": year}, director=[director])
        for stars in ratings:
            create_review(item, stars)


def get_facet_links(response):
    links_by_facet = {menu.name: menu.links for menu in response.context["toolbar"].filter_menus}
    return links_by_facet | {"Category": response.context["category_links"]}


def get_facet_counts(response):
    return {name: get_counts_by_label(links) for name, links in get_facet_links(response).items()}


def follow_facet_link(client, response, facet_name, label):
    [link] = [link for link in get_facet_links(response)[facet_name] if link.label == label]
    assert link.url in unescape(response.text)
    return client.get(link.url)


def fetch_titles(client, url):
    return get_card_titles(client.get(url).context["cards"])


def test_each_facet_counts_an_item_once(movies, client):
    assert get_facet_counts(client.get("/movies/")) == {
        "Category": {"Crime": 2, "Western": 1},
        "Decade": {"2010s": 1, "1990s": 2},
        "Director": {"Joel Coen": 2, "Michael Mann": 1, "Ridley Scott": 1},
        "Rating": {"4 stars and up": 1, "3.5 stars and up": 1, "3 stars and up": 2},
    }


def test_each_facet_count_equals_the_items_at_its_link(movies, client):
    visited_urls = set()
    pending_urls = ["/movies/", Attribute.objects.first().get_absolute_url()]
    while pending_urls:
        for links in get_facet_links(client.get(pending_urls.pop())).values():
            for link in links:
                if link.url not in visited_urls and len(visited_urls) < 40:
                    assert len(fetch_titles(client, link.url)) == link.count
                    visited_urls.add(link.url)
                    pending_urls.append(link.url)
    assert len(visited_urls) > 20


def test_filters_accumulate_in_the_url_and_are_removed_individually(movies, client):
    response = client.get("/movies/?sort=title")
    response = follow_facet_link(client, response, "Director", "Joel Coen")
    response = follow_facet_link(client, response, "Category", "Crime")
    response = follow_facet_link(client, response, "Decade", "1990s")
    assert get_card_titles(response.context["cards"]) == ["Fargo"]
    assert get_facet_counts(response)["Category"] == {"Caper": 1, "Noir": 1}
    removal_urls = {link.label: link.url for link in response.context["toolbar"].removal_links}
    assert removal_urls["1990s"].endswith("sort=title")
    assert fetch_titles(client, removal_urls["Director: Joel Coen"]) == ["Fargo", "Heat"]


@pytest.mark.parametrize(
    ("sort", "expected_titles"),
    [
        ("reviewed", ["Fargo", "True Grit", "Heat", "Alien"]),
        ("best", ["Fargo", "Heat", "True Grit", "Alien"]),  # twenty 4s outrank one 5
        ("newest", ["True Grit", "Fargo", "Heat", "Alien"]),
        ("title", ["Alien", "Fargo", "Heat", "True Grit"]),
    ],
)
def test_sort_orders(movies, client, sort, expected_titles):
    assert fetch_titles(client, f"/movies/?sort={sort}") == expected_titles


def test_title_sort_ignores_accents_and_punctuation(movie_catalogue, client):
    expected_titles = ["Élite", "¡Three Amigos!", "Zulu"]
    for title in reversed(expected_titles):
        create_item(movie_catalogue, title)
    assert fetch_titles(client, "/movies/?sort=title") == expected_titles


def test_personal_sort_starts_with_recommendations_and_lists_every_item(
    movie_catalogue, client, member
):
    items = create_two_genre_ratings(movie_catalogue)
    for index in range(45):
        create_item(movie_catalogue, f"Filler {index}")
    train_catalogue(movie_catalogue)
    create_review(items["Musical 1"], 5, member=member)
    titles = [
        title
        for page in (1, 2, 3)
        for title in fetch_titles(client, f"/movies/?sort=you&page={page}")
    ]
    assert set(titles[:3]) == {"Musical 2", "Musical 3", "Musical 4"}
    assert sorted(titles) == sorted(Item.objects.values_list("title", flat=True))


def test_category_url_survives_a_rename(movies, client):
    url = Category.objects.get(name="Crime").get_absolute_url()
    Category.objects.filter(name="Crime").update(name="Crooks")
    assert fetch_titles(client, url) == ["Fargo", "Heat"]
    assert client.get(url.replace("movies", "attractions")).status_code == 404


def test_attribute_of_only_unpublished_items_is_hidden(movies, client):
    Item.objects.filter(title="Heat").update(is_published=False)
    attribute_url = Attribute.objects.get(value="Michael Mann").get_absolute_url()
    assert client.get(attribute_url).status_code == 404
    for url in ("/movies/", "/search/?q=michael", "/search/?q=micheal", "/sitemap-names.xml"):
        text_before_random_token = client.get(url).text.lower().split("csrf")[0]
        assert "mann" not in text_before_random_token


@pytest.mark.parametrize(
    "query_string",
    [
        "page=-1",
        "page=x",
        "sort=x",
        "category=x",
        "category=²",
        "with=-1",
        f"with={'9' * 30}",
        "rating=nan",
        "decade=99999999999",
        "decade=%00",
    ],
)
def test_malformed_parameter_is_ignored(movies, client, query_string):
    assert len(fetch_titles(client, f"/movies/?{query_string}")) == len(MOVIES)


@pytest.fixture
def cache_clock(monkeypatch):
    """Make every user of the count cache store small results too, and freeze the cache's clock."""
    clock = Mock(monotonic=Mock(return_value=0))
    monkeypatch.setattr(count_cache, "MIN_CACHED_ITEM_COUNT", 1)
    monkeypatch.setattr(count_cache, "time", clock)
    return clock


def test_cached_facets_show_a_new_rating_after_they_expire(movies, client, cache_clock):
    def count_top_rated():
        return get_facet_counts(client.get("/movies/"))["Rating"]["4 stars and up"]

    assert count_top_rated() == 1
    for _ in range(2):
        create_review(Item.objects.get(title="Heat"), 5)
    assert count_top_rated() == 1
    cache_clock.monotonic.return_value = count_cache.TTL_SECONDS
    assert count_top_rated() == 2


def test_cached_facets_and_carousels_follow_a_catalogue_change_at_once(
    movies, movie_catalogue, client, cache_clock, django_capture_on_commit_callbacks
):
    def get_western_count_and_recommendations():
        western_count = get_facet_counts(client.get("/movies/"))["Category"]["Western"]
        carousels = client.get("/search/?q=true+grit").context["carousels"]
        return western_count, {card.item.title for row in carousels for card in row.cards}

    create_item(movie_catalogue, "Shane", ["Western"])
    assert get_western_count_and_recommendations() == (2, {"Shane"})
    with django_capture_on_commit_callbacks(execute=True):
        create_item(movie_catalogue, "Stagecoach", ["Western"])
    assert get_western_count_and_recommendations() == (3, {"Shane", "Stagecoach"})
