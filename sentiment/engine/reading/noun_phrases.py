"""Shallow parsing of noun phrases: a verb's subjects and objects, and a pronoun's antecedent.

Each function returns the spans of head nouns, one for each conjunct.
"""

import re

from sentiment.engine.reading import tagset
from sentiment.engine.reading.tag_patterns import (
    MAX_WINDOW_TOKENS,
    compile_backward,
    compile_forward,
)
from sentiment.engine.reading.tokeniser import Span, TokenSequence

type Targets = list[Span] | None
"""What an opinion word evaluates: empty if implicit ("Superb!"), or None if it is no opinion."""

_MAX_CONJUNCTS = 5
_OBJECT_TAKING_TAGS = tagset.LEXICAL_VERB + tagset.BE + tagset.HAVE + tagset.TO + tagset.THAN

_NOUN_SEQUENCE = compile_forward("NOMINAL+")
_COMMON_NOUN_SEQUENCE = compile_forward("COMMON_NOUN+")
_CONJUNCT = compile_forward("[^COORDINATOR]+")
_MAIN_VERB = compile_forward("[BE HAVE VERB PARTICIPLE EVALUATIVE_VERB]")

# Subjects, matched backwards from the predicate.
_PHRASE_TAGS = "ANY_DETERMINER ADJECTIVAL NUMBER DEGREE_ADV NOMINAL EVALUATIVE_NOUN"
_VERB_GROUP = compile_backward("(?: [VERB PARTICIPLE]? TO )? [BE ANY_AUXILIARY NOT ADVERBIAL]*")
# The alternatives: "(...)"; ", who grew up there,"; "we ordered"; "served at lunch"; "there".
_POSTMODIFIER = compile_backward(
    f"""OPEN_BRACKET [^OPEN_BRACKET SENTENCE_END]* CLOSE_BRACKET
    | COMMA [WHICH ANY_PREPOSITION BUT ADVERBIAL PARTICIPLE GERUND] [^COMMA SENTENCE_END]* COMMA
    | (?= NOMINAL) (?: [THAT WHICH]? [FIRST_PERSON SECOND_PERSON THEY] | WHICH )
        [ANY_AUXILIARY ADVERB]* [LEXICAL_VERB HAVE]
        (?: ANY_PREPOSITION | [FIRST_PERSON THERE] )? [{_PHRASE_TAGS}]* ADVERB*
    | (?= NOMINAL) [PARTICIPLE GERUND]
        (?: ANY_PREPOSITION [{_PHRASE_TAGS}]+ | DETERMINER NOMINAL+ )? ADVERB*
    | (?= NOMINAL) (?: [THERE PREPOSITION] | TO VERB | BUT COMMA? )"""
)
_SUBJECT_PHRASES = compile_backward(
    f"[{_PHRASE_TAGS} ANY_PREPOSITION COORDINATOR]* [NOMINAL EVALUATIVE_NOUN]"
)
_RELATIVE_PRONOUN = compile_backward("[COMMA OPEN_BRACKET SEPARATOR]? WHICH")
_PRECEDING_NOUNS = compile_backward("NOMINAL+")

# Objects, matched forwards from the verb.
_BASE_PHRASE = "[ANY_DETERMINER ADJECTIVAL NUMBER DEGREE_ADV PARTICIPLE]*+ NOMINAL++"
_NOUN_PHRASE = f"{_BASE_PHRASE} (?: (?: OF | (?= [APOSTROPHE_S ADJECTIVAL]) ) {_BASE_PHRASE} )*"
# A conjunct followed by this is the subject of a new clause: "and the staff were kind".
_PREDICATE_START = (
    "ADVERB* [BE ANY_AUXILIARY VERB PARTICIPLE] | ADVERBIAL* ADJECTIVAL | APOSTROPHE_S"
)
_OBJECT_PHRASES = compile_forward(
    f"""ADVERB* (?: [IT THEY HE_SHE]
    | {_NOUN_PHRASE}
        (?: (?: COMMA? [AND OR] | COMMA ) {_NOUN_PHRASE} (?! {_PREDICATE_START} ) )* )"""
)

# Antecedents: an object after its verb, or a subject after the start of its clause.
_ANTECEDENT_CANDIDATE = compile_forward(
    """(?: [VERB PARTICIPLE HAVE EMOTION_VERB ADVICE_VERB COGNITION_VERB DESIRE_VERB]
        | [SENTENCE_END BUT SUBORDINATOR COMMA AND] (?! ADVERB) )
    [ANY_DETERMINER ADJECTIVAL NUMBER DEGREE_ADV]*
    (?P<nouns> NOMINAL* [COMMON_NOUN ITEM_MENTION] ) (?! NOMINAL)"""
)
_VERB_WITH_OBJECT_IT = compile_forward("[ANY_AUXILIARY ADVERB NOT]* LEXICAL_VERB IT")


def find_subjects(tokens: TokenSequence, predicate_index: int) -> list[Span]:
    """Return the subject nouns or pronoun of the verb or adjective at `predicate_index`."""
    tags = tokens.tags
    end = tokens.skip_backward(_VERB_GROUP, predicate_index)
    last_tag = tags[end - 1]
    second_last_tag = tags[end - 2]
    if last_tag == tagset.AND or (last_tag == tagset.BUT and tokens.words[end - 1] != "however"):
        return _find_first_clause_subjects(tokens, end - 1)  # "the food came late and was cold"
    if last_tag == tagset.COMMA and second_last_tag in tagset.ADJECTIVAL:
        return _find_first_clause_subjects(tokens, end - 1)
    if last_tag == tagset.WHICH:
        end = tokens.skip_backward(_RELATIVE_PRONOUN, end)
        start = tokens.skip_backward(_PRECEDING_NOUNS, end)
        return [Span(start, end)] if start < end else []
    if (last_tag in tagset.PRONOUN and second_last_tag not in tagset.ANY_PREPOSITION) or (
        last_tag == tagset.THERE and second_last_tag not in tagset.NOMINAL
    ):
        return [Span(end - 1, end)]
    end = tokens.skip_backward(_POSTMODIFIER, end)
    return _find_coordinated_heads(tags, tokens.skip_backward(_SUBJECT_PHRASES, end), end)


def find_objects(tokens: TokenSequence, start: int) -> list[Span]:
    """Return the nouns or pronoun of the coordinated noun phrases that begin at token `start`."""
    match = tokens.match_forward(_OBJECT_PHRASES, start)
    if not match:
        return []
    end = match.end()
    if tokens.tags[end - 1] in tagset.PRONOUN:
        return [Span(end - 1, end)]
    conjuncts = _CONJUNCT.finditer(tokens.tags, start, end)
    return [_find_head(tokens.tags, *conjunct.span()) for conjunct in conjuncts][:_MAX_CONJUNCTS]


def find_antecedent(tokens: TokenSequence, pronoun_index: int) -> list[Span]:
    """Return the last subject or object before "it" or "they" in its sentence, or an empty list.

    For "they", a plural noun is preferred, even if it is neither a subject nor an object.
    """
    tags = tokens.tags
    sentence_start = _find_sentence_start(tags, pronoun_index)
    candidates = [
        Span(*match.span("nouns"))
        for match in _ANTECEDENT_CANDIDATE.finditer(tags, max(sentence_start - 1, 0), pronoun_index)
        if _can_be_antecedent(tokens, pronoun_index, match)
    ]
    if tags[pronoun_index] == tagset.THEY:
        matches = _COMMON_NOUN_SEQUENCE.finditer(tags, sentence_start, pronoun_index)
        for spans in (candidates, [Span(*match.span()) for match in matches]):
            if plurals := [span for span in spans if _is_plural(tokens.words[span.last])]:
                return plurals[-1:]
    return candidates[-1:]


def _can_be_antecedent(tokens: TokenSequence, pronoun_index: int, candidate: re.Match[str]) -> bool:
    """Reject a subject that "it" cannot refer to: "tourists adore it, but I found it dull"."""
    is_object = tokens.tags[candidate.start()] in _OBJECT_TAKING_TAGS
    if is_object or tokens.tags[pronoun_index] != tagset.IT:
        return True
    return not (
        _is_plural(tokens.words[candidate.end() - 1])
        or tokens.match_forward(_VERB_WITH_OBJECT_IT, candidate.end())
    )


def _is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def _find_first_clause_subjects(tokens: TokenSequence, end: int) -> list[Span]:
    """Return the subjects of the sentence's first verb, if that verb precedes token `end`."""
    sentence_start = _find_sentence_start(tokens.tags, end)
    if tokens.tags[sentence_start - 1] != tagset.SENTENCE_END:  # it starts outside the window
        return []
    verb = _MAIN_VERB.search(tokens.tags, sentence_start, end)
    return find_subjects(tokens, verb.start()) if verb else []


def _find_sentence_start(tags: str, index: int) -> int:
    """Return the first token of the sentence at `index`, looking back at most MAX_WINDOW_TOKENS."""
    window_start = max(index - MAX_WINDOW_TOKENS, 0)
    return max(tags.rfind(tagset.SENTENCE_END, window_start, index) + 1, window_start)


def _find_coordinated_heads(tags: str, start: int, end: int) -> list[Span]:
    """Return the heads of the last phrase in `tags[start:end]` and of those coordinated with it."""
    if start == end:
        return []
    *earlier_conjuncts, last_conjunct = _CONJUNCT.finditer(tags, start, end)
    heads = [_find_head(tags, *last_conjunct.span())]
    coordinator_tags = tags[last_conjunct.start() - 2 : last_conjunct.start()]
    # Without "and", "or" or a following "are all", a comma separates clauses rather than nouns.
    is_coordinated = coordinator_tags[-1:] in tagset.AND + tagset.OR or tags.startswith(
        tagset.BE + tagset.DETERMINER, end
    )
    if not is_coordinated or (len(earlier_conjuncts) < 2 and tagset.COMMA in coordinator_tags):
        return heads
    for conjunct in reversed(earlier_conjuncts[-_MAX_CONJUNCTS:]):
        conjunct_tags = conjunct[0]
        if (
            (conjunct.start() == start and tags[start - 1] in _OBJECT_TAKING_TAGS)
            or conjunct_tags[0] in tagset.ANY_PREPOSITION
            or conjunct_tags[-1] not in tagset.NOMINAL
            or tagset.EVALUATIVE_ADJ in conjunct_tags  # "great food and the prices are low"
            or (len(heads) > 1 and tags[conjunct.end()] != tagset.COMMA)
        ):
            break
        has_preposition = tagset.OF in conjunct_tags or tagset.PREPOSITION in conjunct_tags
        if has_preposition and tags[last_conjunct.start()] not in tagset.ANY_DETERMINER:
            heads = []  # in "the colours of the huts and boats", "boats" is not a head
        heads.insert(0, _find_head(tags, *conjunct.span()))
    return heads


def _find_head(tags: str, start: int, end: int) -> Span:
    """Return the head nouns of the phrase `tags[start:end]`: "view" in "the view from the top"."""
    head = None
    for nouns in _NOUN_SEQUENCE.finditer(tags, start, end):
        if (
            head is None
            # a piece of cake
            or (tags[head.last] == tagset.GENERIC_NOUN and tags[head.end] == tagset.OF)
            # the film's score
            or tags[head.end] in tagset.ANY_DETERMINER + tagset.ADJECTIVAL
            # in May the queues
            or tags[start] in tagset.ANY_PREPOSITION
        ):
            head = Span(*nouns.span())
    return head or Span(end - 1, end)
