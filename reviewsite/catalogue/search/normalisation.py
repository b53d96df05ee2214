"""Search keys: names as lower-case ASCII words, with any article moved to the front.

The `search_key` columns store the output of `make_search_key`, so a change to it needs a data
migration.
"""

import re
from itertools import combinations

from anyascii import anyascii

ARTICLES = ("the", "a", "an")
MAX_SEARCH_KEY_LENGTH = 300

_NUMERAL_SYSTEMS = (
    ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"),
    (
        *("one", "two", "three", "four", "five", "six"),
        *("seven", "eight", "nine", "ten", "eleven", "twelve"),
    ),
    ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"),
)
_NUMERAL_INDICES = {
    numeral: index for numerals in _NUMERAL_SYSTEMS for index, numeral in enumerate(numerals)
}
_TRAILING_ARTICLE = re.compile(
    r"(?P<title>.+?), (?P<article>the|an?|l[aeo]s?|l'|il|el|der|die|das)(?P<suffix> \(.*)?",
    re.DOTALL,
)
_DOTTED_INITIALS = re.compile(r"\b(?:[a-z]\.){2,}")
_ELIDED_ARTICLE = re.compile(r"\b([ld])'")
_APOSTROPHE = re.compile("['`]")
_WORD = re.compile("[a-z0-9]+")


def make_search_key(name: str) -> str:
    """Normalise `name` for matching.

    "Matrix, The" gives "the matrix", "Don't Look Up" gives "dont look up", and "E.T." gives "et".
    """
    text = anyascii(name).lower().strip()
    if match := _TRAILING_ARTICLE.fullmatch(text):
        text = f"{match['article']} {match['title']}{match['suffix'] or ''}".replace("l' ", "l'", 1)
    text = _DOTTED_INITIALS.sub(lambda initials: initials.group().replace(".", "") + " ", text)
    text = _ELIDED_ARTICLE.sub(r"\1 ", text)
    text = _APOSTROPHE.sub("", text).replace("&", " and ")
    return " ".join(_WORD.findall(text))[:MAX_SEARCH_KEY_LENGTH]


def strip_article(search_key: str) -> str:
    """Remove a leading English article, unless it is the only word."""
    first_word, _, remainder = search_key.partition(" ")
    return remainder if remainder and first_word in ARTICLES else search_key


def list_numeral_variants(search_key: str) -> list[str]:
    """Return `search_key` in each other numeral system: "rocky 2" gives "rocky two", "rocky ii"."""
    variants = (
        " ".join(
            numerals[_NUMERAL_INDICES[word]] if word in _NUMERAL_INDICES else word
            for word in search_key.split()
        )
        for numerals in _NUMERAL_SYSTEMS
    )
    return [variant for variant in dict.fromkeys(variants) if variant != search_key]


def list_subphrase_keys(search_key: str) -> list[str]:
    """Return the word n-grams that cover about half of `search_key` or more, longest first.

    Each is followed by its form with a leading "the".
    """
    words = search_key.split()
    ngrams = (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    long_ngrams = [ngram for ngram in ngrams if 2 * len(ngram) >= len(search_key) - 2]
    long_ngrams.sort(key=len, reverse=True)
    return [key for ngram in long_ngrams for key in (ngram, f"the {ngram}")]
