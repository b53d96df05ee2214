"""Extraction of the feature:opinion pairs that members see, by syntax rather than distance."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sentiment.engine.reading import adjective_targets, modality, predicate_targets, tagset
from sentiment.engine.reading.entities import is_in_proper_name
from sentiment.engine.reading.feature_keys import extract_feature
from sentiment.engine.reading.narrative_filter import has_plot_summary, is_narrative
from sentiment.engine.reading.negation import find_implicit_negation_start, find_negation_start
from sentiment.engine.reading.noun_phrases import Targets, find_antecedent
from sentiment.engine.reading.polarity import is_unintended, resolve_sense
from sentiment.engine.reading.tag_patterns import compile_backward, compile_forward
from sentiment.engine.reading.tokeniser import Span, TokenSequence
from sentiment.engine.records import ITEM_FEATURE, Opinion

_TARGET_FINDERS: dict[str, Callable[[TokenSequence, int], Targets]] = {
    tagset.EVALUATIVE_ADJ: adjective_targets.find_adjective_targets,
    tagset.DESCRIPTIVE_ADJ: adjective_targets.find_adjective_targets,
    tagset.SIZE_ADJ: adjective_targets.find_adjective_targets,
    tagset.ADJECTIVE: adjective_targets.find_adjective_targets,
    tagset.EMOTION_ADJ: adjective_targets.find_emotion_adjective_targets,
    tagset.EMOTION_VERB: predicate_targets.find_emotion_verb_targets,
    tagset.ADVICE_VERB: predicate_targets.find_advice_verb_targets,
    tagset.EVALUATIVE_VERB: predicate_targets.find_evaluative_verb_targets,
    tagset.LACK_VERB: predicate_targets.find_lack_verb_targets,
    tagset.NOT: predicate_targets.find_negator_targets,
    tagset.ACTION_VERB: predicate_targets.find_action_verb_targets,
    tagset.EVALUATIVE_NOUN: predicate_targets.find_evaluative_noun_targets,
    tagset.EVALUATIVE_ADV: predicate_targets.find_evaluative_adverb_targets,
    tagset.EMOJI: predicate_targets.find_emoji_targets,
}
# The lookarounds reject most ADJECTIVE, SIZE_ADJ and NOT tokens, far more cheaply than Python can.
_OPINION_WORD_CANDIDATE = compile_forward(
    """[EVALUATIVE_ADJ DESCRIPTIVE_ADJ SIZE_ADJ ADJECTIVE EMOTION_ADJ EMOTION_VERB ADVICE_VERB
        EVALUATIVE_VERB LACK_VERB EVALUATIVE_NOUN EVALUATIVE_ADV EMOJI ACTION_VERB NOT]
    (?: (?<! [ADJECTIVE SIZE_ADJ NOT])
      | (?<= TOO .)
      | (?<= [BE DEGREE_ADV NOT AND COMMA] ADJECTIVE) (?! NOMINAL)
      | (?<= SIZE_ADJ) (?! [PERSON_NOUN GENERIC_NOUN PROPER_NOUN ITEM_MENTION])
      | (?<= NOT) (?= COMMON_NOUN) )"""
)
# "it is nice [to] see", where "it" is a dummy subject
_EXTRAPOSED_CLAUSE = compile_forward("ADVERB? [TO THAT]")
# "[one of the best] films"
_PARTITIVE_PHRASE = compile_backward(
    "(?: [DETERMINER PREPOSITION OF] )? DETERMINER [ADVERBIAL ADJECTIVAL COORDINATOR NOMINAL]*"
)
_FEATURE_TAGS = (
    tagset.COMMON_NOUN
    + tagset.PERSON_NOUN
    + tagset.PROPER_NOUN
    + tagset.ITEM_MENTION
    + tagset.ATTRIBUTE_MENTION
)
_MAX_HIGHLIGHTED_NEGATION_TOKENS = 4
_IMPLICIT_ITEM = (None,)
"""The resolved targets of an opinion on the item that does not name it: "Loved it!"."""


class _Sentence(NamedTuple):
    span: Span
    """Its tokens, so `span.end` is the index of its SENTENCE_END."""
    start_offset: int
    end_offset: int
    is_plain_statement: bool


def extract_opinions(tokens: TokenSequence, in_title: bool) -> Iterator[Opinion]:
    """Yield the opinions of `tokens` in text order, one for each opinion word and target."""
    in_plot_summary = has_plot_summary(tokens.tags)
    sentence = None
    for match in _OPINION_WORD_CANDIDATE.finditer(tokens.tags):
        index = match.start()
        syntactic_targets = _TARGET_FINDERS[match[0]](tokens, index)
        if syntactic_targets is None:
            continue
        if sentence is None or index > sentence.span.end:
            sentence = _find_sentence(tokens, index)
        targets = [
            target
            for target in _resolve_references(tokens, index, syntactic_targets)
            if not is_narrative(tokens, index, target, sentence.span, in_plot_summary)
        ]
        if targets and not is_in_proper_name(tokens, index):
            yield from _build_opinions(tokens, index, targets, sentence, in_title)


def _find_sentence(tokens: TokenSequence, index: int) -> _Sentence:
    span = Span(
        tokens.tags.rfind(tagset.SENTENCE_END, 0, index) + 1,
        tokens.tags.find(tagset.SENTENCE_END, index),
    )
    has_final_punctuation = tokens.words[span.end].startswith((".", "!", "?", "…"))
    return _Sentence(
        span,
        start_offset=tokens.get_start_offset(span.start),
        end_offset=tokens.end_offsets[span.end if has_final_punctuation else span.last],
        is_plain_statement=modality.is_plain_statement(tokens, span),
    )


def _resolve_references(
    tokens: TokenSequence, index: int, targets: list[Span]
) -> Sequence[Span | None]:
    """Replace a pronoun in `targets` with its antecedent, or with None if it means the item."""
    if not targets:
        return _IMPLICIT_ITEM
    tags = tokens.tags
    start = targets[0].start
    tag = tags[start]
    if tag in tagset.FIRST_PERSON + tagset.SECOND_PERSON:
        return ()
    if tag == tagset.GENERIC_NOUN and tags[start - 1] == tagset.THIS:  # "this one"
        return _IMPLICIT_ITEM
    if tags[targets[0].last] == tagset.ITEM_PLURAL:  # "one of the best films" evaluates the item
        first_word = tokens.words[tokens.skip_backward(_PARTITIVE_PHRASE, start)]
        return _IMPLICIT_ITEM if first_word in ("one of", "among", "amongst") else targets
    if tag not in tagset.IT + tagset.THEY:
        return targets
    if tag == tagset.IT and start < index and tokens.match_forward(_EXTRAPOSED_CLAUSE, index + 1):
        return _IMPLICIT_ITEM if tags[index] == tagset.EVALUATIVE_ADJ else ()
    if tokens.words[start] != "this" and (antecedent := find_antecedent(tokens, start)):
        return antecedent
    return _IMPLICIT_ITEM if tag == tagset.IT else targets


def _build_opinions(
    tokens: TokenSequence,
    index: int,
    targets: list[Span | None],
    sentence: _Sentence,
    in_title: bool,
) -> Iterator[Opinion]:
    """Yield an opinion on each of `targets`, unless the word at `index` is not asserted."""
    negation_start = None
    if not sentence.is_plain_statement:
        negation_start = find_implicit_negation_start(tokens, index)
        if negation_start is None:
            if modality.is_hypothetical(tokens, index, sentence.span):
                if not modality.is_contradicted(tokens, index):
                    return
                negation_start = index
            elif modality.is_questioned(tokens, index, sentence.span):
                return
            else:
                negation_start = find_negation_start(tokens, index)
    for target in targets:
        noun = tokens.words[target.last] if target else ""
        sense = resolve_sense(tokens, index, noun, is_negated=negation_start is not None)
        if sense is None:
            continue
        start, end = _get_highlight_offsets(tokens, index, negation_start, target)
        if target and tokens.tags[target.last] in _FEATURE_TAGS:
            feature_key, feature_index = extract_feature(tokens, target.end, target.start)
            feature_start = tokens.get_start_offset(feature_index)
            feature_end = tokens.end_offsets[target.last]
        else:
            feature_key = "" if target else ITEM_FEATURE
            feature_start = feature_end = start
        yield Opinion(
            feature=feature_key,
            word=sense.word,
            prior=sense.prior,
            in_title=in_title,
            feature_start=feature_start,
            feature_end=feature_end,
            start=start,
            end=end,
            sentence_start=sentence.start_offset,
            sentence_end=sentence.end_offset,
        )


def _get_highlight_offsets(
    tokens: TokenSequence, index: int, negation_start: int | None, target: Span | None
) -> tuple[int, int]:
    """Return the character range of the opinion word at `index`, with its modifiers.

    The range includes a nearby negation, unless it would then overlap `target`.
    """
    tags = tokens.tags
    has_modifier = tags[index - 1] in tagset.DEGREE_ADV + tagset.TOO or is_unintended(tokens, index)
    first_index = index - 1 if has_modifier else index
    if (
        negation_start is not None
        and index - _MAX_HIGHLIGHTED_NEGATION_TOKENS <= negation_start < index
        and not (target and negation_start <= target.start < index)
    ):
        first_index = negation_start
    has_participle = tags[index : index + 2] == tagset.EVALUATIVE_ADV + tagset.PARTICIPLE
    last_index = index + 1 if has_participle else index
    return tokens.get_start_offset(first_index), tokens.end_offsets[last_index]
