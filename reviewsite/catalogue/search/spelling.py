"""Fuzzy title matching and spelling correction, for queries that match no title exactly."""

import time
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max
lazy from rapidfuzz import fuzz, process
lazy from rapidfuzz.distance import OSA

from reviewsite.catalogue.models import Attribute, Item
from reviewsite.catalogue.search.normalisation import strip_article

_VOCABULARY_TTL_SECONDS = 600
_MAX_VOCABULARY_NAMES = 200_000
_MIN_SIMILARITY = 85
_MAX_SIMILAR_TITLES = 10
_LETTERS_PER_EDIT = 4
_MAX_EDIT_DISTANCE = 2


class Vocabulary(NamedTuple):
    title_keys: list[str]
    """The search keys of published items, most reviewed first."""
    stripped_title_keys: list[str]
    """`title_keys` without their articles, in the same order."""
    words: list[str]
    """The words of titles and attribute values, most frequent first."""


def find_similar_title_keys(search_key: str, min_similarity: float = _MIN_SIMILARITY) -> list[str]:
    """Return the keys of titles similar to all of `search_key`, as for "spiderman" or "star was".

    `min_similarity` is a normalised Indel similarity, from 0 to 100.
    """
    vocabulary = _get_vocabulary()
    matches = process.extract(
        strip_article(search_key),
        vocabulary.stripped_title_keys,
        scorer=fuzz.ratio,
        score_cutoff=min_similarity,
        limit=_MAX_SIMILAR_TITLES,
    )
    return [vocabulary.title_keys[index] for _title, _similarity, index in matches]


def correct_spelling(search_key: str) -> str:
    """Replace each word of `search_key` with the nearest word in the vocabulary.

    A word of four letters or more may be one edit away, and one of eight or more may be two.
    """
    vocabulary = _get_vocabulary()

    def correct_word(word: str) -> str:
        max_distance = min(len(word) // _LETTERS_PER_EDIT, _MAX_EDIT_DISTANCE)
        match = process.extractOne(
            word,
            vocabulary.words,
            scorer=OSA.distance,
            score_cutoff=0 if word.isdecimal() else max_distance,
        )
        if match is None:
            return word
        nearest_word, _distance, _index = match
        return nearest_word

    return " ".join(map(correct_word, search_key.split()))


def _get_vocabulary() -> Vocabulary:
    """Return this process's vocabulary. A new item reloads it at once; a rename, within the TTL."""
    max_item_id = Item.objects.aggregate(max_id=Max("id"))["max_id"]
    return load_vocabulary(max_item_id, int(time.monotonic() // _VOCABULARY_TTL_SECONDS))


@lru_cache(maxsize=1)
def load_vocabulary(max_item_id: int | None, time_bucket: int) -> Vocabulary:
    """Load the vocabulary of all catalogues. The parameters serve only as the cache key."""
    item_keys = Item.objects.published().most_reviewed().values_list("search_key", flat=True)
    title_keys = list(dict.fromkeys(item_keys[:_MAX_VOCABULARY_NAMES]))
    attribute_keys = Attribute.objects.values_list("search_key", flat=True)[:_MAX_VOCABULARY_NAMES]
    word_counts = Counter(" ".join([*title_keys, *attribute_keys]).split())
    return Vocabulary(
        title_keys=title_keys,
        stripped_title_keys=[strip_article(key) for key in title_keys],
        words=[word for word, _count in word_counts.most_common()],
    )
