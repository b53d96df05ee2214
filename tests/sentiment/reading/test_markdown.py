"""Markdown syntax does not affect the analysis."""

import time

import pytest

from sentiment.engine.reading.markdown import mask_markdown
from sentiment.engine.reading.reader import read
from sentiment.engine.reading.tokeniser import tokenise_text
from sentiment.engine.records import Subject


@pytest.mark.parametrize(
    ("markdown", "plain_text"),
    [
        ("The acting is **not** good", "The acting is not good"),
        ("The acting is __not__ good", "The acting is not good"),
        ("*great* views", "great views"),
        ("_GREAT_ views", "GREAT views"),
        ("The ***plot*** was *dull*.", "The plot was dull."),
        ("**A *very* good guide**", "A very good guide"),
        ("***Very** good* food", "Very good food"),
        ("**_Lovely_** gardens", "Lovely gardens"),
        ("The **film**'s plot *isn't* good", "The film's plot isn't good"),
        ("The acting is\n**not** good", "The acting is\nnot good"),
        ("> The acting is\n> not good", "The acting is\nnot good"),
        ("## Great film", "Great film"),
        ("- great views\n- rude staff", "great views\nRude staff"),
        ("> - great views\n> - rude staff", "great views\nRude staff"),
        ("The [acting](https://a.org/bad_(film)) is good", "The acting is good"),
        ('The [**food**](https://a.org "Awful") is good', "The food is good"),
        ("[www.a.org](https://a.org) is good", "www.a.org is good"),
    ],
)
def test_markdown_yields_the_same_tokens_as_plain_text(markdown, plain_text):
    actual = tokenise_text(markdown + " Go.")
    expected = tokenise_text(plain_text + " Go.")
    assert (actual.words, actual.tags) == (expected.words, expected.tags)


def test_opinion_offsets_index_the_original_markdown():
    text = "> The [acting](https://a.org) is **not** good"
    [opinion] = read("", text, Subject()).opinions
    assert opinion.prior < 0
    assert text[opinion.feature_start : opinion.feature_end] == "acting"
    assert text[opinion.start : opinion.end] == "not** good"


@pytest.mark.parametrize(
    "text",
    [
        "A 5* hotel with 4* food",
        "*** out of ****",
        "**1/2 out of ****",
        "***/****",
        "It was s**t, f***ing awful",
        "Good * Bad * Ugly",
        "*Spoilers\n\nA 5* film",
        "snake_case_name",
        "The plot [sic] (such as it is)",
        "#1 in town - by far",
        "-5 degrees",
    ],
)
def test_symbols_that_are_not_markdown_are_not_masked(text):
    assert mask_markdown(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**8/10**", 0.8),
        ("_8/10_", 0.8),
        ("**Rating:** **8**/10", 0.8),
        ("I give it *four* stars", 0.8),
        ("**4 stars** out of 10", 0.4),
        ("A *fine* film. *** out of ****", 0.75),
        ("A *fine* film.\n\n**1/2 out of ****", 0.625),
        ("* out of ****", 0.25),
        ("I give it a **9**.", 0.9),
        ("We stayed at a **5** star hotel", None),
        ("- **Acting:** 8/10\n- **Plot:** 4/10", None),
    ],
)
def test_explicit_rating_is_extracted_from_markdown(text, expected):
    assert read("", text, Subject()).stated_share == expected


@pytest.mark.parametrize(
    "fragment", ["*", "*a ", "*a* ", "[", "[a](", '[a](b "', "> ", "\n>", "\n "]
)
def test_unclosed_and_repeated_delimiters_take_linear_time(fragment):
    start_time = time.process_time()
    tokenise_text(fragment * 100_000 + "](")
    assert time.process_time() - start_time < 5
