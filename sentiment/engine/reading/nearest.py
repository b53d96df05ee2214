"""The thesis's extraction for profiles (6.4.1): each feature takes the nearest opinion phrase.

This is the baseline for `opinions`, which uses syntax instead of distance.
"""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.feature_keys import MAX_FEATURE_WORDS, make_feature_key
from sentiment.engine.reading.tag_patterns import compile_forward
from sentiment.engine.reading.tagger import tag_text
from sentiment.engine.reading.tokeniser import Span, TokenSequence
from sentiment.engine.records import Subject

_SENTENCE = compile_forward("[^SENTENCE_END]+")
_FEATURE = compile_forward(
    f"""[COMMON_NOUN PERSON_NOUN GENERIC_NOUN PROPER_NOUN ITEM_PLURAL EVALUATIVE_NOUN]
        {{1,{MAX_FEATURE_WORDS}}}
    | ATTRIBUTE_MENTION"""
)
_ADVERBS_AND_ADJECTIVE = compile_forward("[ADVERBIAL NOT]+ ADJECTIVAL? | ADJECTIVAL")


class NearestPair(NamedTuple):
    feature: str
    """The feature key."""
    phrase: str
    """The opinion phrase in lower case, or "" if the feature's sentence has none."""


def nearest_pairs(title: str, text: str, subject: Subject) -> list[NearestPair]:
    """Return a pair for each feature in `title` and `text`. The item itself is not a feature."""
    return [
        pair for content in (title, text) for pair in _extract_pairs(tag_text(content, subject))
    ]


def _extract_pairs(tokens: TokenSequence) -> Iterator[NearestPair]:
    for sentence in _SENTENCE.finditer(tokens.tags):
        phrases = [
            Span(*match.span())
            for match in _ADVERBS_AND_ADJECTIVE.finditer(tokens.tags, *sentence.span())
            if match[0][-1] in tagset.ADJECTIVAL
        ]
        for match in _FEATURE.finditer(tokens.tags, *sentence.span()):
            start, end = match.span()
            phrase = _find_nearest_phrase(phrases, start, end)
            phrase_words = tokens.words[phrase.start : phrase.end] if phrase else ()
            yield NearestPair(
                make_feature_key(" ".join(tokens.words[start:end])),
                " ".join(phrase_words).replace("'t", "not"),
            )


def _find_nearest_phrase(phrases: list[Span], start: int, end: int) -> Span | None:
    """Return the phrase closest to the tokens from `start` to `end`, or the earlier on a tie."""
    index = bisect(phrases, (start, end))
    neighbours = phrases[max(index - 1, 0) : index + 1]
    return min(
        neighbours, key=lambda phrase: max(start - phrase.end, phrase.start - end), default=None
    )
