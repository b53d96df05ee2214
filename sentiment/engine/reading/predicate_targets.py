"""The opinion targets of verbs, nouns, adverbs, negators and emoji."""

from sentiment.engine.reading import tagset
from sentiment.engine.reading.adjective_targets import (
    find_adjective_list_start,
    find_modified_noun,
)
from sentiment.engine.reading.noun_phrases import (
    Targets,
    find_antecedent,
    find_objects,
    find_subjects,
)
from sentiment.engine.reading.polarity_lexicon import load_opinion_lexicon
from sentiment.engine.reading.tag_patterns import compile_backward, compile_forward
from sentiment.engine.reading.tokeniser import TokenSequence

# Each example shows the matched tokens in brackets.

# The subject is the author, or is omitted: "[I really] loved", "[you will] love", "[we went and]
# loved", "2/[10 would] recommend", "[awful won't] return", "[Great food would] recommend".
_AUTHOR_SUBJECT = compile_backward(
    """(?: [FIRST_PERSON BOUNDARY COMMA]
        | SECOND_PERSON [AUXILIARY MODAL]
        | FIRST_PERSON [^SENTENCE_END HE_SHE PROPER_NOUN PERSON_NOUN WHICH]* [AND BUT]
        | [AND BUT DEGREE_ADV ADJECTIVAL NUMBER EVALUATIVE_NOUN] MODAL
        | [ADJECTIVAL EVALUATIVE_NOUN] [AND BUT]? AUXILIARY NOT
        | BOUNDARY ADJECTIVAL+ NOMINAL+ [AND BUT]? MODAL )
    [ANY_AUXILIARY ADVERBIAL NOT]*"""
)
# "the tour [is highly] recommended"
_PASSIVE_AUXILIARY = compile_backward("BE [ADVERBIAL NOT]*")
# "[Just] skip", "[I would] avoid", "[you have to] try"
_IMPERATIVE_START = compile_backward(
    """(?: [BOUNDARY COMMA BUT] VERB?
        | [FIRST_PERSON SECOND_PERSON] MODAL
        | SECOND_PERSON [HAVE DESIRE_VERB] TO
        | CLASSIFYING_ADJ TO )
    [ADVERB DEGREE_ADV AUXILIARY NOT]*"""
)
# "[will definitely be] coming back", "[never] going back"
_INTENTION = compile_backward("[MODAL AUXILIARY] [ADVERBIAL NOT BE]* | NOT ADVERB*")
# "we loved [walking in] the garden"
_GERUND_COMPLEMENT = compile_forward("ADVERB* (?: GERUND ANY_PREPOSITION? )?")
# "I recommend [to anyone]"
_RECIPIENT = compile_forward(
    "TO [ANY_DETERMINER ADJECTIVAL]* [PERSON_NOUN GENERIC_NOUN SECOND_PERSON]"
)
# "I recommend [visitors to go]"
_OBJECT_AND_INFINITIVE = compile_forward("[NOUN PERSON_NOUN SECOND_PERSON] TO [VERB ADVICE_VERB]")
# "the [score, which I] loved"
_FRONTED_OBJECT = compile_backward(
    "NOMINAL (?: COMMA? [WHICH THAT] )? FIRST_PERSON [ANY_AUXILIARY ADVERBIAL NOT]*"
)
# "the ending [is a] mess"
_PRECEDING_COPULA = compile_backward("BE [ADVERBIAL NOT ANY_DETERMINER ADJECTIVAL LIKE]*")
# "the highlight [of the trip was] the view"
_FOLLOWING_COPULA = compile_forward(
    "(?: ANY_PREPOSITION [ANY_DETERMINER ADJECTIVAL]* [NOMINAL FIRST_PERSON]+ )? ADVERB* BE"
)
# "[What a] waste"
_FRAGMENT_START = compile_backward("CLAUSE_BOUNDARY [ADVERBIAL NOT DETERMINER THIS ADJECTIVAL]*")
# "there [is absolutely] no plot"
_EXISTENTIAL_CONTEXT = compile_backward("[BE HAVE CLAUSE_BOUNDARY AND PREPOSITION] ADVERBIAL*")
_PRECEDING_ADVERBS = compile_backward("[ADVERBIAL NOT]*")
# "she [plays the part] beautifully"
_VERB_AND_OBJECT = compile_backward("[VERB PARTICIPLE] (?: ANY_DETERMINER* NOMINAL+ | IT )?")

_NON_OBJECT_TAGS = tagset.TO + tagset.BE + tagset.HAVE + tagset.OF
_OBJECT_START_TAGS = tagset.ANY_DETERMINER + tagset.HE_SHE + tagset.PROPER_NOUN + tagset.THEY
_VERB_PHRASE_END_TAGS = tagset.CLAUSE_BOUNDARY + tagset.AND + tagset.ADVERBIAL
_TEMPORAL_WORDS = frozenset(
    ("after", "before", "during", "halfway", "half", "for", "next", "within")
)


def find_emotion_verb_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the targets in "I loved the score" and "it is recommended", not "he loves her"."""
    tags = tokens.tags
    words = tokens.words
    if words[index].endswith("ed") and tokens.match_backward(_PASSIVE_AUXILIARY, index):
        return find_subjects(tokens, index)
    if not tokens.match_backward(_AUTHOR_SUBJECT, index):
        return None
    if tags[index + 1] in _NON_OBJECT_TAGS:
        return [] if tokens.match_forward(_RECIPIENT, index + 1) else None
    is_well_wishing = words[index] == "enjoy" and tags[index - 1] in tagset.CLAUSE_BOUNDARY
    if is_well_wishing or words[index - 1] == "without":
        return None
    if tokens.match_forward(_OBJECT_AND_INFINITIVE, index + 1):
        return []
    gerund = tokens.match_forward(_GERUND_COMPLEMENT, index + 1)
    if objects := find_objects(tokens, gerund.end() if gerund else index + 1):
        return objects
    noun_index = tokens.skip_backward(_FRONTED_OBJECT, index)
    return find_subjects(tokens, noun_index + 1) if noun_index < index else []


def find_advice_verb_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the object in "skip the café"."""
    if not tokens.match_backward(_IMPERATIVE_START, index):
        return None
    if tokens.words[index].endswith("waste"):
        return []  # "don't waste your time" evaluates the item
    objects = find_objects(tokens, index + 1)
    # "Avoid!", "avoid at all costs"
    is_intransitive = (
        tokens.tags[index + 1] in tagset.CLAUSE_BOUNDARY or tokens.words[index + 1] == "at"
    )
    return objects if objects or is_intransitive else None


def find_action_verb_targets(tokens: TokenSequence, index: int) -> Targets:
    """Accept "we walked out" and "would go again", but not "we go back to the ship"."""
    words = tokens.words
    verb_start = index - 1 if tokens.tags[index - 1] == tagset.BE else index
    if not tokens.match_backward(_AUTHOR_SUBJECT, verb_start):
        return None
    if (
        tokens.tags[index + 1] not in _VERB_PHRASE_END_TAGS
        and words[index + 1] not in _TEMPORAL_WORDS
    ):
        return None
    modal_index = tokens.skip_backward(_INTENTION, index)
    is_intention = modal_index < index and words[modal_index] not in ("can", "could", "did", "do")
    return [] if is_intention or load_opinion_lexicon()[words[index]].polarity < 0 else None


def find_evaluative_verb_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the subject in "the second half drags", but not in "they drag him away"."""
    is_transitive = tokens.tags[index + 1] in _OBJECT_START_TAGS
    is_idiom = " " in tokens.words[index]
    if (is_transitive and not is_idiom) or tokens.match_backward(_PASSIVE_AUXILIARY, index):
        return None
    return find_subjects(tokens, index) or None


def find_lack_verb_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return "plot" in "the plot lacks depth", and "depth" in "it lacks depth"."""
    subjects = find_subjects(tokens, index)
    if subjects and tokens.tags[subjects[0].last] in tagset.COMMON_NOUN:
        return subjects
    return find_objects(tokens, index + 1) or subjects or None


def find_negator_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the absent noun in "there is no plot" and "no queues"."""
    nouns = find_modified_noun(tokens, index) if tokens.words[index] == "no" else None
    return [nouns] if nouns and tokens.match_backward(_EXISTENTIAL_CONTEXT, index) else None


def find_evaluative_noun_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the targets in "the end is a mess", "the highlight was the view", "what a waste"."""
    includes_preposition = tokens.words[index].endswith(" to")  # "kudos to the chef"
    if (
        tokens.tags[index + 1] in tagset.COMMON_NOUN + tagset.PERSON_NOUN
        and not includes_preposition
    ):
        return None  # "trash cans"
    if tokens.words[index + 1] == "with":
        return find_objects(tokens, index + 2) or None  # "a problem with the sound"
    if includes_preposition:
        return find_objects(tokens, index + 1) or None
    if (verb_index := tokens.skip_backward(_PRECEDING_COPULA, index)) < index:
        return find_subjects(tokens, verb_index)
    if copula := tokens.match_forward(_FOLLOWING_COPULA, index + 1):
        return find_objects(tokens, copula.end()) or None
    return [] if tokens.match_backward(_FRAGMENT_START, index) else None


def find_evaluative_adverb_targets(tokens: TokenSequence, index: int) -> Targets:
    """Return the targets in "well shot scenes", "it is well acted" and "the cast works well"."""
    next_tag = tokens.tags[index + 1]
    if next_tag == tagset.PARTICIPLE:
        if nouns := find_modified_noun(tokens, index + 1):
            return [nouns]
        list_start = find_adjective_list_start(tokens, index)
        return find_subjects(tokens, list_start) or find_antecedent(tokens, list_start)
    if next_tag in tagset.ADJECTIVAL + tagset.LEXICAL_VERB + tagset.COMMA:
        return None
    adverbs_start = tokens.skip_backward(_PRECEDING_ADVERBS, index)
    verb_index = tokens.skip_backward(_VERB_AND_OBJECT, adverbs_start)
    if verb_index == adverbs_start:
        return None
    return find_subjects(tokens, verb_index) or None


def find_emoji_targets(tokens: TokenSequence, index: int) -> Targets:
    """Accept only the first of a repeated emoji, so that the repetition is one opinion."""
    return [] if tokens.words[index] != tokens.words[index - 1] else None
