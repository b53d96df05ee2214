"""The thesis's extraction for PREF (5.2.2, 5.3.2), and feature generalisation."""

import pytest

from sentiment.engine.reading.reader import read
from sentiment.engine.records import ITEM_FEATURE, Subject, Term


def extract_word_feature_pairs(text, subject=None):
    return [(term.word, term.feature) for term in read("", text, subject or Subject()).terms]


def test_adjective_takes_the_nearest_noun_in_its_sentence():
    assert extract_word_feature_pairs("Good music and an unpleasant plot. Yellow.") == [
        ("good", "music"),
        ("unpleasant", "plot"),
        ("yellow", ""),
    ]


@pytest.mark.parametrize(
    "negated_copula", ["is not", "is never", "isn't", "isn’t", "isnt", "is neither"]
)
def test_negation_scope_ends_with_the_sentence(negated_copula):
    words = [
        word
        for word, _ in extract_word_feature_pairs(
            f"The big set {negated_copula} good but dull. Nice music."
        )
    ]
    assert words == ["big", "NOT_good", "NOT_dull", "nice"]


def test_term_records_whether_it_is_in_the_title():
    assert read("Dull", "Fine", Subject()).terms == (
        Term("dull", "", True),
        Term("fine", "", False),
    )


def test_title_and_item_nouns_generalise_to_the_item():
    subject = Subject("Toy Story", item_nouns=("film",))
    assert extract_word_feature_pairs("Toy Story is pleasant. A fun film.", subject) == [
        ("pleasant", ITEM_FEATURE),
        ("fun", ITEM_FEATURE),
    ]


@pytest.mark.parametrize(
    ("title", "mention"),
    [
        ("The Good, the Bad and the Ugly", "the good, the bad and the ugly"),
        ("A Beautiful Mind", "Beautiful Mind"),
        ("Great Escape, The (1963)", "The Great Escape"),
        ("Mad Max: Fury Road", "Mad Max"),
        ("Great Wall of China", "The Great Wall"),
        ("Brave", "Brave"),
    ],
)
def test_title_words_are_not_opinions(title, mention):
    analysis = read("", f"{mention} is dull.", Subject(title))
    assert [(term.word, term.feature) for term in analysis.terms] == [("dull", ITEM_FEATURE)]
    assert [(opinion.word, opinion.feature) for opinion in analysis.opinions] == [
        ("dull", ITEM_FEATURE)
    ]


def test_ambiguous_title_does_not_match_in_lower_case():
    assert extract_word_feature_pairs("A brave script.", Subject("Brave")) == [("brave", "script")]


@pytest.mark.parametrize("mention", ["Joel Coen", "joel coen", "Coen"])
def test_attribute_value_generalises_to_its_type(mention):
    subject = Subject(named_attributes=(("Joel Coen", "director"),))
    assert extract_word_feature_pairs(f"{mention} is brilliant.", subject) == [
        ("brilliant", "_DIRECTOR")
    ]


@pytest.mark.parametrize("text", ["Poor traffic flow.", "The traffic flow is poor."])
def test_terms_and_opinions_share_the_key_of_a_compound_noun(text):
    analysis = read("", text, Subject())
    assert [term.feature for term in analysis.terms] == ["traffic flow"]
    assert [opinion.feature for opinion in analysis.opinions] == ["traffic flow"]
