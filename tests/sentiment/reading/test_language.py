"""Language detection."""

import pytest

from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject


@pytest.mark.parametrize(
    "text",
    [
        "Great",
        "ok",
        "Nice fjord",
        "Disapointing",
        "De Niro is superb",
        "The crème brûlée at Le Petit Café was great",
        "👍",
        "slaps ngl fr",
        "Meryl Streep",
        "Fløyen",
        "troldhaugen",
        "Excellent film",
        "Terrible cliché",
        "8/10",
    ],
)
def test_text_is_english_without_evidence_of_another_language(text):
    assert read("", text, Subject()).is_english


@pytest.mark.parametrize(
    "text",
    [
        "Sehr schöner Ausblick",
        "Un film magnifique",
        "Muy buena película",
        "Bellissimo!",
        "Un restaurant excellent",
        "Service horrible, décoration terrible",
        "Todella hieno paikka",
        "Veldig fin utsikt",
        "Отличный фильм",
        "很好看",
        "Le service est horrible et les plats sont froids.",
    ],
)
def test_other_language_is_detected_and_yields_no_opinions(text):
    analysis = read("", text, Subject())
    assert not analysis.is_english
    assert analysis.opinions == ()
