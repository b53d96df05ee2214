"""Matching of many fixed phrases, such as idioms and names, in one pass over a text."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.tag_lexicon import load_tag_lexicon
from sentiment.engine.reading.tokeniser import TokenMerge, TokenSequence

_FUNCTION_WORD_TAGS = (
    tagset.ANY_PREPOSITION
    + tagset.TO
    + tagset.AND
    + tagset.BUT
    + tagset.SUBORDINATOR
    + tagset.THAT
    + tagset.ANY_DETERMINER
    + tagset.PRONOUN
    + tagset.BE
    + tagset.ANY_AUXILIARY
    + tagset.NOT
)


class PhraseMatch[Value](NamedTuple):
    start: int
    end: int
    value: Value


class _IndexEntry[Value](NamedTuple):
    words: list[str]
    anchor_index: int
    value: Value


class PhraseMatcher[Value]:
    """An index of (words, value) pairs, keyed by a phrase's rarest word and a neighbour of it."""

    def __init__(self, phrases: Iterable[tuple[list[str], Value]]) -> None:
        self._index: dict[str, dict[str | None, list[_IndexEntry[Value]]]] = {}
        for words, value in phrases:
            anchor = max(words, key=_estimate_rarity)
            anchor_index = words.index(anchor)
            neighbour = words[anchor_index - 1 if anchor_index else 1] if len(words) > 1 else None
            entries = self._index.setdefault(anchor, {}).setdefault(neighbour, [])
            entries.append(_IndexEntry(words, anchor_index, value))

    def find_matches(self, words: list[str]) -> Iterator[PhraseMatch[Value]]:
        """Yield disjoint matches in order, preferring the leftmost and then the longest.

        Of two equal phrases, the one indexed first wins. The first and last of `words` are the
        sentinels of a TokenSequence, and are never part of a match.
        """
        matches = []
        for index in compress(count(1), map(self._index.get, words[1:-1])):
            entries_by_neighbour = self._index[words[index]]
            for neighbour in (words[index - 1], words[index + 1], None):
                if neighbour in entries_by_neighbour:
                    for phrase, anchor_index, value in entries_by_neighbour[neighbour]:
                        start = index - anchor_index
                        if words[start : start + len(phrase)] == phrase:
                            matches.append(PhraseMatch(start, start + len(phrase), value))
        previous_end = 1
        for match in sorted(matches, key=lambda match: (match.start, -match.end)):
            if match.start >= previous_end and match.end < len(words):
                previous_end = match.end
                yield match


def merge_idioms(tokens: TokenSequence) -> None:
    """Merge each listed multi-word expression into one token: "a bit", "top notch", "fell flat"."""
    lexicon = load_tag_lexicon()
    matches = _build_idiom_matcher().find_matches(tokens.words)
    tokens.merge([TokenMerge(start, end, idiom, lexicon[idiom]) for start, end, idiom in matches])


@cache
def _build_idiom_matcher() -> PhraseMatcher[str]:
    return PhraseMatcher((phrase.split(), phrase) for phrase in load_tag_lexicon() if " " in phrase)


def _estimate_rarity(word: str) -> tuple[bool, int]:
    """Return a sort key that ranks content words above function words, and then by length."""
    return load_tag_lexicon().get(word, tagset.UNKNOWN) not in _FUNCTION_WORD_TAGS, len(word)
