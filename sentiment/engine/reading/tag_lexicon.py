"""Unigram tagging: a word's most likely tag, without context.

The lists in `words/` take precedence over the lexicon of Brill's tagger (5.2.2). A word in neither
is tagged by its spelling.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from sentiment.engine.reading import tagset
from sentiment.engine.reading.polarity_lexicon import load_opinion_lexicon
from sentiment.engine.reading.resources import load_tagged_words, read_package_file

_TAG_BY_PENN_TAG = {
    **dict.fromkeys(("NN", "NNS"), tagset.NOUN),
    **dict.fromkeys(("JJ", "JJR", "JJS"), tagset.ADJECTIVE),
    **dict.fromkeys(("RB", "RBR", "RBS", "UH"), tagset.ADVERB),
    **dict.fromkeys(("VB", "VBP", "VBZ"), tagset.VERB),
    **dict.fromkeys(("VBD", "VBN"), tagset.PARTICIPLE),
    **dict.fromkeys(("IN", "RP"), tagset.PREPOSITION),
    "VBG": tagset.GERUND,
    "CD": tagset.NUMBER,
    "DT": tagset.DETERMINER,
    "MD": tagset.MODAL,
    "PRP": tagset.ADVERB,  # grammar.txt overrides all but the reflexives: "myself"
}
_TAG_BY_SUFFIX = {"ly": tagset.ADVERB, "ing": tagset.GERUND, "ed": tagset.PARTICIPLE}
_ADJECTIVE_SUFFIX = re.compile(r"...(?:ous|ful|less|[ai]ble|ish|ive|esque|ical|istic)$")
_COMPARATIVE_OR_SUPERLATIVE = re.compile(r"(.{3,})(?:er|est)")
_NAME_PARTICLES = frozenset(
    ("De", "Del", "Di", "Du", "El", "La", "Las", "Le", "Les", "Los", "Dan", "Y")
)
_LAST_LATIN_LETTER = "ỿ"
# The non-Latin scripts that precede _LAST_LATIN_LETTER in Unicode, from Greek on.
_NON_LATIN_RANGE_START = "\u0370"
_NON_LATIN_RANGE_END = "\u1dff"

_ELONGATION = re.compile(r"([a-z])\1\1+")
_REPEATED_CHARACTER = re.compile(r"(.)\1+")
_VOWELS_TO_WILDCARD = str.maketrans("aeiou", "_____")
_CORRECTABLE_TAGS = tagset.EVALUATIVE_ADJ + tagset.DESCRIPTIVE_ADJ + tagset.EMOTION_ADJ
_MIN_CORRECTION_LENGTH = 7
_MIN_MISSPELLING_LENGTH = 6
_MIN_CAPITALISED_MISSPELLING_LENGTH = 8  # stricter, because the token may be a name


def look_up_word(surface_form: str) -> tuple[str, str]:
    """Return (word, tag) for a token, where `word` is in lower case with its spelling corrected."""
    word = surface_form.lower()
    if not word.isalpha():
        word = word.replace("’", "'").replace("&#39;", "'")
    lexicon = load_tag_lexicon()
    if tag := lexicon.get(word):
        is_name_particle = tag == tagset.FOREIGN and surface_form in _NAME_PARTICLES
        return word, tagset.PROPER_NOUN if is_name_particle else tag
    if _ELONGATION.search(word):  # "sooo goooood"
        for spelling in (_ELONGATION.sub(r"\1\1", word), _ELONGATION.sub(r"\1", word)):
            if spelling in lexicon:
                return spelling, lexicon[spelling]
    if word.endswith(("est", "ier")) and (base_form := get_base_adjective(word)) != word:
        return word, lexicon[base_form]
    tag = _guess_tag(surface_form, word)
    is_name = tag == tagset.PROPER_NOUN
    min_length = _MIN_CAPITALISED_MISSPELLING_LENGTH if is_name else _MIN_MISSPELLING_LENGTH
    if len(word) >= min_length and (
        correction := _build_spelling_index().get(_make_spelling_key(word))
    ):
        return correction, lexicon[correction]
    return word, tag


@cache
def load_tag_lexicon() -> Mapping[str, str]:
    """Return the tag of every listed word and phrase."""
    lexicon = dict(_parse_brill_lexicon())
    for form, entry in load_opinion_lexicon().items():
        is_derived_adverb = entry.tag == tagset.EVALUATIVE_ADV and entry.lemma != form
        if not is_derived_adverb or form in lexicon:  # Brill's lexicon attests that it is a word
            lexicon[form] = entry.tag
    return lexicon | {entry.word: entry.tag for entry in load_tagged_words("grammar.txt")}


@cache
def load_common_proper_nouns() -> frozenset[str]:
    """Return the proper nouns of Brill's lexicon, in lower case: "london", "harry"."""
    return frozenset(map(str.lower, re.findall(r"\n([A-Z]\w+) NNP", _read_brill_lexicon())))


@lru_cache(maxsize=10_000)
def can_be_verb(noun: str) -> bool:
    """Return whether the lexicon has a regular past tense of `noun`, as of "feature" or "works"."""
    stem = noun.removesuffix("s").removesuffix("e")
    lexicon = load_tag_lexicon()
    return tagset.PARTICIPLE in (lexicon.get(stem + "ed"), lexicon.get(stem + stem[-1:] + "ed"))


def get_base_adjective(word: str) -> str:
    """Return "nice" for "nicer" or "nicest". Any word that is not such a form is returned as is."""
    if match := _COMPARATIVE_OR_SUPERLATIVE.fullmatch(word):
        stem = match[1]
        for base_form in (stem, stem + "e", stem[:-1], stem[:-1] + "y"):
            if (entry := load_opinion_lexicon().get(base_form)) and entry.tag in tagset.ADJECTIVAL:
                return base_form
    return word


@cache
def _build_spelling_index() -> Mapping[str, str]:
    """Map spelling keys to the longer opinion adjectives, also as in "exellent" and "amazin"."""
    return {
        _make_spelling_key(spelling): word
        for word, entry in load_opinion_lexicon().items()
        if entry.tag in _CORRECTABLE_TAGS and word.isalpha() and len(word) >= _MIN_CORRECTION_LENGTH
        for spelling in (word, word.replace("xc", "x"), word.removesuffix("g"))
    }


def _make_spelling_key(word: str) -> str:
    """Return "m_gn_f_c_nt" for "magnificent": most misspellings are in vowels or double letters."""
    return _REPEATED_CHARACTER.sub(r"\1", word[0] + word[1:].translate(_VOWELS_TO_WILDCARD))


def _read_brill_lexicon() -> str:
    return read_package_file("textblob", "en/en-lexicon.txt")


def _parse_brill_lexicon() -> Iterator[tuple[str, str]]:
    """Yield (word, tag). A comparative or superlative takes the tag of its listed base form."""
    for word, penn_tag in re.findall(r"\n([a-z]\S*) ([A-Z]+)", _read_brill_lexicon()):
        if penn_tag in ("JJR", "JJS") and (
            entry := load_opinion_lexicon().get(get_base_adjective(word))
        ):
            yield word, entry.tag
        elif penn_tag in _TAG_BY_PENN_TAG:
            yield word, _TAG_BY_PENN_TAG[penn_tag]


def _guess_tag(surface_form: str, word: str) -> str:
    """Tag an out-of-vocabulary word by its script, capitalisation and suffix."""
    initial = word[0]
    if initial.isdigit():
        return tagset.NUMBER
    if not initial.isalpha():
        return _guess_symbol_tag(word)
    if initial > _LAST_LATIN_LETTER or _NON_LATIN_RANGE_START <= initial <= _NON_LATIN_RANGE_END:
        return tagset.FOREIGN
    if "/" in word or "." in word:  # a URL
        return tagset.SYMBOL
    if surface_form.istitle():
        return tagset.PROPER_NOUN
    if "-" in word:
        head_tag = load_tag_lexicon().get(word.rpartition("-")[2], tagset.UNKNOWN)
        return tagset.NOUN if head_tag in tagset.NOMINAL else tagset.ADJECTIVE
    if _ADJECTIVE_SUFFIX.search(word):
        return tagset.ADJECTIVE
    if word[-1] == "s" and load_tag_lexicon().get(word[:-1]) == tagset.NOUN:
        return tagset.NOUN
    suffix_tags = (tag for suffix, tag in _TAG_BY_SUFFIX.items() if word.endswith(suffix))
    return next(suffix_tags, tagset.UNKNOWN)


def _guess_symbol_tag(symbol: str) -> str:
    is_block_html_tag = symbol[0] == "<" and len(symbol) > 2
    if symbol[0] in ".!?…\n" or is_block_html_tag:
        return tagset.SENTENCE_END
    return tagset.SEPARATOR if symbol[0] == "-" else tagset.SYMBOL
