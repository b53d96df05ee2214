"""Recognition of anything formatted as a rating: "8/10", "3 out of 5", "four stars", "★★★☆☆"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from sentiment.engine.reading.markdown import MASK
from sentiment.engine.reading.tag_patterns import compile_forward
from sentiment.engine.reading.tokeniser import TokenSequence

_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five"),
    *("six", "seven", "eight", "nine", "ten"),
)
_NUMBER = rf"(?:\d{{1,3}}(?:[.,]\d\d?)?|{'|'.join(_NUMBER_WORDS)})"
# The lookarounds exclude prices, dates, times and percentages.
_NUMERIC_RATING = re.compile(
    rf"""(?<![/$£€\#]) (?<!\d[-:/])
    (?P<value>{_NUMBER}) (?P<half>[ ]?½ | [ ]1/2 | [ ]and[ ]a[ ]half)? {MASK}*
    (?: (?:[ ]stars?{MASK}*)? (?:[ ]?/[ ]? | [ ]\(?out[ ]?of[ ](?:a[ ]possible[ ])?)
        (?P<maximum>{_NUMBER}) (?:[ ]stars?)?
      | [ -]?(?P<stars>stars?)
      | (?=[ ]*(?:[.!,]|$)) )
    (?!{MASK}*(?:[\w/%]|[.,:-]\d))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_STAR_RATING = re.compile(
    r"(?P<full>(?:[★⭐]\ufe0f?)+)(?P<half>½?)(?P<empty>☆*)"
    r"(?: ?(?:/ ?|\(?out of )(?P<maximum>4|5|10|four|five|ten)\b\)?)?"
)
_ASTERISK_RATING = re.compile(
    r"(?<!\*)(?P<full>\*{1,10}) ?(?P<half>½|1/2|) ?(?:/|out of) ?(?P<maximum>\*{4,10})(?!\*)"
)
_NUMBER_TOKEN = compile_forward("NUMBER")
_VARIATION_SELECTOR = "\ufe0f"

_SCALE_MAXIMA = (4, 5, 10, 20, 100)
_MAX_EXAGGERATION_RATIO = 1.2  # "11/10" and "6/5" are maximum ratings, but "25/10" is a date


class RatingMention(NamedTuple):
    """A rating in the tokens from `start` up to `end`."""

    start: int
    end: int
    fraction: float
    """The value divided by the maximum of its scale, capped at 1."""
    is_bare_number: bool
    """Set for a number with neither a scale nor "stars", which is assumed to be out of ten."""


def find_rating_mentions(tokens: TokenSequence) -> list[RatingMention]:
    """Return all ratings in `tokens` in text order, regardless of who rates what."""
    return sorted((*_find_numeric_ratings(tokens), *_find_symbolic_ratings(tokens)))


def _find_numeric_ratings(tokens: TokenSequence) -> Iterator[RatingMention]:
    previous_end_offset = 0
    for number in _NUMBER_TOKEN.finditer(tokens.tags):
        offset = tokens.get_start_offset(number.start())
        if offset >= previous_end_offset and (match := _NUMERIC_RATING.match(tokens.text, offset)):
            previous_end_offset = match.end()
            if (fraction := _parse_fraction(match)) is not None:
                is_bare_number = not (match["maximum"] or match["stars"])
                yield _build_mention(tokens, match, fraction, is_bare_number)


def _parse_fraction(match: re.Match[str]) -> float | None:
    """Return the fraction for a match of _NUMERIC_RATING, or None if it is no plausible rating."""
    if match[0] in ("1/4", "3/4"):  # far more often a quantity
        return None
    value = _parse_number(match["value"]) + (0.5 if match["half"] else 0)
    if not match["maximum"]:
        is_scale_clear = match["stars"] or value > 5  # "a 4" could be out of five or ten
        return value / _infer_maximum(value) if is_scale_clear and value <= 10 else None
    maximum = _parse_number(match["maximum"])
    is_plausible = value <= maximum * _MAX_EXAGGERATION_RATIO or value == 100 or "/" not in match[0]
    return min(value / maximum, 1.0) if is_plausible and maximum in _SCALE_MAXIMA else None


def _find_symbolic_ratings(tokens: TokenSequence) -> Iterator[RatingMention]:
    """Yield the ratings drawn with stars or asterisks. A lone star is a bullet, not a rating."""
    text = tokens.text
    if "★" in text or "⭐" in text:
        for match in _STAR_RATING.finditer(text):
            full_count = len(match["full"].replace(_VARIATION_SELECTOR, ""))
            value = full_count + (0.5 if match["half"] else 0)
            symbol_count = full_count + len(match["half"]) + len(match["empty"])
            if match["maximum"]:
                maximum = _parse_number(match["maximum"])
                yield _build_mention(tokens, match, min(value / maximum, 1.0))
            elif 1 < symbol_count <= 10:
                maximum = symbol_count if match["empty"] else _infer_maximum(value)
                yield _build_mention(tokens, match, value / maximum)
    if "****" in text:
        for match in _ASTERISK_RATING.finditer(text):
            value = len(match["full"]) + (0.5 if match["half"] else 0)
            yield _build_mention(tokens, match, min(value / len(match["maximum"]), 1.0))


def _build_mention(
    tokens: TokenSequence, match: re.Match[str], fraction: float, is_bare_number: bool = False
) -> RatingMention:
    """Convert the character range of `match` to token indices."""
    end_offset = match.start() + len(match[0].rstrip(_VARIATION_SELECTOR))
    start = bisect_right(tokens.end_offsets, match.start())
    end = min(bisect_left(tokens.end_offsets, end_offset) + 1, len(tokens.end_offsets) - 1)
    return RatingMention(start, end, fraction, is_bare_number)


def _infer_maximum(value: float) -> int:
    return 5 if value <= 5 else 10


def _parse_number(number: str) -> float:
    if number[0].isdigit():
        return float(number.replace(",", "."))
    return _NUMBER_WORDS.index(number.lower())
