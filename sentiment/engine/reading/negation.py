"""Negation scope: whether an opinion word is negated, and at which token the negation starts."""

from sentiment.engine.reading import tagset
from sentiment.engine.reading.tag_patterns import compile_backward, compile_forward
from sentiment.engine.reading.tokeniser import TokenSequence

COMPARISON_WORDS = frozenset(("better", "worse", "more", "so", "such", "happier"))
"""The words that make a negation emphatic: "couldn't be better", "never been so bored"."""
DEFINITE_DETERMINERS = frozenset(("the", "their", "its", "these", "those"))
COUNTERFACTUAL_CLAUSE = compile_forward(
    "[ADVERB ANY_DETERMINER NOMINAL PRONOUN]{1,6} MODAL ADVERB? (?: HAVE BE | BE )"
)
"""Matches "it could have been" after "how much better"."""

# Each example shows the matched tokens in brackets.

# "[not very] good", "[not a single] good", "[not good or] bad", "do[n't think it was] good",
# "[neither the plot nor the acting was] good"
_NEGATION = compile_backward(
    """NOT [ADVERBIAL DETERMINER BE HAVE COGNITION_VERB TO THAT SUBORDINATOR CLASSIFYING_ADJ]{0,4}
    | NOT DETERMINER+ ADJECTIVE
    | NOT [ADVERBIAL DETERMINER]* ADJECTIVAL OR [ADVERBIAL DETERMINER]*
    | NOT ADVERB? COGNITION_VERB THAT? [ANY_DETERMINER NOMINAL PRONOUN]+ [BE ANY_AUXILIARY]*
        [ADVERBIAL DETERMINER]*
    | (?= CLAUSE_BOUNDARY) NOT [ANY_DETERMINER NOMINAL]+ (?: NOT [ANY_DETERMINER NOMINAL]+ )?
        BE ADVERBIAL*"""
)
# "does [not make it a] good film"
_NEGATED_VERB = compile_backward(
    """NOT ADVERBIAL? [VERB PARTICIPLE GERUND AUXILIARY] (?: PRONOUN PREPOSITION? )?
    [ADVERBIAL DETERMINER]{0,3}"""
)
# "[could have been a lot] better"
_MODAL_VERB_GROUP = compile_backward(
    """MODAL ADVERB? (?: HAVE [BE PARTICIPLE]{1,2} | BE | VERB )
    (?: ADVERBIAL | DETERMINER GENERIC_NOUN )*"""
)

_EMPHATIC_NEGATION_CUES = frozenset(
    ("never", "cannot", "cant", "couldnt", "couldn", "could", "can", "haven")
)
_EMPHASIS_WINDOW_TOKENS = 6


def find_negation_start(tokens: TokenSequence, index: int) -> int | None:
    """Return the first token of the negation of the opinion word at `index`, or None."""
    words = tokens.words
    start = tokens.skip_backward(_NEGATION, index)
    if start == index:
        start = tokens.skip_backward(_NEGATED_VERB, index)
        if start == index or not DEFINITE_DETERMINERS.isdisjoint(words[start:index]):
            return None  # "we never saw the lovely view" presupposes that it is lovely
    if words[start + 1] in ("only", "just") or _is_emphatic(words, start, index):
        return None
    is_contraction = words[start] == "'t" and tokens.tags[start - 1] != tagset.SENTENCE_END
    return start - 1 if is_contraction else start


def find_implicit_negation_start(tokens: TokenSequence, index: int) -> int | None:
    """Return the first token of a complaint such as "could have been better", or None."""
    words = tokens.words
    if words[index] != "better" and words[index - 1] != "more":
        return None
    if "how" in words[max(index - 3, 0) : index] and tokens.match_forward(
        COUNTERFACTUAL_CLAUSE, index + 1
    ):
        return index  # "how much better it could have been"
    start = tokens.skip_backward(_MODAL_VERB_GROUP, index)
    return start if start < index and words[start] in ("could", "should") else None


def has_emphatic_negation(tokens: TokenSequence, index: int) -> bool:
    """Return whether a negator intensifies the opinion word at `index` instead of reversing it.

    Examples: "couldn't be better", "never been so bored", "can't recommend it enough".
    """
    negator_index = tokens.tags.rfind(tagset.NOT, max(index - _EMPHASIS_WINDOW_TOKENS, 0), index)
    return negator_index >= 0 and _is_emphatic(tokens.words, negator_index, index)


def _is_emphatic(words: list[str], negator_index: int, index: int) -> bool:
    if _EMPHATIC_NEGATION_CUES.isdisjoint(words[negator_index - 1 : negator_index + 1]):
        return False
    return (
        not COMPARISON_WORDS.isdisjoint(words[negator_index : index + 1])
        or "enough" in words[index + 1 : index + _EMPHASIS_WINDOW_TOKENS]
    )
