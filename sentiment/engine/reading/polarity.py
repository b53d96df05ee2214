"""Contextual polarity: the dictionary word and prior of an opinion, given its neighbours.

The words built here, such as "too_long", "short_cost" and "unmeant_funny", are stored in analyses.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.feature_keys import stem_word
from sentiment.engine.reading.negation import has_emphatic_negation
from sentiment.engine.reading.polarity_lexicon import (
    LexiconEntry,
    load_opinion_lexicon,
    load_word_polarities,
)
from sentiment.engine.reading.resources import ContextList, load_context_list
from sentiment.engine.reading.tag_lexicon import get_base_adjective
from sentiment.engine.reading.tag_patterns import compile_backward, compile_forward
from sentiment.engine.reading.tokeniser import TokenSequence
from sentiment.engine.records import NEGATION_PREFIX

_MILD_POLARITY = 0.4  # the magnitude of a polarity that is inferred rather than listed
_EXCESS_POLARITY = -0.5  # "too long"
_EMPHATIC_NEGATION_FACTOR = 1.8  # "couldn't be better"
_INTENSIFIER_FACTOR = 1.25  # "very good"
_DOWNTONER_FACTOR = 0.7  # "fairly good"
_HEDGE_FACTOR = 0.3  # "good, I suppose"
_LITOTES_FACTOR = 0.5  # "not terrible"
_CONJUNCT_FACTOR = 0.5  # "light", in "light and delicious"

_HEDGES = frozenset(("i guess", "i suppose", "at best", "enough"))
_DOWNTONERS = frozenset(
    ("a bit", "a little", "a little bit", "a tad", "slightly", "somewhat", "fairly", "mildly")
)
_APPEARANCE_VERBS = frozenset(("look", "looks", "looked", "feel", "feels", "felt"))
_UNINTENDED_ADVERBS = frozenset(("unintentionally", "accidentally", "unwittingly", "inadvertently"))
_LOCATIVE_PREPOSITIONS = ("on", "in", "at", "into", "onto", "to")
_CONTEXT_DEPENDENT_TAGS = tagset.DESCRIPTIVE_ADJ + tagset.SIZE_ADJ + tagset.ADJECTIVE

_PREPOSITIONAL_PHRASE_START = compile_backward(
    "[PREPOSITION TO] DETERMINER [ADVERBIAL ADJECTIVAL]*"
)
_PREVIOUS_CONJUNCT = compile_backward("[EVALUATIVE_ADJ DESCRIPTIVE_ADJ] COMMA? AND ADVERBIAL*")
_NEXT_CONJUNCT = compile_forward(
    "COMMA? AND ADVERBIAL* [EVALUATIVE_ADJ DESCRIPTIVE_ADJ] (?! NOMINAL)"
)


class OpinionSense(NamedTuple):
    """The `word` and `prior` of an Opinion."""

    word: str
    prior: float


def resolve_sense(
    tokens: TokenSequence, index: int, noun: str, is_negated: bool
) -> OpinionSense | None:
    """Return the sense of the opinion word at `index`, or None if it only describes `noun`.

    `noun` is the head word of the target, or "" if the target is implicit.
    """
    tags = tokens.tags
    entry = _look_up_entry(tokens.words[index])
    is_praise = entry.tag == tagset.EVALUATIVE_ADJ and entry.polarity > 0  # "too good" is praise
    if tags[index - 1] == tagset.TOO and tags[index] in tagset.ADJECTIVAL and not is_praise:
        word = f"too_{entry.lemma}"
        prior = _EXCESS_POLARITY
    elif sense := _resolve_base_sense(tokens, index, entry, noun):
        word, prior = sense
    else:
        return None
    if is_negated and word in ("too_many", "too_much"):
        return None  # "not too much depth" only states a quantity
    if is_negated or tokens.words[index - 1] in ("less", "least"):
        # "Not great" and "not even OK" are complaints, but "not terrible" is only faint praise.
        is_complaint = prior > 0 or (not prior and entry.tag == tagset.EVALUATIVE_ADJ)
        negated_prior = -_MILD_POLARITY if is_complaint else abs(prior) * _LITOTES_FACTOR
        return OpinionSense(NEGATION_PREFIX + word, negated_prior)
    if prior >= 0 and is_unintended(tokens, index):
        return OpinionSense(f"unmeant_{word}", -_MILD_POLARITY)
    prior *= _get_intensity_factor(tokens, index, prior)
    return OpinionSense(word, max(-1.0, min(prior, 1.0)))


def is_unintended(tokens: TokenSequence, index: int) -> bool:
    """Return True for "funny" in "unintentionally funny"."""
    return tokens.words[index - 1] in _UNINTENDED_ADVERBS


def _get_intensity_factor(tokens: TokenSequence, index: int, prior: float) -> float:
    if has_emphatic_negation(tokens, index):
        return _EMPHATIC_NEGATION_FACTOR
    hedge_index = index + 2 if tokens.tags[index + 1] == tagset.COMMA else index + 1
    if prior > 0 and tokens.words[hedge_index] in _HEDGES:
        return _HEDGE_FACTOR
    if tokens.tags[index - 1] == tagset.DEGREE_ADV:
        return _DOWNTONER_FACTOR if tokens.words[index - 1] in _DOWNTONERS else _INTENSIFIER_FACTOR
    return 1.0


def _resolve_base_sense(
    tokens: TokenSequence, index: int, entry: LexiconEntry, noun: str
) -> OpinionSense | None:
    """Return the sense of `entry` as applied to `noun`, before negation and intensifiers."""
    if entry.lemma == "well" and tokens.tags[index + 1] == tagset.PARTICIPLE:
        return OpinionSense(f"well_{tokens.words[index + 1]}", entry.polarity)
    if tokens.tags[index] == tagset.NOT:  # "no queues", "no plot"
        essential_nouns = load_context_list(ContextList.ESSENTIAL_NOUN)
        desirability = _get_desirability(noun) or essential_nouns.get(noun)
        return _build_quantity_sense("no", -1.0, desirability) if desirability else None
    if entry.tag in _CONTEXT_DEPENDENT_TAGS:
        return _resolve_adjective_sense(tokens, index, entry, noun)
    return OpinionSense(entry.lemma, entry.polarity)


def _resolve_adjective_sense(
    tokens: TokenSequence, index: int, entry: LexiconEntry, noun: str
) -> OpinionSense | None:
    word, tag, prior = entry
    if word == "cheap" and not _APPEARANCE_VERBS.isdisjoint(
        tokens.words[max(index - 2, 0) : index]
    ):
        return OpinionSense("cheap_looking", -prior)
    is_attributive = tokens.tags[index + 1] in tagset.NOMINAL + tagset.ADJECTIVAL
    has_degree_adverb = tokens.tags[index - 1] == tagset.DEGREE_ADV
    if tag == tagset.SIZE_ADJ:
        if tokens.words[index + 1] == "enough":
            return None
        if desirability := _get_desirability(noun):
            if desirability > 0 and _is_in_locative_phrase(tokens, index):
                return None
            return _build_quantity_sense(word, prior, desirability)
        default_polarities = load_context_list(ContextList.DEFAULT_SIZE_POLARITY)
        prior = 0.0 if is_attributive else default_polarities.get(word, 0.0)
    elif _is_literal(word, noun) or (
        is_attributive
        and not has_degree_adverb
        and word in load_context_list(ContextList.PREDICATIVE_ONLY_ADJ)
    ):
        return None
    prior = prior or _infer_polarity_from_conjunct(tokens, index)
    is_gradable = tag == tagset.DESCRIPTIVE_ADJ or (tag == tagset.ADJECTIVE and has_degree_adverb)
    return OpinionSense(word, prior) if prior or (is_gradable and not is_attributive) else None


def _build_quantity_sense(word: str, direction: float, desirability: float) -> OpinionSense:
    """Return the sense of more (`direction` 1) or less (-1) of a benefit or a cost."""
    suffix = "benefit" if desirability > 0 else "cost"
    return OpinionSense(f"{word}_{suffix}", _MILD_POLARITY * direction * desirability)


def _get_desirability(noun: str) -> float | None:
    """Return 1 if more of `noun` is better, -1 if it is worse, or None if it is not listed."""
    return _load_desirability_by_stem().get(stem_word(noun))


@cache
def _load_desirability_by_stem() -> Mapping[str, float]:
    measured_nouns = load_context_list(ContextList.MEASURED_NOUN)
    return {stem_word(noun): desirability for noun, desirability in measured_nouns.items()}


def _is_in_locative_phrase(tokens: TokenSequence, index: int) -> bool:
    """Return True in "we sat at a big table", and False in "a room with a big table"."""
    start = tokens.skip_backward(_PREPOSITIONAL_PHRASE_START, index)
    return start < index and tokens.words[start] in _LOCATIVE_PREPOSITIONS


def _is_literal(adjective: str, noun: str) -> bool:
    """Return True for "wooden church", and False for "wooden acting"."""
    return (
        adjective in load_context_list(ContextList.FIGURATIVE_ADJ)
        and noun[:1].isalpha()
        and noun not in load_context_list(ContextList.CRAFT_NOUN)
    )


@lru_cache(maxsize=10_000)
def _look_up_entry(word: str) -> LexiconEntry:
    """Return the entry of `word`, deriving one from its morphology or VADER if it is not listed."""
    lexicon = load_opinion_lexicon()
    if entry := lexicon.get(word) or lexicon.get(get_base_adjective(word)):
        return entry
    prefix, _, remainder = word.partition("-")
    if remainder and (entry := lexicon.get(prefix)) and entry.tag == tagset.EVALUATIVE_ADV:
        # "well-made"
        return LexiconEntry(word.replace("-", "_"), tagset.EVALUATIVE_ADJ, entry.polarity)
    if word.startswith("un") and (entry := lexicon.get(word[2:])) and entry.polarity > 0:
        return LexiconEntry(word, tagset.DESCRIPTIVE_ADJ, -_MILD_POLARITY)
    return LexiconEntry(word, tagset.ADJECTIVE, load_word_polarities().get(word, 0.0))


def _infer_polarity_from_conjunct(tokens: TokenSequence, index: int) -> float:
    """Return a fraction of the polarity of an adjective joined to this one by "and", or 0."""
    conjunct_index = tokens.skip_backward(_PREVIOUS_CONJUNCT, index)
    if conjunct_index == index:
        if not (match := tokens.match_forward(_NEXT_CONJUNCT, index + 1)):
            return 0.0
        conjunct_index = match.end() - 1
    return _look_up_entry(tokens.words[conjunct_index]).polarity * _CONJUNCT_FACTOR
