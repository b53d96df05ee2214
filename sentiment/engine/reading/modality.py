"""Modality: whether an opinion is asserted, or is only in a condition, a wish or a question."""

from sentiment.engine.reading import tagset
from sentiment.engine.reading.negation import (
    COMPARISON_WORDS,
    COUNTERFACTUAL_CLAUSE,
    DEFINITE_DETERMINERS,
)
from sentiment.engine.reading.polarity_lexicon import load_word_polarities
from sentiment.engine.reading.tag_patterns import compile_backward, compile_forward
from sentiment.engine.reading.tokeniser import Span, TokenSequence

# Each example shows the matched tokens in brackets.

# HAVE is a cue only at the start of a clause, where it may be an imperative.
_NEGATION_OR_MODALITY_CUE = compile_forward(
    "[NOT IF DESIRE_VERB MODAL HAVE] (?: (?<! HAVE) | (?<= [BOUNDARY COMMA AND] .) )"
)
# A cheap necessary condition for _HYPOTHETICAL_SCOPE.
_MODALITY_CUE_IN_CLAUSE = compile_backward("[IF DESIRE_VERB MODAL] [^CLAUSE_BOUNDARY]*")
# "[if it were] good", "I [wish it were] good", "[would be] good", "I [thought I would] love"
_HYPOTHETICAL_SCOPE = compile_backward(
    """IF [^CLAUSE_BOUNDARY]*
    | DESIRE_VERB [^CLAUSE_BOUNDARY AND]*
    | MODAL [ADVERB NOT]*
        (?: HAVE [^CLAUSE_BOUNDARY AND]* | BE [ADVERBIAL DETERMINER ADJECTIVAL]* )
    | COGNITION_VERB THAT? FIRST_PERSON MODAL ADVERBIAL*"""
)
# "good[, if a little] slow"
_CONCESSIVE_IF = compile_backward("[COMMA ADJECTIVAL] IF [ADVERBIAL NOT DETERMINER]*")
# "it may be small[, but]"
_FOLLOWING_BUT = compile_forward("[^BOUNDARY]{0,6} BUT")
# "[if you want] great views, come here"
_READER_PREFERENCE = compile_backward(
    """[IF SUBORDINATOR] SECOND_PERSON [BE ANY_AUXILIARY ADVERB]* [DESIRE_VERB EMOTION_VERB]
    [^CLAUSE_BOUNDARY]*"""
)
# "[could not have been] better"
_NEGATED_MODAL = compile_backward(
    "MODAL NOT [HAVE BE ADVERBIAL DETERMINER VERB PARTICIPLE PREPOSITION]*"
)
# "I hoped it would be fun[. It wasn't.]", "I thought it would be good[, but I was wrong.]"
_CONTRADICTION = compile_forward(
    """[^CLAUSE_BOUNDARY]{0,4} [SENTENCE_END COMMA SEPARATOR BUT AND]+ (?: [ADVERB BUT] COMMA? )*
    (?: [IT THEY FIRST_PERSON] ADVERB? [BE AUXILIARY] DEGREE_ADV? NOT ADVERB?
      | (?P<admission> FIRST_PERSON BE DEGREE_ADV? DESCRIPTIVE_ADJ ) ) CLAUSE_BOUNDARY"""
)
# "[Have a] nice trip"
_WELL_WISHING = compile_backward("[BOUNDARY COMMA AND] HAVE DETERMINER ADVERBIAL*")
# "bring [a camera and] good shoes"
_OBJECT_LIST = compile_backward("[ANY_DETERMINER NOMINAL ADJECTIVAL AND DEGREE_ADV]{0,8}")
_FINAL_CLAUSE = compile_forward("[^CLAUSE_BOUNDARY]* SENTENCE_END")

_PACKING_VERBS = frozenset(("wear", "bring", "pack"))
_DEFINITE_REFERENCE_TAGS = (
    tagset.ANY_DETERMINER
    + tagset.PROPER_NOUN
    + tagset.ITEM_MENTION
    + tagset.ATTRIBUTE_MENTION
    + tagset.IT
    + tagset.HE_SHE
)


def is_plain_statement(tokens: TokenSequence, sentence: Span) -> bool:
    """Return whether `sentence` has no cue of negation or modality, so needs no further checks.

    Here and below, `sentence.end` is the index of the sentence's SENTENCE_END token.
    """
    return (
        "?" not in tokens.words[sentence.end]
        and tokens.words[sentence.start] not in _PACKING_VERBS
        and not _NEGATION_OR_MODALITY_CUE.search(tokens.tags, sentence.start, sentence.end)
    )


def is_hypothetical(tokens: TokenSequence, index: int, sentence: Span) -> bool:
    """Return whether the opinion word at `index` is in advice, a condition or a wish."""
    words = tokens.words
    first_word = words[sentence.start]
    if (
        first_word in _PACKING_VERBS
        and tokens.skip_backward(_OBJECT_LIST, index) <= sentence.start + 1
    ):
        return True  # "wear comfortable shoes"
    if words[index - 1] == "how" and tokens.match_forward(COUNTERFACTUAL_CLAUSE, index + 1):
        return True  # "how good it could have been"
    if "without" in (first_word, words[index + 1]) and _depends_on_absence(tokens, index, sentence):
        return True
    if words[index - 2] == "have" and tokens.match_backward(_WELL_WISHING, index):
        # "and have a nice trip" is an imperative only if its sentence starts with one.
        return (
            tokens.tags[index - 3] != tagset.AND
            or tokens.tags[sentence.start] in tagset.LEXICAL_VERB
        )
    return bool(
        tokens.match_backward(_MODALITY_CUE_IN_CLAUSE, index)
        and tokens.match_backward(_HYPOTHETICAL_SCOPE, index)
        and not _is_asserted_in_modal_scope(tokens, index)
    )


def is_contradicted(tokens: TokenSequence, index: int) -> bool:
    """Return whether a hypothetical opinion is then denied: "I hoped it was fun. It wasn't"."""
    match = tokens.match_forward(_CONTRADICTION, index + 1)
    return bool(match and (not match["admission"] or tokens.words[match.end() - 2] == "wrong"))


def is_questioned(tokens: TokenSequence, index: int, sentence: Span) -> bool:
    """Return whether the opinion word at `index` is part of a question: "Is it any good?"."""
    if "?" not in tokens.words[sentence.end]:
        return False
    is_inverted = tokens.tags[sentence.start] in tagset.BE + tagset.ANY_AUXILIARY
    return is_inverted or bool(tokens.match_forward(_FINAL_CLAUSE, index))


def _is_asserted_in_modal_scope(tokens: TokenSequence, index: int) -> bool:
    """Return whether the opinion word at `index` holds despite a preceding "if", wish or modal."""
    words = tokens.words
    if _is_presupposed(tokens, index) or tokens.match_backward(_CONCESSIVE_IF, index):
        return True
    if "may" in words[max(index - 3, 0) : index] and tokens.match_forward(
        _FOLLOWING_BUT, index + 1
    ):
        return True
    if tokens.tags[index] == tagset.EVALUATIVE_ADJ and tokens.match_backward(
        _READER_PREFERENCE, index
    ):
        return True
    is_comparison = not COMPARISON_WORDS.isdisjoint(words[index - 1 : index + 1])
    return is_comparison and bool(tokens.match_backward(_NEGATED_MODAL, index))


def _is_presupposed(tokens: TokenSequence, index: int) -> bool:
    """Return True in "if you try their lovely cakes", which presupposes that they are lovely."""
    determiner_index = index - 2 if tokens.tags[index - 1] == tagset.DEGREE_ADV else index - 1
    return (
        tokens.words[determiner_index] in DEFINITE_DETERMINERS
        and tokens.words[index] not in ("best", "worst", "perfect", "ideal")
        and tokens.tags[index + 1] in tagset.COMMON_NOUN
    )


def _depends_on_absence(tokens: TokenSequence, index: int, sentence: Span) -> bool:
    """Return True in "the town is dull without it", which criticises nothing that exists."""
    object_index = index + 2 if tokens.words[index + 1] == "without" else sentence.start + 1
    return (
        tokens.tags[object_index] in _DEFINITE_REFERENCE_TAGS
        and tokens.words[object_index] not in ("a", "an", "any")
        and load_word_polarities().get(tokens.words[index], 0.0) < 0
    )
