"""Extraction of the overall rating that an author states in the text."""

import pytest

from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject


def extract_rating(text, title=""):
    return read(title, text, Subject("Alien")).stated_share


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8/10", 0.8),
        ("A solid 7,5 / 10.", 0.75),
        ("I give it 3 out of 5 stars", 0.6),
        ("Four stars.", 0.8),
        ("three and a half stars from me", 0.7),
        ("85/100", 0.85),
        ("10/10 would go again", 1.0),
        ("Zero stars!", 0.0),
        ("★★★☆☆", 0.6),
        ("⭐️⭐️⭐️⭐️", 0.8),
        ("★★★ (out of four)", 0.75),
        ("*** out of ****", 0.75),
        ("I gave Alien a 9/10", 0.9),
        ("IMDb gives it 8/10 but I give it 4/10", 0.4),
        ("The original was 9/10. This is 5/10", 0.5),
        ("Acting 8/10, plot 4/10. Overall 6/10", 0.6),
    ],
)
def test_rating_is_a_fraction_of_its_scale_maximum(text, expected):
    assert extract_rating(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "Open 24/7",
        "We visited on 5/10",
        "On 3/5/2019 we went",
        "Set after 9/11",
        "We stayed at a 5 star hotel",
        "The two stars have no chemistry",
        "It has two stars.",
        "9 out of 10 people agree",
        "4/5 of it is dull",
        "I gave Jaws 9/10",
        "Unlike Jaws (9/10), it drags",
        "It has 8/10 on IMDb",
        "I can't give it five stars",
        "Acting 8/10, plot 4/10",
        "25/10",
    ],
)
def test_other_numbers_are_ignored(text):
    assert extract_rating(text) is None


def test_rating_in_the_text_overrides_one_in_the_title():
    assert extract_rating("Fine.", title="3/5") == 0.6
    assert extract_rating("On reflection, 4/5.", title="3/5") == 0.8


@pytest.mark.parametrize(
    "text",
    [
        "Easily 4 stars",
        "Loved it 8/10",
        "Lovely gardens - 4/5",
        "Long, but fun, 8/10",
        "Alien: 8/10",
        "(8/10)",
        "8/10 Great fun",
        "Wonderful visit 4 stars",
    ],
)
def test_standalone_rating_is_accepted(text):
    assert extract_rating(text) == 0.8


@pytest.mark.parametrize(
    "text",
    [
        "My rating: 8/10",
        "Giving it 4 stars because of the garden",
        "For me it's an 8/10",
        "This one deserves 4 stars",
        "If I had to choose, I'd give it 8/10",
        "I have to give it an eight.",
        "My son gave it 2/10, I give it 8/10",
    ],
)
def test_introduced_overall_rating_is_accepted(text):
    assert extract_rating(text) == 0.8


@pytest.mark.parametrize(
    "text",
    [
        "I wish I could rate it five stars",
        "I'd give it 10/10 if the seats were softer",
        "Without the rain I would give it 5 stars",
        "I'd have given it 9/10",
        "I nearly gave it 1 star",
        "I gave it 5 stars last time",
        "It was a 10/10 until the ending",
    ],
)
def test_hypothetical_or_former_rating_is_ignored(text):
    assert extract_rating(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Minus 2 stars for the toilets",
        "Lovely. Minus one star for the noise.",
        "One star off for the lift",
        "I docked it 2 stars",
    ],
)
def test_deduction_is_ignored(text):
    assert extract_rating(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Who rated this 10/10?",
        "Our guide said it was a 9/10",
        "My brother gave it 4 stars",
        "My daughter's verdict: 10/10",
    ],
)
def test_another_persons_rating_is_ignored(text):
    assert extract_rating(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "steepness 4/5",
        "Scariness: 3/10",
        "The music gets 10/10 but the film is dull",
        "5 stars for the view",
        "I give the sets 9/10",
        "I give it 9/10 for looks and 2/10 for plot",
    ],
)
def test_aspect_rating_is_ignored(text):
    assert extract_rating(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "The last 2/5 drags",
        "Her eyesight is 20/20",
        "Episode 3/10",
        "We were 6.",
        "Our hotel, 4 stars, was close",
    ],
)
def test_fractions_and_idioms_are_ignored(text):
    assert extract_rating(text) is None


@pytest.mark.parametrize("text", ["11/10", "6/5 stars", "I give it 20 out of 10"])
def test_rating_above_the_scale_is_capped(text):
    assert extract_rating(text) == 1
