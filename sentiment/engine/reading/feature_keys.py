"""Feature keys: the Porter stems that all spellings of a feature share (6.4.1).

Keys are stored in analyses and feature rules, so a change here needs a data migration.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache

lazy from nltk.stem.porter import PorterStemmer

from sentiment.engine.reading import tagset
from sentiment.engine.reading.tokeniser import MAX_WORD_LENGTH, TokenSequence

MAX_FEATURE_WORDS = 3

_GENERALISED_KEY = re.compile(r"_[A-Z0-9_]+")
# Every Porter rule requires one of these, and testing for them is far cheaper than stemming.
_STEMMABLE_SUFFIXES = (
    *("s", "e", "i", "y", "ed", "ing", "al", "ll", "ful"),
    *("er", "ator", "ion", "ism", "ant", "ent", "ic", "ou"),
)
_COMPOUND_NOUN_TAGS = (
    tagset.COMMON_NOUN
    + tagset.PERSON_NOUN
    + tagset.GENERIC_NOUN
    + tagset.PROPER_NOUN
    + tagset.ITEM_PLURAL
)


def extract_feature(tokens: TokenSequence, end: int, min_start: int = 0) -> tuple[str, int]:
    """Return (feature key, start index) of the compound noun that ends just before token `end`.

    The compound has at most MAX_FEATURE_WORDS tokens and starts no earlier than `min_start`. A
    generalised mention is a feature by itself, and is never part of a compound.
    """
    tags = tokens.tags
    start = end - 1
    if tags[start - 1] not in _COMPOUND_NOUN_TAGS or tags[start] not in _COMPOUND_NOUN_TAGS:
        return make_feature_key(tokens.words[start]), start
    min_start = max(min_start, end - MAX_FEATURE_WORDS)
    while tags[start - 1] in _COMPOUND_NOUN_TAGS and start > min_start:
        start -= 1
    return make_feature_key(" ".join(tokens.words[start:end])), start


@lru_cache(maxsize=50_000)
def make_feature_key(feature: str) -> str:
    """Return "waterfal" for "Waterfalls". A generalised feature such as "_ITEM" is unchanged."""
    if feature.isalpha():
        return stem_word(feature[:MAX_WORD_LENGTH])
    if _GENERALISED_KEY.fullmatch(feature):
        return feature
    return " ".join([stem_word(word[:MAX_WORD_LENGTH]) for word in feature.split()])


@lru_cache(maxsize=50_000)
def stem_word(word: str) -> str:
    """Return the Porter stem of `word`, in lower case."""
    word = word.lower().replace("’", "'")
    return _load_stemmer()(word) if word.endswith(_STEMMABLE_SUFFIXES) else word


@cache
def _load_stemmer() -> Callable[[str], str]:
    stemmer: Callable[[str], str] = PorterStemmer().stem
    return stemmer
