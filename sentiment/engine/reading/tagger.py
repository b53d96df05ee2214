"""Transformation-based part-of-speech tagging (5.2.2), after Brill.

Each token starts with its unigram tag. Lexical rules and then contextual rules correct it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from sentiment.engine.reading import tagset
from sentiment.engine.reading.entities import generalise_entities
from sentiment.engine.reading.resources import ContextList, load_context_list
from sentiment.engine.reading.tag_lexicon import can_be_verb
from sentiment.engine.reading.tag_patterns import compile_forward
from sentiment.engine.reading.tokeniser import TokenSequence, tokenise_text
from sentiment.engine.records import Subject


class _Rule(NamedTuple):
    pattern: re.Pattern[str]
    new_tag: str


class _LexicalRule(NamedTuple):
    """A rule that applies only where `condition(words, index)` is true."""

    rule: _Rule
    condition: Callable[[list[str], int], bool]


def _compile_rule(old_tags: str, new_tag: str, *, after: str = "", before: str = "") -> _Rule:
    """Retag a token of `old_tags` that follows `after`, of fixed width, and precedes `before`."""
    # With `old_tags` first, the regex engine skips directly to the tokens that have them.
    return _Rule(compile_forward(f"{old_tags} (?<= {after} .) (?= {before})"), new_tag)


def _can_be_verb_at(words: list[str], index: int) -> bool:
    return can_be_verb(words[index]) and words[index - 1] not in ("no", "without")


def _can_be_participle_at(words: list[str], index: int) -> bool:
    irregular_participles = load_context_list(ContextList.IRREGULAR_PARTICIPLE)
    return words[index].endswith("ed") or words[index] in irregular_participles


_INFORMAL_INTENSIFIERS = frozenset(("pretty", "super", "real", "way", "anything", "something"))

# These all match against the unigram tags. If several match one token, the last wins.
_LEXICAL_RULES = (
    # pretty good
    _LexicalRule(
        _compile_rule(
            "[DESCRIPTIVE_ADJ CLASSIFYING_ADJ GENERIC_NOUN]",
            tagset.DEGREE_ADV,
            before="[ADJECTIVAL EVALUATIVE_ADV]",
        ),
        lambda words, index: words[index] in _INFORMAL_INTENSIFIERS,
    ),
    # won't
    _LexicalRule(
        _compile_rule("[NOUN PROPER_NOUN PARTICIPLE UNKNOWN]", tagset.AUXILIARY, before="NOT"),
        lambda words, index: words[index + 1] == "'t",
    ),
    # J. Smith
    _LexicalRule(
        _compile_rule(
            "[PROPER_NOUN DETERMINER UNKNOWN NOUN]",
            tagset.ABBREVIATION,
            before="PERIOD PROPER_NOUN",
        ),
        lambda words, index: len(words[index]) == 1,
    ),
    # badly told
    _LexicalRule(
        _compile_rule(
            "[DESCRIPTIVE_ADJ ADJECTIVE VERB NOUN]", tagset.PARTICIPLE, after="EVALUATIVE_ADV"
        ),
        _can_be_participle_at,
    ),
    # a slice of cake
    _LexicalRule(
        _compile_rule("NOUN", tagset.GENERIC_NOUN, before="OF"),
        lambda words, index: words[index] in load_context_list(ContextList.PARTITIVE_NOUN),
    ),
    # the man checking the tickets
    _LexicalRule(
        _compile_rule("NOUN", tagset.GERUND, after="PERSON_NOUN"),
        lambda words, index: words[index].endswith("ing"),
    ),
    # a killer escapes
    _LexicalRule(
        _compile_rule("NOUN", tagset.VERB, after="PERSON_NOUN"),
        lambda words, index: words[index].endswith("s") and can_be_verb(words[index]),
    ),
    # its just lovely
    _LexicalRule(
        _compile_rule(
            "DETERMINER",
            tagset.BE,
            after="[CLAUSE_BOUNDARY PERIOD AND]",
            before="""[DETERMINER NOT]
                | [ADVERB DEGREE_ADV TOO]+ (?: DETERMINER | ADJECTIVAL [^NOMINAL] )""",
        ),
        lambda words, index: words[index] == "its",
    ),
    # it features a dog
    _LexicalRule(
        _compile_rule(
            "[NOUN ASPECT_NOUN]",
            tagset.VERB,
            after="[TO NOT WHICH IT]",
            before="[^BE CLAUSE_BOUNDARY PERIOD]",
        ),
        _can_be_verb_at,
    ),
    # the film features a dog
    _LexicalRule(
        _compile_rule(
            "[NOUN ASPECT_NOUN]",
            tagset.VERB,
            after="NOMINAL",
            before="[ANY_DETERMINER IT EVALUATIVE_ADV] | DEGREE_ADV EVALUATIVE_ADV",
        ),
        _can_be_verb_at,
    ),
)

_PREDICATE = "[ADVERBIAL NOT]{0,3} [EVALUATIVE_ADJ DESCRIPTIVE_ADJ SIZE_ADJ EMOTION_ADJ]"

# These apply in order, each to the output of the one before.
_CONTEXTUAL_RULES = (
    # Mt. Fuji
    _compile_rule("PERIOD", tagset.PROPER_NOUN, after="ABBREVIATION"),
    # it's
    _compile_rule(
        "APOSTROPHE_S", tagset.BE, after="[PRONOUN THAT THERE WHICH SUBORDINATOR ADVERB]"
    ),
    # the food's great
    _compile_rule(
        "APOSTROPHE_S", tagset.BE, before=f"[NOT DETERMINER] | {_PREDICATE} [BOUNDARY PERIOD BUT]"
    ),
    # the view's as good as ever
    _compile_rule("APOSTROPHE_S", tagset.BE, before="SUBORDINATOR ADJECTIVAL SUBORDINATOR"),
    # the pizza's are
    _compile_rule("APOSTROPHE_S", tagset.ADVERB, after="COMMON_NOUN", before="BE"),
    # this is
    _compile_rule(
        "THIS",
        tagset.IT,
        before="(?! [NOMINAL ADJECTIVAL NUMBER DEGREE_ADV EVALUATIVE_NOUN PERCEPTION_VERB])",
    ),
    # not that good
    _compile_rule("THAT", tagset.DEGREE_ADV, after="[NOT DETERMINER BE]", before="ADJECTIVAL"),
    # it was this good.
    _compile_rule(
        "THIS", tagset.DEGREE_ADV, after="BE", before="ADJECTIVAL [CLAUSE_BOUNDARY PERIOD]"
    ),
    # a plot that drags
    _compile_rule(
        "THAT", tagset.WHICH, after="NOMINAL", before="[BE ANY_AUXILIARY LEXICAL_VERB ADVERB]"
    ),
    # that was
    _compile_rule("THAT", tagset.IT, before="[BE ANY_AUXILIARY]"),
    # was to long (a misspelling of "too")
    _compile_rule("TO", tagset.TOO, after="[BE DEGREE_ADV]", before="[EVALUATIVE_ADJ SIZE_ADJ]"),
    # I like
    _compile_rule("LIKE", tagset.EMOTION_VERB, after="[FIRST_PERSON SECOND_PERSON]"),
    # I really like, didn't like
    _compile_rule(
        "LIKE",
        tagset.EMOTION_VERB,
        after="[FIRST_PERSON AUXILIARY] [ADVERB DEGREE_ADV NOT AUXILIARY]",
    ),
    # didn't really like
    _compile_rule("LIKE", tagset.EMOTION_VERB, after="AUXILIARY NOT [ADVERB DEGREE_ADV]"),
    # the sets look cheap
    _compile_rule(
        "PERCEPTION_VERB",
        tagset.BE,
        after="[^ANY_DETERMINER ADJECTIVAL]",
        before=f"{_PREDICATE} | LIKE",
    ),
    # to taste
    _compile_rule("PERCEPTION_VERB", tagset.VERB, after="[PRONOUN ANY_AUXILIARY NOT TO]"),
    # we park
    _compile_rule(
        "NOUN", tagset.VERB, after="[FIRST_PERSON SECOND_PERSON HE_SHE THEY MODAL]", before="[^BE]"
    ),
    # a long climb
    _compile_rule(
        "VERB",
        tagset.NOUN,
        after="[DETERMINER HIS_HER OF ADJECTIVAL]",
        before="[^ANY_DETERMINER PRONOUN]",
    ),
    # his love
    _compile_rule(
        "[EMOTION_VERB EVALUATIVE_VERB DESIRE_VERB]",
        tagset.NOUN,
        after="[DETERMINER HIS_HER OF]",
        before="[^ANY_DETERMINER]",
    ),
    # a return ticket
    _compile_rule(
        "ACTION_VERB", tagset.NOUN, after="[^MODAL NOT TO ADVERB AUXILIARY]", before="[NOMINAL BE]"
    ),
    # the painted ceiling
    _compile_rule(
        "[PARTICIPLE GERUND]",
        tagset.ADJECTIVE,
        after="[ANY_DETERMINER ADJECTIVAL]",
        before="COMMON_NOUN",
    ),
    # superb singing
    _compile_rule(
        "GERUND",
        tagset.NOUN,
        after="[DETERMINER EVALUATIVE_ADJ]",
        before="[^ANY_DETERMINER PRONOUN]",
    ),
    # the light is
    _compile_rule(
        "[ADJECTIVE DESCRIPTIVE_ADJ SIZE_ADJ]",
        tagset.NOUN,
        after="[DETERMINER SENTENCE_END]",
        before="BE",
    ),
    # walking is
    _compile_rule("[VERB GERUND]", tagset.NOUN, after="[BOUNDARY COMMA AND BUT NOUN]", before="BE"),
    # starts and ends are
    _compile_rule("VERB", tagset.NOUN, after="SENTENCE_END", before="AND COMMON_NOUN BE"),
    # order the soup
    _compile_rule("NOUN", tagset.VERB, after="SENTENCE_END", before="DETERMINER [^BE]"),
    # the wine we tasted was
    _compile_rule("BE", tagset.PARTICIPLE, after="NOMINAL FIRST_PERSON", before="BE"),
    # the only exit
    _compile_rule(
        "ADVERB", tagset.CLASSIFYING_ADJ, after="[DETERMINER ADJECTIVE]", before="COMMON_NOUN"
    ),
    # it was stone cold
    _compile_rule(
        "[NOUN UNKNOWN]",
        tagset.DEGREE_ADV,
        after="[BE DEGREE_ADV]",
        before="[EVALUATIVE_ADJ DESCRIPTIVE_ADJ] [^NOMINAL]",
    ),
    # and both were
    _compile_rule("DETERMINER", tagset.THEY, after="[COMMA AND BUT SEPARATOR]", before="BE"),
    # the noise level is
    _compile_rule("GENERIC_NOUN", tagset.NOUN, after="[NOUN ASPECT_NOUN]", before="BE"),
)

# The final value of each provisional tag that no rule has changed.
_DEFAULT_TAGS = str.maketrans(
    {
        tagset.PERIOD: tagset.SENTENCE_END,
        tagset.ABBREVIATION: tagset.PROPER_NOUN,
        tagset.PERCEPTION_VERB: tagset.NOUN,
    }
)


def tag_text(text: str, subject: Subject) -> TokenSequence:
    """Tokenise and tag `text`, with the mentions of `subject` generalised."""
    tokens = tokenise_text(text)
    generalise_entities(tokens, subject)
    tag_buffer = bytearray(tokens.tags, "ascii")
    for rule, condition in _LEXICAL_RULES:
        for match in rule.pattern.finditer(tokens.tags):
            if condition(tokens.words, match.start()):
                tag_buffer[match.start()] = ord(rule.new_tag)
    tags = tag_buffer.decode()
    for pattern, new_tag in _CONTEXTUAL_RULES:
        tags = pattern.sub(new_tag, tags)
    tokens.set_tags(tags.translate(_DEFAULT_TAGS))
    return tokens
