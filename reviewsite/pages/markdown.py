"""Renders a review's Markdown as HTML, with its features and opinions highlighted.

The parser starts from markdown-it's "zero" preset, so only the rules enabled here apply. They
exclude raw HTML and images: all other input is escaped and shown as text.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from html import escape
from itertools import accumulate

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from reviewsite.pages.fragments import render_cached_fragment, render_fragment
from sentiment.engine.highlights import FEATURE_LABEL, TextSegment

_MAX_NESTING_LEVEL = 6
_MAX_SYNTAX_CHARACTERS = 400
"""Each costs the parser far more than a letter does. A text with more is not parsed."""
_SYNTAX_CHARACTER_PATTERN = re.compile(r"[\[*_~<&\\\n]")
_SEPARATOR_PATTERN = re.compile(r">>>|(?:[-*] *){3,}$", re.MULTILINE)
_PLUS_BULLET_PATTERN = re.compile(r"^ *\+ ", re.MULTILINE)
_INTRAWORD_ASTERISKS_PATTERN = re.compile(r"(?<=\w)\*+(?=\w)")


def render_highlights(segments: Sequence[TextSegment]) -> SafeString:
    """Render `segments` as inline HTML, without parsing Markdown."""
    return SafeString("".join(map(_render_segment, segments)))


def _render_segment(segment: TextSegment) -> str:
    if not segment.label:
        return escape(segment.text)
    partial_name = "feature" if segment.label == FEATURE_LABEL else "mark"
    return render_cached_fragment(
        f"partials/highlighted_text.html#{partial_name}",
        {"text": segment.text},
        label=segment.label,
    )


def render_markdown(segments: Sequence[TextSegment]) -> SafeString:
    """Render the text of `segments` as Markdown, and highlight the labelled ones."""
    source = _Source(segments)
    if len(_SYNTAX_CHARACTER_PATTERN.findall(source.text)) > _MAX_SYNTAX_CHARACTERS:
        html = render_highlights(segments)
        return render_fragment("partials/highlighted_text.html#paragraph", html=html)
    return SafeString(_parser.render(source.text, {"source": source}))


class _Source:
    """Maps text tokens back to segments.

    markdown-it records no inline offsets, so each token is searched for after the previous one.
    """

    def __init__(self, segments: Sequence[TextSegment]) -> None:
        self.text = "".join(segment.text for segment in segments)
        self.has_plus_bullets = bool(_PLUS_BULLET_PATTERN.search(self.text))
        self._segments = segments
        self._segment_starts = [0, *accumulate(len(segment.text) for segment in segments)]
        self._offset = 0

    def consume(self, token_text: str) -> list[TextSegment]:
        """Advance past the next occurrence of `token_text`, and return its segments, clipped."""
        start = self.text.find(token_text, self._offset)
        if start < 0:
            return [TextSegment(token_text, "")]
        end = start + len(token_text)
        self._offset = end
        clipped_segments = []
        index = bisect_right(self._segment_starts, start) - 1
        while (segment_start := self._segment_starts[index]) < end:
            segment = self._segments[index]
            text = segment.text[max(start - segment_start, 0) : end - segment_start]
            clipped_segments.append(TextSegment(text, segment.label))
            index += 1
        return clipped_segments


def _render_text(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    return render_highlights(env["source"].consume(tokens[index].content))


def _render_special_text(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    """Render an entity or a backslash escape, whose content differs from its source text."""
    return escape(tokens[index].content)


def _render_link_open(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    """Drop any title, and mark the link as user-generated."""
    token = tokens[index]
    token.attrs = {"href": token.attrs["href"], "rel": "nofollow ugc noreferrer"}
    return renderer.renderToken(tokens, index, options, env)


def _parse_intraword_asterisks(state: StateInline, silent: bool) -> bool:
    """Treat asterisks inside a word, as in "f**k", as text rather than emphasis."""
    match = _INTRAWORD_ASTERISKS_PATTERN.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        state.append_pending(match[0])
    state.pos = match.end()
    return True


def _parse_literal_block(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    """Parse as a paragraph a line whose characters a list or block quote would lose.

    These are a separator such as `* * *`, the signs in a list of pros and cons, and text nested so
    deeply that the parser would drop it.
    """
    offset = state.bMarks[start_line] + state.tShift[start_line]
    is_literal = (
        (state.env["source"].has_plus_bullets and state.src.startswith(("+", "-"), offset))
        or _SEPARATOR_PATTERN.match(state.src, offset) is not None
        or state.level >= _MAX_NESTING_LEVEL
    )
    return is_literal and paragraph(state, start_line, end_line, silent)


class _ReviewParser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("zero", {"breaks": True})
        self.enable(["blockquote", "list", "newline", "escape", "entity", "emphasis"])
        self.enable(["strikethrough", "link", "autolink"])
        self.disable("text_join")  # so that each text token is a substring of the source
        self.block.ruler.before("blockquote", "literal_block", _parse_literal_block)
        self.inline.ruler.before("emphasis", "intraword_asterisks", _parse_intraword_asterisks)
        self.add_render_rule("text", _render_text)
        self.add_render_rule("text_special", _render_special_text)
        self.add_render_rule("link_open", _render_link_open)

    def validateLink(self, url: str) -> bool:  # noqa: N802 (overrides the library's method)
        return url.lower().startswith(("http://", "https://"))


_parser = _ReviewParser()
