import pytest

from reviewsite.catalogue.models import Item
from reviewsite.core.db import bulk
from sentiment.models import WordCount
from tests.factories import create_item

WORD_KEY_COLUMNS = ["catalogue_id", "word", "level"]


def get_word_counts():
    return dict(WordCount.objects.values_list("word", "count"))


def test_insert_matches_values_by_name_across_batches(movie_catalogue):
    rows = (
        {"word": f"w{index}", "count": index}
        if index % 2
        else {"count": index, "word": f"w{index}"}
        for index in range(1201)
    )
    bulk.insert_rows(WordCount, rows, constants={"catalogue_id": movie_catalogue.id, "level": 5})
    assert get_word_counts() == {f"w{index}": index for index in range(1201)}
    assert set(WordCount.objects.values_list("catalogue", "level")) == {(movie_catalogue.id, 5)}


def test_insert_accepts_a_single_column(movie_catalogue):
    constants = {"catalogue_id": movie_catalogue.id, "level": 5, "count": 1}
    bulk.insert_rows(WordCount, [{"word": "dull"}, {"word": "100%"}], constants)
    assert get_word_counts() == {"dull": 1, "100%": 1}


def test_update_and_increment_change_only_the_given_rows(movie_catalogue):
    fargo = create_item(movie_catalogue, "Fargo", fields={"year": 1996})
    heat = create_item(movie_catalogue, "Heat", fields={"year": 1995})
    bulk.update_rows(Item, [{"year": 2000, "id": fargo.id, "title": "Fargo II"}])
    bulk.increment_rows(Item, [{"id": heat.id, "year": 3}, {"year": -1, "id": heat.id}])
    assert dict(Item.objects.values_list("title", "year")) == {"Fargo II": 2000, "Heat": 1997}


def test_upsert_creates_missing_counters_and_adds_to_existing_ones(movie_catalogue):
    for counts in ({"dull": 2}, {"fine": 1, "dull": 5}):
        rows = (
            {"count": count, "word": word, "level": 1, "catalogue_id": movie_catalogue.id}
            for word, count in counts.items()
        )
        bulk.upsert_counters(WordCount, rows, unique_columns=WORD_KEY_COLUMNS)
    assert get_word_counts() == {"dull": 7, "fine": 1}


def test_select_ids_requires_all_columns_to_match(movie_catalogue):
    fargo = create_item(movie_catalogue, "Fargo", fields={"year": 1996})
    create_item(movie_catalogue, "Heat", fields={"year": 1995})
    rows = [{"title": "Fargo", "year": 1996}, {"year": 1996, "title": "Heat"}]
    assert bulk.select_ids(Item, rows) == [fargo.id]


def test_empty_input_runs_no_query(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        bulk.insert_rows(Item, iter([]))
        bulk.update_rows(Item, iter([]))
        bulk.increment_rows(Item, iter([]))
        bulk.upsert_counters(WordCount, iter([]), unique_columns=WORD_KEY_COLUMNS)
        assert bulk.select_ids(Item, iter([])) == []


def test_rows_with_different_columns_are_rejected(db):
    short_row = {"id": 1, "year": 1996}
    long_row = {"id": 2, "year": 1995, "title": "Heat"}
    with pytest.raises(ValueError, match=r"unexpected columns \['title'\]"):
        bulk.update_rows(Item, [short_row, long_row])
    with pytest.raises(KeyError, match="title"):
        bulk.update_rows(Item, [long_row, short_row])
