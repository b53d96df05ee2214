"""A filter for opinion words that describe a story's characters and events, not the item."""

from sentiment.engine.reading import tagset
from sentiment.engine.reading.resources import ContextList, load_context_list
from sentiment.engine.reading.tag_patterns import (
    MAX_WINDOW_TOKENS,
    compile_backward,
    compile_forward,
)
from sentiment.engine.reading.tokeniser import Span, TokenSequence

_THIRD_PERSON = compile_forward("[HE_SHE HIS_HER PERSON_NOUN]")
_PREMODIFIERS = compile_backward("DETERMINER [ADVERBIAL ADJECTIVAL COORDINATOR]*")

_MIN_THIRD_PERSON_MENTIONS = 4
_MIN_THIRD_TO_FIRST_PERSON_RATIO = 0.5
_NON_NARRATIVE_TARGET_TAGS = tagset.ASPECT_NOUN + tagset.ITEM_MENTION
_PERFORMER_TAGS = tagset.PROPER_NOUN + tagset.ATTRIBUTE_MENTION + tagset.HE_SHE
_WEAK_OPINION_TAGS = tagset.DESCRIPTIVE_ADJ + tagset.SIZE_ADJ + tagset.ADJECTIVE + tagset.LACK_VERB
# After one of these, "as" introduces a role: "superb as", "Hale as", "her performance as".
_PRE_ROLE_TAGS = (
    tagset.EVALUATIVE_ADJ
    + tagset.PROPER_NOUN
    + tagset.ATTRIBUTE_MENTION
    + tagset.ASPECT_NOUN
    + tagset.EVALUATIVE_ADV
    + tagset.EVALUATIVE_VERB
)


def has_plot_summary(tags: str) -> bool:
    """Return whether third-person mentions are frequent, both in total and relative to "I"."""
    min_mentions = max(
        _MIN_THIRD_PERSON_MENTIONS,
        _MIN_THIRD_TO_FIRST_PERSON_RATIO * tags.count(tagset.FIRST_PERSON),
    )
    return len(_THIRD_PERSON.findall(tags)) >= min_mentions


def is_narrative(
    tokens: TokenSequence, index: int, target: Span | None, sentence: Span, in_plot_summary: bool
) -> bool:
    """Return whether the word at `index` only describes `target`, as in "a beautiful princess".

    A `target` of None is the item. `in_plot_summary` is `has_plot_summary` of the whole text.
    """
    tags = tokens.tags
    if target is None or (head_tag := tags[target.last]) in _NON_NARRATIVE_TARGET_TAGS:
        return False
    if head_tag == tagset.PERSON_NOUN:
        # Conduct towards the author is an opinion: "the man at the desk was rude".
        conduct_adjectives = load_context_list(ContextList.CONDUCT_ADJ)
        return in_plot_summary or tokens.words[index] not in conduct_adjectives
    if index < target.start and _describes_role(tokens, index):
        return True
    if tags[index] in _WEAK_OPINION_TAGS:
        return in_plot_summary or head_tag == tagset.HE_SHE
    if not in_plot_summary or head_tag in _PERFORMER_TAGS or target.start < index:
        return False
    window_start = max(sentence.start, index - MAX_WINDOW_TOKENS)
    window_end = min(sentence.end, index + MAX_WINDOW_TOKENS)
    return (
        bool(_THIRD_PERSON.search(tags, window_start, window_end))
        and tags.find(tagset.FIRST_PERSON, window_start, window_end) < 0
    )


def _describes_role(tokens: TokenSequence, index: int) -> bool:
    """Return True for "vile" in "she is superb as the vile landlady" or "he plays a vile clerk"."""
    phrase_start = tokens.skip_backward(_PREMODIFIERS, index)
    if phrase_start == index:
        return False
    preceding_word = tokens.words[phrase_start - 1]
    return preceding_word in load_context_list(ContextList.PORTRAYAL_VERB) or (
        preceding_word == "as" and tokens.tags[phrase_start - 2] in _PRE_ROLE_TAGS
    )
