"""Masking of Markdown syntax, which preserves the offset of every other character."""

import re
from collections.abc import Iterator

MASK = "\u200b"
"""The zero-width space that replaces each masked character."""

# Groups 1 and 2 are the syntax before and after the link text.
_LINK = re.compile(
    r"""(\[) [^\[\]]++ (\]\( (?: [^\s()] | \([^\s()]*+\) )*+ (?:[ ]"[^"\n]*+")? \))""", re.VERBOSE
)
# The space after a bullet or heading marker is not masked, so that its line starts a sentence.
_BLOCK_MARKER = re.compile(r"^[ ]*+((?:>[ ]?)*+(?:(?:[-+]|\#{1,6})(?=[ ]))?)", re.MULTILINE)
_DELIMITER_OR_BLANK_LINE = re.compile(r"\*+|_+|\n\n")
_MAX_DELIMITER_LENGTH = 3


def mask_markdown(text: str) -> str:
    """Mask emphasis delimiters, quote, list and heading markers, and all of a link but its text."""
    if "](" in text:
        link_ranges = [link.span(group) for link in _LINK.finditer(text) for group in (1, 2)]
        text = _mask_ranges(text, link_ranges)
    text = _mask_ranges(text, [line.span(1) for line in _BLOCK_MARKER.finditer(text) if line[1]])
    if "*" in text or "_" in text:
        text = _mask_ranges(text, sorted(_find_emphasis_delimiters(text)))
    return text


def _find_emphasis_delimiters(text: str) -> Iterator[tuple[int, int]]:
    """Yield the ranges of paired delimiters. Those in "5*" and "** out of ****" are unpaired."""
    unmatched_openers: list[tuple[int, int]] = []
    depth = 0
    for match in _DELIMITER_OR_BLANK_LINE.finditer(text):
        start, end = match.span()
        previous_character = text[start - 1 : start].strip()
        next_character = text[end : end + 1].strip()
        if match[0] == "\n\n":
            unmatched_openers = []
            depth = 0
        elif end - start > _MAX_DELIMITER_LENGTH:
            continue
        elif depth and previous_character and not next_character.isalnum():
            yield from (*unmatched_openers, (start, end))
            unmatched_openers = []
            depth = max(depth - (end - start), 0)
        elif next_character and next_character != "/" and not previous_character.isalnum():
            unmatched_openers.append((start, end))
            depth += end - start


def _mask_ranges(text: str, ranges: list[tuple[int, int]]) -> str:
    """Replace each (start, end) character range with MASK. `ranges` is sorted and disjoint."""
    parts = []
    offset = 0
    for start, end in ranges:
        parts += [text[offset:start], MASK * (end - start)]
        offset = end
    return "".join([*parts, text[offset:]])
