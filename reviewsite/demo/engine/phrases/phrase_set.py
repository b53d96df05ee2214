"""The data types that define a catalogue's phrases."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from enum import Enum, auto

MAX_LEVEL = 2
"""Sentiment levels are the integers from -MAX_LEVEL to MAX_LEVEL."""

type PhrasesByLevel = Mapping[int, tuple[str, ...]]


class GrammaticalNumber(Enum):
    SINGULAR = auto()
    PLURAL = auto()
    MASS = auto()


@dataclass(frozen=True, slots=True)
class Aspect:
    """An opinion target. Its adjectives are ordered from mild to strong.

    A label is a category name or an attribute value.
    """

    noun: str
    number: GrammaticalNumber
    positive_adjectives: tuple[str, ...]
    negative_adjectives: tuple[str, ...]
    required_labels: frozenset[str]
    """If it is not empty, the aspect applies only to items with at least one of these labels."""
    excluded_labels: frozenset[str]
    is_practical: bool
    """True for logistics, such as a queue, which nobody "loves" or calls "wonderful"."""

    def applies_to(self, item_labels: Set[str]) -> bool:
        if not self.excluded_labels.isdisjoint(item_labels):
            return False
        return not self.required_labels or not self.required_labels.isdisjoint(item_labels)


@dataclass(frozen=True, slots=True)
class PhraseSet:
    aspects: tuple[Aspect, ...]
    item_nouns: tuple[Aspect, ...]
    """Opinion targets that stand for the item as a whole: "a film"."""
    openings: tuple[str, ...]
    """First sentences, which are chosen independently of the rating."""
    conclusions: PhrasesByLevel
    titles: PhrasesByLevel
    present_tense_probability: float


def make_aspect(
    noun_phrase: str,
    positive_adjectives: str,
    negative_adjectives: str,
    *,
    only: str = "",
    never: str = "",
    is_practical: bool = False,
) -> Aspect:
    """Build an `Aspect` from compact strings.

    `noun_phrase` shows the grammatical number: "a plot", "songs" or "acting". Spaces separate
    adjectives. "|" separates the required labels in `only`, and the excluded ones in `never`.
    """
    noun = noun_phrase.removeprefix("a ").removeprefix("an ")
    if noun != noun_phrase:
        number = GrammaticalNumber.SINGULAR
    elif noun.endswith("s"):
        number = GrammaticalNumber.PLURAL
    else:
        number = GrammaticalNumber.MASS
    return Aspect(
        noun=noun,
        number=number,
        positive_adjectives=tuple(positive_adjectives.split()),
        negative_adjectives=tuple(negative_adjectives.split()),
        required_labels=frozenset(filter(None, only.split("|"))),
        excluded_labels=frozenset(filter(None, never.split("|"))),
        is_practical=is_practical,
    )
