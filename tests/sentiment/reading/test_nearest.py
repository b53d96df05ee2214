"""The thesis's extraction for profiles (6.4.1), and feature keys."""

import pytest

from sentiment.engine.reading.feature_keys import make_feature_key
from sentiment.engine.reading.nearest import nearest_pairs
from sentiment.engine.records import Subject


def extract_pairs(text, subject=None):
    return nearest_pairs("", text, subject or Subject())


def test_worked_example_of_the_thesis():
    assert extract_pairs("Poor traffic flow when crowded, but interesting stuff.") == [
        ("traffic flow", "poor"),
        ("stuff", "interesting"),
    ]


def test_phrase_includes_its_adverbs_and_feature_is_stemmed():
    assert extract_pairs("The waterfalls were not very good.") == [("waterfal", "not very good")]


def test_phrase_must_be_in_the_same_sentence():
    assert extract_pairs("We saw the garden. Lovely!") == [("garden", "")]


def test_feature_has_at_most_three_nouns():
    assert [pair.feature for pair in extract_pairs("city park bus station")] == [
        "citi park bu",
        "station",
    ]


def test_item_is_not_a_feature():
    assert extract_pairs("The Louvre has a fine roof.", Subject("Louvre")) == [("roof", "fine")]


@pytest.mark.parametrize(
    ("feature", "expected"),
    [("Queues", "queue"), ("queue", "queue"), ("Gift  Shops", "gift shop"), ("_ITEM", "_ITEM")],
)
def test_spellings_of_a_feature_share_a_key(feature, expected):
    assert make_feature_key(feature) == expected
