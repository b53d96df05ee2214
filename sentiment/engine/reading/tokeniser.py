"""Tokenisation that keeps each token's character offsets in the original text (5.3.1)."""

import re
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import iadd
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.markdown import MASK, mask_markdown
from sentiment.engine.reading.tag_lexicon import look_up_word
from sentiment.engine.reading.tag_patterns import MAX_WINDOW_TOKENS

MAX_WORD_LENGTH = 40
"""Longer words are truncated in lexicon look-ups and feature keys."""

_BLOCK_ELEMENT = r"(?i:br|p|div|li|[uo]l|h\d|tr|blockquote)\b"
_BARE_CLITIC = re.compile(r"(?:['’]|&\#39;)(?i:s|t|re|ve|ll|d|m)\b")
_CLITIC = rf"(?<=[\w{MASK}]){_BARE_CLITIC.pattern}"
# By line: whitespace, and a line break within a sentence; quotes and invisible characters;
# apostrophes and HTML entities; inline HTML tags.
_IGNORED = rf"""
    [^\S\n] | \n(?={MASK}*+[a-z])
    | ["“”‘«»`_\u200b-\u200d\ufe0f\U0001f3fb-\U0001f3ff]
    | (?!{_CLITIC}) (?: ['’] | &(?!amp;)\#?\w{{2,6}}; )
    | </?(?!{_BLOCK_ELEMENT})[a-zA-Z][^<>]{{0,200}}>
"""
# By line: URLs; words; numbers, clitics and sentence ends; emoticons and any other character.
_TOKEN = rf"""
    (?:https?://|www\.)[^\s<>{MASK}]+
    | (?:[A-Z]{{2,}}\b | [^\W\d_]{{1,3}}[^\W_A-Z]*)(?:-[^\W_]+)*
    | \d+(?:[.,:]\d+)*\w* | {_CLITIC} | [.!?…]+ | \n\s* | </?{_BLOCK_ELEMENT}[^<>]{{0,200}}>
    | [:;]-?[()](?!\w) | :D\b | <3\b | --+ | &amp; | .
"""
# A chunk is a token with the ignored text before it, so cumulative chunk lengths are offsets.
# The first line is a fast path for the most frequent chunks.
_CHUNK = re.compile(
    rf"""[ ][A-Za-z][a-z]*+(?=[ ,'!)]|\.\s) | , | \.(?=\s)
    | (?:{_IGNORED})*+(?:{_TOKEN}|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_IGNORED_PREFIX = re.compile(rf"(?:{_IGNORED})*+", re.VERBOSE)
_TOKEN_CACHE_SIZE = 100_000


class Span(NamedTuple):
    """The token indices from `start` up to, but excluding, `end`."""

    start: int
    end: int

    @property
    def last(self) -> int:
        """The index of the last token, which in a noun phrase is the head."""
        return self.end - 1


class TokenMerge(NamedTuple):
    """An instruction to replace the tokens from `start` up to `end` with one token."""

    start: int
    end: int
    word: str
    tag: str


@dataclass(slots=True)
class TokenSequence:
    """A tokenised title or text, as parallel sequences with one element per token.

    The first and last tokens are empty SENTENCE_END sentinels, so every real token has a neighbour
    on each side.
    """

    text: str
    """The original text, with Markdown syntax masked."""
    surface_forms: list[str]
    words: list[str]
    """Normalised, in lower case. A generalised mention has its feature key, such as "_ITEM"."""
    end_offsets: list[int]
    tags: str
    reversed_tags: str = ""
    """Maintained by `set_tags`, for matching backwards."""

    def get_start_offset(self, index: int) -> int:
        return self.end_offsets[index] - len(self.surface_forms[index])

    def match_forward(self, pattern: re.Pattern[str], start: int) -> re.Match[str] | None:
        """Match a `compile_forward` pattern that begins at token `start`."""
        return pattern.match(self.tags, start, start + MAX_WINDOW_TOKENS)

    def match_backward(self, pattern: re.Pattern[str], end: int) -> re.Match[str] | None:
        """Match a `compile_backward` pattern that ends just before token `end`."""
        position = len(self.reversed_tags) - end
        return pattern.match(self.reversed_tags, position, position + MAX_WINDOW_TOKENS)

    def skip_backward(self, pattern: re.Pattern[str], end: int) -> int:
        """Return the first token that `match_backward` matches, or `end` if there is no match."""
        token_count = len(self.reversed_tags)
        position = token_count - end
        match = pattern.match(self.reversed_tags, position, position + MAX_WINDOW_TOKENS)
        return token_count - match.end() if match else end

    def set_tags(self, tags: str) -> None:
        self.tags = tags
        self.reversed_tags = tags[::-1]

    def merge(self, merges: list[TokenMerge]) -> None:
        """Apply `merges`, which are sorted and disjoint, in place."""
        tag_segments = []
        unmerged_end = len(self.tags)
        for start, end, word, tag in reversed(merges):
            if end - start > 1:
                surface_form = self.text[self.get_start_offset(start) : self.end_offsets[end - 1]]
                self.surface_forms[end - 1] = surface_form
                removed = slice(start, end - 1)
                del self.surface_forms[removed], self.words[removed], self.end_offsets[removed]
            self.words[start] = word
            tag_segments.append(tag + self.tags[end:unmerged_end])
            unmerged_end = start
        self.set_tags(self.tags[:unmerged_end] + "".join(reversed(tag_segments)))


def tokenise_text(text: str) -> TokenSequence:
    """Split `text` into tokens with their unigram tags, ignoring markup and quotation marks."""
    text = mask_markdown(text)
    chunks = ["", *_CHUNK.findall(text)]
    # Flattening the triples and slicing is the fastest way to transpose them.
    triples: list[str] = reduce(iadd, map(_token_cache.__getitem__, chunks), [])
    return TokenSequence(
        text=text,
        surface_forms=triples[0::3],
        words=triples[1::3],
        end_offsets=list(accumulate(map(len, chunks))),
        tags="".join(triples[2::3]),
    )


class _TokenCache(dict[str, tuple[str, str, str]]):
    """Maps a chunk to (surface form, word, tag). A hit is faster than with `lru_cache`."""

    def __missing__(self, chunk: str) -> tuple[str, str, str]:
        surface_form = chunk.lstrip(" ")
        if not surface_form[:1].isalnum() and not _BARE_CLITIC.fullmatch(chunk):
            surface_form = _IGNORED_PREFIX.sub("", chunk, count=1)
        if surface_form:
            word, tag = look_up_word(surface_form[:MAX_WORD_LENGTH])
        else:
            word, tag = "", tagset.SENTENCE_END
        # Sharing one string object is faster than holding two equal ones.
        token = (word if word == surface_form else surface_form, word, tag)
        if len(self) >= _TOKEN_CACHE_SIZE:
            self.clear()
        if len(chunk) <= MAX_WORD_LENGTH:
            self[chunk] = token
        return token


_token_cache = _TokenCache()
