"""The bundled catalogue files are well formed, and share enough attributes for rule mining."""

import csv
import re
from collections import Counter, defaultdict
from statistics import median

import pytest

from reviewsite.demo.engine.phrases import get_phrase_set
from reviewsite.demo.services import CATALOGUE_DIRECTORY

for_each_catalogue = pytest.mark.parametrize("slug", ["movies", "attractions"])


def read_rows(slug):
    with (CATALOGUE_DIRECTORY / f"{slug}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("slug", "min_item_count"), [("movies", 300), ("attractions", 210)])
def test_catalogue_has_enough_items(slug, min_item_count):
    assert len(read_rows(slug)) >= min_item_count


@for_each_catalogue
@pytest.mark.parametrize("column", ["item", "title", "description"])
def test_column_values_are_unique(slug, column):
    counts = Counter(row[column] for row in read_rows(slug))
    assert [value for value, count in counts.items() if count > 1] == []


@for_each_catalogue
def test_cells_are_non_empty_trimmed_and_free_of_duplicates(slug):
    for row in read_rows(slug):
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", row["item"])
        assert row["description"].endswith("."), row["item"]
        for column, cell in row.items():
            if column == "city" and not cell:
                continue
            values = cell.split("|")
            assert all(value and value == value.strip() for value in values), row["item"]
            assert len(set(values)) == len(values), row["item"]


@for_each_catalogue
def test_categories_form_a_tree_of_depth_two(slug):
    parents_by_name = defaultdict(set)
    for row in read_rows(slug):
        for path in row["categories"].split("|"):
            root, *descendants = path.split(" > ")
            assert len(descendants) <= 1, path
            parents_by_name[root].add(None)
            for name in descendants:
                parents_by_name[name].add(root)
    assert [name for name, parents in parents_by_name.items() if len(parents) > 1] == []


def test_movie_id_ends_with_its_year():
    for row in read_rows("movies"):
        assert row["item"].endswith(f"-{row['year']}")
        assert int(row["year"]) >= 1895


def test_attractions_of_a_city_are_close_together_in_one_country():
    rows_by_city = defaultdict(list)
    for row in read_rows("attractions"):
        assert abs(float(row["latitude"])) <= 90
        assert abs(float(row["longitude"])) <= 180
        if row["city"]:
            rows_by_city[row["city"]].append(row)
    for city, rows in rows_by_city.items():
        assert len({row["country"] for row in rows}) == 1, city
        for axis in ("latitude", "longitude"):
            centre = median(float(row[axis]) for row in rows)
            assert all(abs(float(row[axis]) - centre) < 0.6 for row in rows), city


@pytest.mark.parametrize(("slug", "column"), [("movies", "director"), ("attractions", "city")])
def test_most_items_share_a_director_or_city_with_another(slug, column):
    rows = read_rows(slug)
    counts = Counter(row[column] for row in rows if row[column])
    assert sum(count for count in counts.values() if count > 1) > 0.8 * len(rows)


@for_each_catalogue
def test_labels_in_the_phrase_set_exist_in_the_catalogue(slug):
    labels = {
        label
        for row in read_rows(slug)
        for label in re.split(r"\|| > ", f"{row['categories']}|{row['keyword']}")
    }
    for aspect in get_phrase_set(slug).aspects:
        assert aspect.required_labels | aspect.excluded_labels <= labels, aspect.noun
