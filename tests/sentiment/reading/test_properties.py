"""Invariants that hold for arbitrary and for pathological input."""

from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiment.engine.reading import tagset
from sentiment.engine.reading.nearest import nearest_pairs
from sentiment.engine.reading.reader import read
from sentiment.engine.reading.tag_lexicon import load_tag_lexicon
from sentiment.engine.reading.tagger import tag_text
from sentiment.engine.reading.tokeniser import tokenise_text
from sentiment.engine.records import ITEM_FEATURE, Subject

MAX_REVIEW_LENGTH = 20_000
SPECIAL_FRAGMENTS = [
    *("<br />", "<b>", "&amp;", "’t", '"', "\n", "İ", "8/10", "★★", "Coen", "film", "was"),
    *("*", "**", "_", "[", "](https://a.org)", "www.a.org", "\n> ", "\n- "),
]


def build_word_strategy():
    """Draw a tag first and then one of its words, so that rare tags are as likely as nouns."""
    words_by_tag = defaultdict(list)
    for word, tag in load_tag_lexicon().items():
        words_by_tag[tag].append(word)
    tags = st.sampled_from(sorted(words_by_tag))
    return tags.flatmap(lambda tag: st.sampled_from(words_by_tag[tag][:20]))


FRAGMENTS = st.tuples(
    build_word_strategy() | st.sampled_from(SPECIAL_FRAGMENTS), st.sampled_from([" ", " ", " ", ""])
).map("".join)
TEXTS = st.text() | st.lists(FRAGMENTS, max_size=30).map("".join)
SUBJECTS = st.builds(
    Subject,
    title=TEXTS,
    item_nouns=st.just(("film",)),
    named_attributes=st.tuples(st.tuples(TEXTS, st.text(max_size=5))),
)
deterministic = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def read_and_validate(title, text, subject):
    """Return the analysis, after asserting that its offsets and values are in range."""
    analysis = read(title, text, subject)
    for opinion in analysis.opinions:
        sentence_start = opinion.sentence_start
        sentence_end = opinion.sentence_end
        content_length = len(title if opinion.in_title else text)
        assert 0 <= sentence_start <= opinion.start < opinion.end <= sentence_end <= content_length
        assert sentence_start <= opinion.feature_start <= opinion.feature_end <= sentence_end
        assert opinion.feature_end <= opinion.start or opinion.end <= opinion.feature_start
        assert -1 <= opinion.prior <= 1
    assert analysis.stated_share is None or 0 <= analysis.stated_share <= 1
    return analysis


@deterministic
@given(TEXTS, TEXTS, SUBJECTS)
def test_any_review_yields_valid_offsets(title, text, subject):
    read_and_validate(title, text, subject)
    nearest_pairs(title, text, subject)


@deterministic
@given(TEXTS)
def test_token_offsets_locate_the_surface_forms(text):
    tokens = tokenise_text(text)
    assert tokens.tags[0] == tokens.tags[-1] == tagset.SENTENCE_END
    for index, surface_form in enumerate(tokens.surface_forms):
        assert text[tokens.get_start_offset(index) : tokens.end_offsets[index]] == surface_form


@pytest.mark.parametrize(
    "fragment",
    ["a", "a-", "good ", "good view, ", "not ", "<a ", '"', "the view and ", "is good and "],
)
def test_long_repetitive_text_yields_bounded_output(fragment):
    repeat_count = MAX_REVIEW_LENGTH // len(fragment)
    analysis = read_and_validate("", fragment * repeat_count, Subject())
    assert len(analysis.opinions) <= repeat_count
    assert all(len(term.word) + len(term.feature) < 100 for term in analysis.terms)


@pytest.mark.parametrize("name", ["<A>", "Good <br>", "<p> Good", "The <b> film"])
@pytest.mark.parametrize("text", ["", "Good", "Good <br>"])
def test_name_containing_html_never_matches_the_sentinels(name, text):
    subject = Subject(name, ("film",), ((name, "cast"),))
    tags = tag_text(text, subject).tags
    assert tags[0] == tags[-1] == tagset.SENTENCE_END
    read_and_validate("", text, subject)


@pytest.mark.parametrize("title", ['"', "_", "*_*"])
def test_title_without_tokens_matches_nothing(title):
    [opinion] = read_and_validate("", "Great views", Subject(title)).opinions
    assert opinion.feature == "view"


@pytest.mark.parametrize("title", ['Hotel "Zorblat Quux"', "Hotel *Zorblat Quux*"])
def test_title_ending_in_a_delimiter_matches_within_a_sentence(title):
    tokens = tag_text("We left Hotel Zorblat Quux early", Subject(title))
    assert tokens.words[1:-1] == ["we", "left", ITEM_FEATURE, "early"]
