import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from recommender.services.training import train_catalogue
from reviewsite.catalogue.models import Item
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.numeric.lru import clear_local_caches
from sentiment.services import analyse_pending_reviews
from tests.commands import PROJECT_ROOT
from tests.factories import create_item, create_review, create_two_genre_ratings

CSRF_TOKEN_PATTERN = re.compile(r"\b[A-Za-z0-9]{64}\b")


@pytest.fixture(autouse=True)
def _enable_compilation(settings):
    settings.COMPILE_QUERIES = True


def filter_items(catalogue_id, included_ids, excluded_ids, excluded_title):
    items = Item.objects.published().filter(catalogue=catalogue_id, id__in=included_ids)
    return (
        items.exclude(id__in=excluded_ids).exclude(title=excluded_title).for_cards().order_by("id")
    )


def summarise_items(items):
    return [(item.title, item.catalogue.slug) for item in items]


def test_compiled_query_returns_the_same_rows_as_the_orm(movie_catalogue):
    titles = ("A", "B", "it's 100%", "%s", "E", "F")
    item_ids = [create_item(movie_catalogue, title).id for title in titles]
    id_lists = st.lists(st.sampled_from([*item_ids, 0, 10**17]), max_size=9)
    compiled_filter_items = compiled_query(filter_items)

    @given(id_lists, id_lists, st.sampled_from(["", "A", "%s", "it's 100%"]))
    def assert_same_rows(included_ids, excluded_ids, excluded_title):
        arguments = (movie_catalogue.id, included_ids, excluded_ids, excluded_title)
        expected = summarise_items(filter_items(*arguments))
        assert summarise_items(compiled_filter_items(*arguments)) == expected

    assert_same_rows()


def test_rows_are_not_cached(movie_catalogue):
    item = create_item(movie_catalogue, "Before")
    compiled_filter_items = compiled_query(filter_items)
    assert compiled_filter_items(movie_catalogue.id, [item.id], [], "")[0].title == "Before"
    Item.objects.update(title="After")
    assert compiled_filter_items(movie_catalogue.id, [item.id], [], "")[0].title == "After"


def test_transformed_argument_raises_type_error(db):
    list_by_prefix = compiled_query(lambda prefix: Item.objects.filter(title__startswith=prefix))
    with pytest.raises(TypeError, match="unchanged"):
        list_by_prefix("A")


def test_each_thread_uses_its_own_connection(db):
    list_by_id = compiled_query(lambda item_id: Item.objects.filter(id=item_id))

    def query_with_failing_connection():
        with connection.execute_wrapper(lambda *args: 1 / 0):
            list_by_id(0)

    assert list_by_id(0) == []
    with ThreadPoolExecutor(1) as executor:
        error = executor.submit(query_with_failing_connection).exception()
        assert isinstance(error, ZeroDivisionError)
        executor.submit(lambda: connection.close())


@pytest.mark.parametrize(("compile_queries", "expected_build_count"), [(True, 1), (False, 3)])
def test_setting_controls_compilation(db, settings, compile_queries, expected_build_count):
    settings.COMPILE_QUERIES = compile_queries
    build_arguments = []

    @compiled_query
    def list_by_id(item_id):
        build_arguments.append(item_id)
        return Item.objects.filter(id=item_id)

    assert [list_by_id(item_id) for item_id in (1, 2, 3)] == [[], [], []]
    assert len(build_arguments) == expected_build_count


def test_responses_are_identical_with_compilation_off(client, member, movie_catalogue, settings):
    items = create_two_genre_ratings(movie_catalogue)
    create_review(items["Western 1"], 5, "The music is superb.", member)
    create_review(items["Western 2"], 2, "The plot is dull, but the music is great.")
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    paths = [
        "/",
        "/movies/",
        "/for-you/movies/",
        "/search/?q=western",
        "/search/?q=music",
        "/search/?q=ford",
        "/api/v1/items/?q=musical",
        "/api/v1/recommendations/?catalogue=movies",
        items["Western 1"].get_absolute_url(),
        items["Western 2"].get_absolute_url(),
        member.get_absolute_url(),
    ]

    def fetch_page(path, *, compile_queries):
        settings.COMPILE_QUERIES = compile_queries
        clear_local_caches()
        response = client.get(path)
        assert response.status_code == 200, path
        return CSRF_TOKEN_PATTERN.sub("", response.text)

    for path in paths:
        client.get(path)  # The first visit to an item changes the "recently viewed" cookie.
        expected = fetch_page(path, compile_queries=False)
        assert fetch_page(path, compile_queries=True) == expected, path


def test_only_selector_modules_use_compiled_queries():
    importing_paths = [
        path.relative_to(PROJECT_ROOT)
        for package in ("reviewsite", "recommender", "sentiment")
        for path in (PROJECT_ROOT / package).rglob("*.py")
        if re.search(r"^(lazy )?(from|import) .*\bcompiled_queries\b", path.read_text(), re.M)
    ]
    assert importing_paths
    assert [
        str(path)
        for path in importing_paths
        if not (path.stem.endswith("selectors") or path.parent.name == "selectors")
    ] == []
