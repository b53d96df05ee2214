"""Prior polarities: what opinion words mean before a catalogue has learned their orientations."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.resources import load_tagged_words, read_package_file

_INFLECTED_VERB_TAGS = tagset.EMOTION_VERB + tagset.EVALUATIVE_VERB + tagset.LACK_VERB
_CONTEXT_DEPENDENT_TAGS = tagset.SIZE_ADJ + tagset.ADVICE_VERB + tagset.ACTION_VERB
_ADVERB_SUFFIXES = {"ic": "ically", "ble": "bly", "y": "ily", "ll": "lly"}
_MAX_VADER_VALENCE = 4


class LexiconEntry(NamedTuple):
    """One form of an opinion word or phrase."""

    lemma: str
    tag: str
    polarity: float
    """From -1 to 1. For a SIZE_ADJ it is the direction: 1 for "large", -1 for "small"."""


@cache
def load_opinion_lexicon() -> Mapping[str, LexiconEntry]:
    """Return an entry for each listed opinion word or phrase, and for its regular inflections."""
    listed_entries = {
        word: LexiconEntry(word.replace(" '", "").replace(" ", "_"), tag, polarity)
        for file_name in ("adjectives.txt", "predicates.txt")
        for word, tag, polarity in load_tagged_words(file_name)
    }
    # Only "liked" is listed, so that "likes" and "liking" are not derived as opinion words.
    like_entry = listed_entries["liked"]._replace(lemma="like")
    listed_entries["like"] = listed_entries["liked"] = like_entry
    derived_entries = {
        form: derived_entry
        for word, entry in listed_entries.items()
        for form, derived_entry in _derive_forms(word, entry)
    }
    return derived_entries | listed_entries


@cache
def load_word_polarities() -> Mapping[str, float]:
    """Return the polarity, from -1 to 1, of lower-case word forms and emoji.

    VADER (Hutto and Gilbert, 2014) provides coverage, and the lists in `words/` override it.
    """
    lines = read_package_file("vaderSentiment", "vader_lexicon.txt").splitlines()
    rows = (line.split("\t", 2) for line in lines)
    vader_polarities = {
        word.lower(): float(valence) / _MAX_VADER_VALENCE for word, valence, _ in rows
    }
    return vader_polarities | {
        form: entry.polarity
        for form, entry in load_opinion_lexicon().items()
        if entry.polarity and " " not in form and entry.tag not in _CONTEXT_DEPENDENT_TAGS
    }


def _derive_forms(phrase: str, entry: LexiconEntry) -> Iterator[tuple[str, LexiconEntry]]:
    """Yield the regular forms of `phrase`. It overgenerates: a non-word simply never matches."""
    first_word, space, remainder = phrase.partition(" ")
    if space:
        yield phrase.replace(" ", "-"), entry
    if entry.tag in _INFLECTED_VERB_TAGS:
        stem = first_word.removesuffix("e")
        inflections = (
            first_word + "s",
            first_word + "es",
            stem + "ed",
            stem + "ing",
            first_word + first_word[-1] + "ed",
        )
        yield from ((inflection + space + remainder, entry) for inflection in inflections)
    elif entry.tag == tagset.EVALUATIVE_NOUN:
        yield phrase + "s", entry
    elif entry.tag == tagset.EVALUATIVE_ADJ and entry.polarity and not space:
        yield _derive_adverb(phrase), entry._replace(tag=tagset.EVALUATIVE_ADV)


def _derive_adverb(adjective: str) -> str:
    for suffix, replacement in _ADVERB_SUFFIXES.items():
        if adjective.endswith(suffix):
            return adjective.removesuffix(suffix) + replacement
    return adjective + "ly"
