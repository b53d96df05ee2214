"""The input and output records of `reading.reader.read`.

`sentiment.serialisation` defines how `Term` and `Opinion` are stored. Every management command
imports this module through `sentiment.models`, so it must not import NumPy, which is slow to load.
"""

from dataclasses import dataclass
from typing import NamedTuple

ITEM_FEATURE = "_ITEM"
"""The feature key that stands for the reviewed item as a whole (5.3.2)."""

NEGATION_PREFIX = "NOT_"
"""The prefix of a negated opinion word."""

MAX_DICTIONARY_WORD_LENGTH = 60
"""The opinion dictionary truncates longer words, to fit `WordCount.word`."""


@dataclass(frozen=True, slots=True)
class Subject:
    """The reviewed item's names, which the reader replaces with generalised features."""

    title: str = ""
    item_nouns: tuple[str, ...] = ()
    """The catalogue's nouns for an item, in lower case: ("film", "movie")."""
    named_attributes: tuple[tuple[str, str], ...] = ()
    """(value, attribute type slug) pairs: (("Joel Coen", "director"),)."""


class Term(NamedTuple):
    """One occurrence of an opinion word, as PREF counts it (5.3.2)."""

    word: str
    """A lower-case adjective: "good", or "NOT_good" after a negation."""
    feature: str
    """The key of the nearest noun in the sentence, or "" if there is none."""
    in_title: bool


class Opinion(NamedTuple):
    """One feature:opinion pair. Offsets index the title if `in_title`, and otherwise the text."""

    feature: str
    """The normalised feature key: "queue", "traffic flow", "_ITEM", "_CAST" or ""."""
    word: str
    """The normalised opinion word: "good", "NOT_good", "love"."""
    prior: float
    """The lexicon's polarity from -1 to 1, with negation applied. 0 if the lexicon has none."""
    in_title: bool
    feature_start: int
    feature_end: int
    """Equal to `feature_start` if the feature is implicit ("Loved it!")."""
    start: int
    end: int
    sentence_start: int
    sentence_end: int


class TextAnalysis(NamedTuple):
    """The rule-based analysis of one review. It does not depend on any trained model."""

    terms: tuple[Term, ...]
    opinions: tuple[Opinion, ...]
    stated_share: float | None
    """A rating stated in the text, as a fraction of its maximum: "8/10" is 0.8."""
    is_english: bool
