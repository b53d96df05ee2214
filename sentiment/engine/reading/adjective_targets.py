"""The opinion targets of adjectives: the noun that one modifies, or the subject of its clause."""

from sentiment.engine.reading import tagset
from sentiment.engine.reading.noun_phrases import (
    Targets,
    find_antecedent,
    find_objects,
    find_subjects,
)
from sentiment.engine.reading.resources import ContextList, load_context_list
from sentiment.engine.reading.tag_patterns import compile_backward, compile_forward
from sentiment.engine.reading.tokeniser import Span, TokenSequence

# Each example shows the matched tokens in brackets.
_CONJUNCTION = "(?: COMMA? [AND OR BUT] | COMMA )"
# "[very clean, quiet and] cheap"
_PRECEDING_ADJECTIVES = compile_backward(
    f"""(?: [ADVERBIAL NOT]* (?: ADJECTIVAL | (?! FIRST_PERSON) PARTICIPLE ) {_CONJUNCTION}? )*
    [ADVERBIAL NOT]*"""
)

# Attributive position

# "good[, honest food]"
_MODIFIED_NOUN = compile_forward(
    f"""(?: (?P<conjunction>{_CONJUNCTION})? [ADVERBIAL NOT]* [ADJECTIVAL NUMBER]
        | PARTICIPLE ){{0,4}}
    (?: NOMINAL+ APOSTROPHE_S ADJECTIVAL* )? (?P<nouns> NOMINAL+ | EVALUATIVE_NOUN )"""
)
# "great food[, beer and wine]."
_COORDINATED_NOUNS = compile_forward(
    """(?: COMMA COMMON_NOUN{1,2} )* COMMA? AND COMMON_NOUN{1,2}
    (?= [CLAUSE_BOUNDARY PREPOSITION AND])"""
)
_COMMON_NOUN_SEQUENCE = compile_forward("COMMON_NOUN+")
# "the score [is a] fine achievement"
_COPULA_AND_DETERMINER = compile_backward(
    "BE [ADVERBIAL NOT]* (?: DETERMINER+ [ADVERBIAL ADJECTIVAL COORDINATOR]* | ADJECTIVAL* )"
)
# "the cast [does a] great job"
_LIGHT_VERB = compile_backward(
    "[VERB HAVE PARTICIPLE AUXILIARY] [ADVERBIAL NOT ANY_DETERMINER ADJECTIVAL COORDINATOR]*"
)
# "the best [part of the trip is] the view"
_GENERIC_NOUN_AND_COPULA = compile_forward(
    """(?: GENERIC_NOUN
        (?: THAT? FIRST_PERSON LEXICAL_VERB | ANY_PREPOSITION ANY_DETERMINER* NOMINAL+ )? )?
    ADVERB* BE"""
)
# "the best dish [we had was] the soup"
_SPECIFYING_COPULA = compile_forward(
    """(?: THAT? FIRST_PERSON HAVE? [LEXICAL_VERB HAVE] )? ADVERB* BE
    (?= ADVERB? [DETERMINER NOMINAL])"""
)

# Predicative position

# "the view [was not] great"
_COPULA = compile_backward("BE [ADVERBIAL NOT SUBORDINATOR DETERMINER]*")
# "I [found it] dull", "food good[, service] slow"
_VERBLESS_CLAUSE = compile_backward(
    """(?: [CLAUSE_BOUNDARY AND COGNITION_VERB VERB PARTICIPLE GERUND]
        [ANY_DETERMINER ADJECTIVAL]* )
    (?: [NOMINAL AND]* NOMINAL | IT )"""
)
# "[Food:] superb"
_LABEL = compile_backward("SENTENCE_END DETERMINER? [COMMON_NOUN]{1,3} SEPARATOR")
# "[Really] superb!"
_FRAGMENT_START = compile_backward("[CLAUSE_BOUNDARY AND] [ADVERBIAL NOT DETERMINER ADJECTIVAL]*")
# "it has a garden[,] lovely in June"
_APPOSITION_START = compile_backward("[AND BUT COMMA OPEN_BRACKET] | ADJECTIVAL SEPARATOR")
# "[Lovely gardens but] so expensive"
_CONTRASTED_FRAGMENT = compile_backward(
    """BOUNDARY [ADVERBIAL DETERMINER]* ADJECTIVAL+
    [NOMINAL ANY_PREPOSITION ANY_DETERMINER COORDINATOR ADJECTIVAL]+ BUT"""
)
# "[Was not] impressed"
_OMITTED_SUBJECT = compile_backward("BOUNDARY [HAVE BE NOT ADVERBIAL]*")
# "how good [the food was]"
_POSTPOSED_SUBJECT = compile_forward("ANY_DETERMINER [ANY_DETERMINER NOMINAL AND]+ BE")
# "superb[, as was] the wine"
_ADDITIVE_PHRASE_START = compile_forward(
    """[COORDINATOR SEPARATOR OPEN_BRACKET]* [SUBORDINATOR DEGREE_ADV PREPOSITION] (?P<verb> BE)?
    (?= ADJECTIVAL* [ANY_DETERMINER NOMINAL])"""
)
# "impressed [by] the guide"
_STIMULUS_PREPOSITION = compile_forward("ADVERB? [PREPOSITION OF]")

_SUPERLATIVES = ("best", "worst", "favorite", "favourite")
_PARTICULARISERS = ("especially", "particularly", "such as", "including", "along with")
_OBJECT_START_TAGS = tagset.ANY_DETERMINER + tagset.HE_SHE + tagset.THEY
_SPECIFIC_SUBJECT_TAGS = tagset.COMMON_NOUN + tagset.ITEM_MENTION + tagset.ATTRIBUTE_MENTION
_AUTHOR_OR_READER_TAGS = tagset.FIRST_PERSON + tagset.SECOND_PERSON


def find_adjective_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the targets in "a great view", "the view was great" and "Great!"."""
    tags = tokens.tags
    word = tokens.words[index]
    next_tag = tags[index + 1]
    if next_tag == tagset.TO and tags[index] == tagset.DESCRIPTIVE_ADJ and word.endswith("ed"):
        return None  # "forced to leave"
    if next_tag == tagset.NUMBER and word in ("good", "mid"):
        return None  # "a good two hours", "mid 90s"
    if word.startswith("must ") and tags[index - 1] in _AUTHOR_OR_READER_TAGS:
        return find_objects(tokens, index + 1)  # "you must see the garden"
    if word.startswith("worth"):
        return _find_predicative_targets(tokens, index, find_adjective_list_start(tokens, index))
    phrase = tokens.match_forward(_MODIFIED_NOUN, index + 1)
    if phrase and not phrase["conjunction"]:
        return _find_attributive_targets(tokens, index, Span(*phrase.span("nouns")))
    list_start = find_adjective_list_start(tokens, index)
    if phrase and not _is_clause_final(tokens, index, list_start):
        return _find_attributive_targets(tokens, index, Span(*phrase.span("nouns")))
    if next_tag in _OBJECT_START_TAGS:
        if tags[index - 1] == tagset.SUBORDINATOR and tokens.match_forward(
            _POSTPOSED_SUBJECT, index + 1
        ):
            return find_objects(tokens, index + 1)  # "how good the food was"
        if tags[list_start - 1] != tagset.BE or word.endswith("ing"):
            return None  # "touching the glass", "OK the plot is thin"
    targets = _find_predicative_targets(tokens, index, list_start)
    if targets is None:
        return None
    if not targets or tags[targets[0].start] in tagset.IT + tagset.THEY:
        return _find_complement_aspects(tokens, index) or targets
    return targets + _find_additional_targets(tokens, index + 1)


def find_emotion_adjective_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the stimulus in "we were impressed by the guide", if the author is the experiencer."""
    tags = tokens.tags
    list_start = find_adjective_list_start(tokens, index)
    if subjects := find_subjects(tokens, list_start):
        is_author_experiencer = tags[subjects[0].start] in _AUTHOR_OR_READER_TAGS
    else:
        is_author_experiencer = bool(tokens.match_backward(_OMITTED_SUBJECT, list_start))
    if (
        not is_author_experiencer
        or tags[index + 1] in tagset.NOMINAL + tagset.TO + tagset.FIRST_PERSON + tagset.THAT
    ):
        return None
    preposition = tokens.match_forward(_STIMULUS_PREPOSITION, index + 1)
    return find_objects(tokens, preposition.end()) if preposition else []


def find_adjective_list_start(tokens: TokenSequence, index: int) -> int:
    """Return the first token of "very clean, quiet and cheap", given any of its adjectives."""
    return tokens.skip_backward(_PRECEDING_ADJECTIVES, index)


def find_modified_noun(tokens: TokenSequence, index: int) -> Span | None:
    """Return the nouns that follow token `index`, with only uncoordinated adjectives between."""
    phrase = tokens.match_forward(_MODIFIED_NOUN, index + 1)
    return Span(*phrase.span("nouns")) if phrase and not phrase["conjunction"] else None


def _find_complement_aspects(tokens: TokenSequence, index: int) -> list[Span]:
    """Return "plot" in "it is thin on plot"."""
    if tokens.words[index + 1] not in ("in", "on", "with", "in terms of"):
        return []
    objects = find_objects(tokens, index + 2)
    return [span for span in objects if tokens.tags[span.last] == tagset.ASPECT_NOUN]


def _find_additional_targets(tokens: TokenSequence, start: int) -> list[Span]:
    """Return the nouns in a trailing "as was the wine" or "especially the ending"."""
    match = tokens.match_forward(_ADDITIVE_PHRASE_START, start)
    if match and (match["verb"] or tokens.words[match.end() - 1] in _PARTICULARISERS):
        return find_objects(tokens, match.end())
    return []


def _is_clause_final(tokens: TokenSequence, index: int, list_start: int) -> bool:
    """Return True in "the food was good, friendly staff", False in "this is good, honest food"."""
    tags = tokens.tags
    preceding_tag = tags[list_start - 1]
    if preceding_tag in tagset.NOMINAL or (
        preceding_tag == tagset.BE and tags[list_start - 2] in tagset.NOMINAL
    ):
        return True
    # "Rather busy but lovely gardens" has two clauses, and "simple but tasty food" has one.
    return (
        preceding_tag not in tagset.ANY_DETERMINER + tagset.ANY_PREPOSITION
        and tagset.BUT in tags[index + 1 : index + 3]
        and (
            tags[index - 1] in tagset.DEGREE_ADV + tagset.TOO
            or tokens.words[index] in load_context_list(ContextList.VISIT_ADJ)
        )
    )


def _find_attributive_targets(tokens: TokenSequence, index: int, nouns: Span) -> Targets:
    """Return the targets of the adjective at `index`, which modifies `nouns`."""
    tags = tokens.tags
    head_tag = tags[nouns.last]
    if head_tag == tagset.EVALUATIVE_NOUN:
        return None  # the noun carries the opinion
    verb_index = tokens.skip_backward(_COPULA_AND_DETERMINER, index)
    if verb_index < index and head_tag != tagset.ITEM_MENTION:
        subjects = find_subjects(tokens, verb_index)
        if subjects and tags[subjects[0].last] in _SPECIFIC_SUBJECT_TAGS:
            return subjects  # "the score is a fine achievement"
    if head_tag == tagset.GENERIC_NOUN:
        return _find_generic_noun_referents(tokens, index, nouns, verb_index)
    if (
        tokens.words[index] in _SUPERLATIVES
        and (copula := tokens.match_forward(_SPECIFYING_COPULA, nouns.end))
        and (complements := find_objects(tokens, copula.end()))
    ):
        return complements  # "the best dish was the soup"
    targets = [nouns]
    if coordination := tokens.match_forward(_COORDINATED_NOUNS, nouns.end):  # "great food and wine"
        matches = _COMMON_NOUN_SEQUENCE.finditer(tags, *coordination.span())
        targets += [Span(*match.span()) for match in matches]
    return targets + _find_additional_targets(tokens, nouns.end)


def _find_generic_noun_referents(
    tokens: TokenSequence, index: int, nouns: Span, copula_index: int
) -> Targets:
    """Return what `nouns` refers to, where its head is generic, like "piece", "part" or "job".

    `copula_index` is the copula before the adjective at `index`, or `index` if there is none.
    """
    tags = tokens.tags
    if tags[nouns.end] == tagset.OF and (objects := find_objects(tokens, nouns.end + 1)):
        return objects[:1]  # "a lovely piece of music"
    if tags[index] != tagset.EVALUATIVE_ADJ:
        return None
    if copula := tokens.match_forward(_GENERIC_NOUN_AND_COPULA, nouns.last):
        return find_objects(tokens, copula.end()) or [nouns]  # "the best part is the view"
    # "the cast does a great job"
    verb_index = min(copula_index, tokens.skip_backward(_LIGHT_VERB, index))
    subjects = find_subjects(tokens, verb_index) if verb_index < index else []
    return [span for span in subjects if tags[span.start] not in _AUTHOR_OR_READER_TAGS]


def _find_predicative_targets(tokens: TokenSequence, index: int, list_start: int) -> Targets:
    """Return the targets of the adjective at `index`, whose list begins at `list_start`."""
    tags = tokens.tags
    preceding_tag = tags[list_start - 1]
    starts_with_participle = tags[list_start] == tagset.PARTICIPLE
    if (verb_index := tokens.skip_backward(_COPULA, list_start)) < list_start:
        return find_subjects(tokens, verb_index)
    if preceding_tag in tagset.NOMINAL + tagset.IT and not starts_with_participle:
        if tokens.match_backward(_VERBLESS_CLAUSE, list_start):
            return find_subjects(tokens, list_start)  # "service slow", "I found it dull"
        return None
    if tokens.match_backward(_LABEL, list_start):
        return find_subjects(tokens, list_start - 1)  # "Food: superb"
    if (
        tags[index] not in tagset.EVALUATIVE_ADJ + tagset.DESCRIPTIVE_ADJ
        and tags[index - 1] != tagset.TOO
    ):
        return None
    if preceding_tag in tagset.ANY_DETERMINER and (
        copula := tokens.match_forward(_GENERIC_NOUN_AND_COPULA, index + 1)
    ):
        return find_objects(tokens, copula.end()) or None  # "my favourite was the garden"
    if preceding_tag in tagset.VERB + tagset.PARTICIPLE:
        return find_subjects(tokens, list_start - 1) or None  # "the plot gets silly"
    if (
        starts_with_participle
        and preceding_tag in tagset.ANY_AUXILIARY + tagset.NOMINAL + tagset.IT
    ):
        return find_subjects(tokens, list_start) or None  # "the food has got worse"
    if tokens.match_backward(_CONTRASTED_FRAGMENT, list_start):
        return []  # "lovely gardens but so expensive"
    if tokens.match_backward(_APPOSITION_START, list_start):
        return find_antecedent(tokens, list_start)  # "it has a garden, lovely in June"
    is_fragment = tokens.match_backward(_FRAGMENT_START, list_start)
    return [] if is_fragment and not _is_discourse_marker(tokens, index) else None


def _is_discourse_marker(tokens: TokenSequence, index: int) -> bool:
    """Return True in "Okay, so..." and "Best to book"."""
    word = tokens.words[index]
    next_tag = tokens.tags[index + 1]
    if word in ("best", "better"):
        return next_tag in tagset.TO + tagset.VERB
    return word in ("ok", "okay", "alright", "fine") and next_tag == tagset.COMMA
