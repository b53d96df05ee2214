"""Entries of the opinion dictionary, for the admin's dictionary page."""

from typing import NamedTuple

import numpy as np
from django.db.models import Sum
from django.db.models.functions import Length

from reviewsite.catalogue.models import Catalogue
from reviewsite.numeric.arrays import safe_divide
from sentiment.dictionary_store import load_dictionary
from sentiment.engine.dictionary import LEVEL_STARS
from sentiment.engine.orientation import compute_orientations
from sentiment.engine.records import NEGATION_PREFIX
from sentiment.models import WordCount

_RATE_DENOMINATOR = 10_000
_MAX_FREQUENCY_RATIO = 50
"""A word is frequent only if the most frequent word has at most this many times its count."""
_DISPLAYED_NEGATION_PREFIX = "not "


class DictionaryEntry(NamedTuple):
    word: str
    counts: dict[float, int]
    """The word's occurrences, keyed by the review's stars."""
    rates: dict[float, int]
    """The occurrences per 10,000 opinion words, keyed by the review's stars."""
    orientation: float
    """In stars (6.2)."""

    @property
    def total_count(self) -> int:
        return sum(self.counts.values())


def search_entries(catalogue: Catalogue, query: str, limit: int = 6) -> list[DictionaryEntry]:
    """Return the words that start with `query`, shortest first, each followed by its negation."""
    prefix = " ".join(query.lower().split()).removeprefix(_DISPLAYED_NEGATION_PREFIX)
    matches = (
        WordCount.objects.filter(catalogue=catalogue, word__startswith=prefix)
        .order_by(Length("word"), "word")
        .values_list("word", flat=True)
        .distinct()[:limit]
    )
    words = dict.fromkeys(
        form for word in (prefix, *matches) for form in (word, NEGATION_PREFIX + word)
    )
    return _load_entries(catalogue, list(words))[:limit]


def get_most_frequent_entries(catalogue: Catalogue, limit: int = 300) -> list[DictionaryEntry]:
    count_by_word = dict(
        WordCount.objects.filter(catalogue=catalogue)
        .values_list("word")
        .annotate(total_count=Sum("count"))
        .order_by("-total_count", "word")[:limit]
    )
    min_count = max(count_by_word.values(), default=0) / _MAX_FREQUENCY_RATIO
    words = [word for word, count in count_by_word.items() if count >= min_count]
    return _load_entries(catalogue, words)


def _load_entries(catalogue: Catalogue, words: list[str]) -> list[DictionaryEntry]:
    """Return an entry for each of `words` that the dictionary holds, in the same order."""
    dictionary = load_dictionary(catalogue.id, words)
    is_level_shown = np.isin(LEVEL_STARS, catalogue.star_choices) | (dictionary.term_totals > 0)
    stars = LEVEL_STARS[is_level_shown].tolist()
    counts = dictionary.word_counts[:, is_level_shown]
    rates = _RATE_DENOMINATOR * safe_divide(counts, dictionary.term_totals[is_level_shown])
    orientations = compute_orientations(dictionary.word_counts, dictionary.term_totals)
    return [
        DictionaryEntry(
            word=word.replace(NEGATION_PREFIX, _DISPLAYED_NEGATION_PREFIX),
            counts=dict(zip(stars, counts[row].astype(int).tolist(), strict=True)),
            rates=dict(zip(stars, rates[row].round().astype(int).tolist(), strict=True)),
            orientation=float(orientations[row]),
        )
        for row, word in enumerate(words)
        if not np.isnan(orientations[row])
    ]
