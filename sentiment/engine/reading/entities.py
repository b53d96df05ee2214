"""Feature generalisation (5.3.2), by matching the aliases of the item and its attribute values.

A mention of the item becomes "_ITEM", and a mention of a value becomes its type, as "_DIRECTOR".
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.phrase_matcher import PhraseMatcher
from sentiment.engine.reading.resources import ContextList, load_context_list
from sentiment.engine.reading.tag_lexicon import load_common_proper_nouns, load_tag_lexicon
from sentiment.engine.reading.tokeniser import TokenMerge, TokenSequence, tokenise_text
from sentiment.engine.records import ITEM_FEATURE, Subject

_TITLE_ANNOTATION = re.compile(r"\([^()]*\)|, (?:The|An?)\b")  # "Great Escape, The (1963)"
_SUBTITLE_SEPARATOR = re.compile(r":| [-–—] ")
_PARENTHESISED = re.compile(r"\(([^()]*)\)")
_OPENING_QUOTES = ("“", '"')
_UNDECOMPOSABLE_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "đ": "d", "ß": "ss"})

_CONTENT_TAGS = (
    tagset.NOMINAL + tagset.ADJECTIVAL + tagset.EVALUATIVE_NOUN + tagset.GERUND + tagset.PARTICIPLE
)
_OUT_OF_VOCABULARY_TAGS = tagset.PROPER_NOUN + tagset.UNKNOWN + tagset.FOREIGN
_CASELESS_TAGS = tagset.BOUNDARY + tagset.COMMA + tagset.NUMBER + tagset.APOSTROPHE_S
# After these, a lone capitalised word is emphasis: "it was Great".
_PRE_EMPHASIS_TAGS = tagset.BE + tagset.ADVERBIAL + tagset.NOT + tagset.AND + tagset.FIRST_PERSON

_TITLE_CASE_WINDOW_TOKENS = 4
_MAX_TITLE_CASE_LOWER_WORD_LENGTH = 4  # Title Case leaves only short words in lower case
_MIN_UNAMBIGUOUS_TITLE_WORDS = 3
_MAX_PERSON_NAME_WORDS = 4
_MIN_DISTINCTIVE_WORD_LENGTH = 4


class _Entity(NamedTuple):
    """What an alias refers to, and the conditions under which it does."""

    feature_key: str | None
    """None for the plural of the catalogue's noun, which refers to other items."""
    requires_capital: bool = False
    """Set if the alias is also ordinary English, like the film "Brave"."""
    allowed_modifiers: frozenset[str] | None = None
    """For a place noun such as "museum": the title's words, which alone may modify it."""


type _Alias = tuple[list[str], _Entity]


def generalise_entities(tokens: TokenSequence, subject: Subject) -> None:
    """Merge each mention of the item, or of one of its attribute values, into one token."""
    words = tokens.words if tokens.text.isascii() else _fold_accents(tokens.words)
    merges = []
    for start, end, entity in _build_alias_matcher(subject).find_matches(words):
        if entity.requires_capital and not _is_capitalised(tokens, start, end):
            continue
        if (
            entity.allowed_modifiers
            and words[start - 1] not in entity.allowed_modifiers
            and _has_restrictive_modifier(tokens, start)
        ):
            continue
        if entity.feature_key is None:
            word = " ".join(tokens.words[start:end])
            merges.append(TokenMerge(start, end, word, tagset.ITEM_PLURAL))
        else:
            is_item = entity.feature_key == ITEM_FEATURE
            tag = tagset.ITEM_MENTION if is_item else tagset.ATTRIBUTE_MENTION
            merges.append(TokenMerge(start, end, entity.feature_key, tag))
    tokens.merge(merges)


def is_in_proper_name(tokens: TokenSequence, index: int) -> bool:
    """Return whether token `index` is part of another entity's name, as in "the Great Wall"."""
    surface_forms = tokens.surface_forms
    if not surface_forms[index].istitle():
        return False
    if tokens.text.endswith(_OPENING_QUOTES, 0, tokens.get_start_offset(index)):
        return True
    tags = tokens.tags
    next_tag = tags[index + 1]
    is_next_capitalised = surface_forms[index + 1].istitle() and next_tag != tagset.FIRST_PERSON
    if tags[index - 1] in tagset.BOUNDARY + tagset.COMMA:
        # "Good Will Hunting is", but not "Good Thai food"
        return (
            is_next_capitalised
            and next_tag != tagset.NOUN
            and tags[index + 2] == tagset.PROPER_NOUN
        )
    if not is_next_capitalised and (
        next_tag in tagset.NOMINAL or tags[index - 1] in _PRE_EMPHASIS_TAGS
    ):
        return False
    # A capital is no evidence if the surrounding text is all in Title Case.
    window_start = max(index - _TITLE_CASE_WINDOW_TOKENS, 0)
    return any(
        surface_form.islower() and len(surface_form) > _MAX_TITLE_CASE_LOWER_WORD_LENGTH
        for surface_form in surface_forms[window_start : index + _TITLE_CASE_WINDOW_TOKENS + 1]
    )


def _is_capitalised(tokens: TokenSequence, start: int, end: int) -> bool:
    """Return whether the tokens have a capital that sentence-initial position does not explain."""
    if not tokens.surface_forms[end - 1][0].isupper():
        return tokens.tags[end - 1] in _CASELESS_TAGS
    if end - start > 1 or tokens.tags[start - 1] != tagset.SENTENCE_END:
        return True
    tag = tokens.tags[start]
    return tag in tagset.NOMINAL or (
        tag in _CONTENT_TAGS and tokens.tags[end] not in tagset.NOMINAL
    )


def _has_restrictive_modifier(tokens: TokenSequence, index: int) -> bool:
    """Return True for "the toy museum" and "another museum", and False for "the museum"."""
    return (
        tokens.tags[index - 1] in tagset.NOMINAL
        or tokens.words[index - 1] in ("other", "another", "nearby")
        or (
            tokens.surface_forms[index - 1].istitle()
            and tokens.tags[index - 2] != tagset.SENTENCE_END
        )
    )


@lru_cache(maxsize=2048)
def _build_alias_matcher(subject: Subject) -> PhraseMatcher[_Entity]:
    """Index the aliases of `subject` in order of precedence: of two equal ones, the first wins."""
    item_nouns = [words for noun in subject.item_nouns if (words := _split_words(noun))]
    aliases = [(words, _Entity(ITEM_FEATURE)) for words in item_nouns]
    aliases += [([*words[:-1], _pluralise_noun(words[-1])], _Entity(None)) for words in item_nouns]
    aliases += _generate_title_aliases(subject.title)
    for value, attribute_type in subject.named_attributes:
        feature_key = "_" + re.sub(r"[^A-Z0-9]+", "_", attribute_type.upper())
        aliases += _generate_attribute_aliases(value, feature_key)
    aliases += _generate_short_title_aliases(subject.title)
    return PhraseMatcher(aliases)


def _generate_title_aliases(title: str) -> Iterator[_Alias]:
    """Yield `title` in full, without its article or subtitle, and as its first two words."""
    bare_title = _TITLE_ANNOTATION.sub("", title)
    variants = (
        title,
        bare_title,
        _SUBTITLE_SEPARATOR.sub(" ", bare_title),
        *_SUBTITLE_SEPARATOR.split(bare_title),
    )
    for variant in dict.fromkeys(variants):
        words, tags = _tokenise_name(variant)
        is_ambiguous = (
            len(words) < _MIN_UNAMBIGUOUS_TITLE_WORDS
            and sum(tag in _CONTENT_TAGS for tag in tags) < 2
            and not any(tag in _OUT_OF_VOCABULARY_TAGS for tag in tags)
        )
        if words:
            yield words, _Entity(ITEM_FEATURE, requires_capital=is_ambiguous)
        if len(words) > 1 and words[0] in ("the", "a", "an"):
            words = words[1:]
            tags = tags[1:]
            is_short = len(words) < _MIN_UNAMBIGUOUS_TITLE_WORDS
            yield words, _Entity(ITEM_FEATURE, requires_capital=is_short)
        if len(words) > 2 and tags[0] in _CONTENT_TAGS and tags[1] in _CONTENT_TAGS:
            yield words[:2], _Entity(ITEM_FEATURE, requires_capital=True)


def _generate_short_title_aliases(title: str) -> Iterator[_Alias]:
    """Yield the one-word aliases of `title`: a distinctive first word, a place noun, an acronym."""
    main_title = _SUBTITLE_SEPARATOR.split(_TITLE_ANNOTATION.sub("", title))[0]
    words, tags = _tokenise_name(main_title)
    place_nouns = load_context_list(ContextList.PLACE_NOUN)
    for name in (main_title, *_PARENTHESISED.findall(title)):
        name_words = (
            word for word in _split_words(name) if word not in place_nouns and word != "the"
        )
        if _is_distinctive(first_word := next(name_words, "")):
            yield [first_word], _Entity(ITEM_FEATURE)
    if place_noun := next((word for word in reversed(words) if word in place_nouns), None):
        yield [place_noun], _Entity(ITEM_FEATURE, allowed_modifiers=frozenset(words))
    if tags[1:2] == tagset.OF and words[0].endswith("s"):  # "Raiders" of the Lost Ark
        yield words[:1], _Entity(ITEM_FEATURE, requires_capital=True)
    for acronym_words in (words, words[1:] if tags[:1] == tagset.DETERMINER else []):
        if _is_distinctive(acronym := "".join(word[:1] for word in acronym_words)):
            yield [acronym], _Entity(ITEM_FEATURE)


def _generate_attribute_aliases(value: str, feature_key: str) -> Iterator[_Alias]:
    """Yield `value` in full and, if it has the form of a person's name, the surname."""
    words, tags = _tokenise_name(value)
    if len(words) > 1 or (words and tags in tagset.NOMINAL):
        is_ambiguous = len(words) == 1 and value.istitle() and tags not in _OUT_OF_VOCABULARY_TAGS
        yield words, _Entity(feature_key, requires_capital=is_ambiguous)
    if (
        1 < len(words) <= _MAX_PERSON_NAME_WORDS
        and value[0].isupper()
        and tags[-1] in _CONTENT_TAGS
    ):
        yield words[-1:], _Entity(feature_key, requires_capital=True)


def _is_distinctive(word: str) -> bool:
    """Return True for "bryggen", and False for dictionary words, "london" and "harry"."""
    lexicon = load_tag_lexicon()
    return (
        len(word) >= _MIN_DISTINCTIVE_WORD_LENGTH
        and word.isalpha()
        and word not in lexicon
        and word.removesuffix("s") not in lexicon
        and word not in load_common_proper_nouns()
    )


def _pluralise_noun(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _fold_accents(words: list[str]) -> list[str]:
    """Return `words` without diacritics, so that "Fløyen" matches "Floyen"."""
    if "".join(words).isascii():
        return words
    return [word if word.isascii() else _strip_diacritics(word) for word in words]


def _strip_diacritics(word: str) -> str:
    characters = unicodedata.normalize("NFD", word.translate(_UNDECOMPOSABLE_LETTERS))
    letters = (character for character in characters if not unicodedata.combining(character))
    return "".join(letters) or word


def _split_words(name: str) -> list[str]:
    words, _ = _tokenise_name(name)
    return words


def _tokenise_name(name: str) -> tuple[list[str], str]:
    """Return the accent-folded words of `name` and their tags, without the sentinels."""
    tokens = tokenise_text(name.strip(" .!?"))
    end = tokens.words.index("", 1)  # a trailing quote or delimiter yields two end sentinels
    return _fold_accents(tokens.words[1:end]), tokens.tags[1:end]
