"""Search snippets: the part of a review that matches a query."""

import re

from anyascii import anyascii

from reviewsite.reviews.models import Review, tokenise_query
from sentiment.engine.highlights import TextSegment

_MATCH_LABEL = "search-match"
"""The CSS class of a matching word."""
_LEADING_CONTEXT_LENGTH = 70
_MAX_SNIPPET_LENGTH = 240
_MIN_TRUNCATED_LENGTH = 210
_DISTINCTIVE_WORD_LENGTH = 5
_MIN_STEM_LENGTH = 4
_MAX_SUFFIX_LENGTH = 3
_WORD_PATTERN = re.compile(r"[^\W_]+")


def build_snippet(review: Review, query: str) -> list[TextSegment]:
    """Return the passage around the best match of `query`, with each matching word labelled."""
    terms = [anyascii(term).lower() for term in tokenise_query(query)]
    text = f"{review.title} — {review.text}" if review.title else review.text
    text = " ".join(text.split())
    matches = [match for match in _WORD_PATTERN.finditer(text) if _matches_term(match[0], terms)]
    start, end = _choose_bounds(text, matches)
    segments = [TextSegment("… " if start > 0 else "", "")]
    offset = start
    for match in matches:
        if offset <= match.start() and match.end() <= end:
            segments.append(TextSegment(text[offset : match.start()], ""))
            segments.append(TextSegment(match[0], _MATCH_LABEL))
            offset = match.end()
    segments.append(TextSegment(text[offset:end] + (" …" if end < len(text) else ""), ""))
    return segments


def _choose_bounds(text: str, matches: list[re.Match[str]]) -> tuple[int, int]:
    """Return the snippet's (start, end) offsets in `text`, at word boundaries where possible.

    The snippet is anchored on the first match that is a distinctive word, or else the longest.
    """
    anchor = 0
    if matches:
        anchor = max(
            matches, key=lambda match: min(len(match[0]), _DISTINCTIVE_WORD_LENGTH)
        ).start()
    start = 0
    if anchor > _LEADING_CONTEXT_LENGTH:
        earliest_start = anchor - _LEADING_CONTEXT_LENGTH
        start = max(text.find(" ", earliest_start, anchor) + 1, earliest_start)
    if len(text) <= start + _MAX_SNIPPET_LENGTH:
        return start, len(text)
    last_space = text.rfind(" ", start, start + _MAX_SNIPPET_LENGTH)
    return start, max(last_space, start + _MIN_TRUNCATED_LENGTH)


def _matches_term(word: str, terms: list[str]) -> bool:
    """Approximate the full-text index's stemming by a prefix, or by a short term's plural."""
    word = anyascii(word).lower()
    return any(
        word.startswith(term[: max(len(term) - _MAX_SUFFIX_LENGTH, _MIN_STEM_LENGTH)])
        if len(term) >= _MIN_STEM_LENGTH
        else word in (term, f"{term}s")
        for term in terms
    )
