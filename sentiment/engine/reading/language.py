"""Detection of English, the only language that the tagger supports (6.4.1)."""

from collections.abc import Sequence

from sentiment.engine.reading import tagset
from sentiment.engine.reading.resources import ContextList, load_context_list
from sentiment.engine.reading.tokeniser import TokenSequence

_LANGUAGE_NEUTRAL_TAGS = (
    tagset.BOUNDARY
    + tagset.COMMA
    + tagset.NUMBER
    + tagset.ITEM_MENTION
    + tagset.ATTRIBUTE_MENTION
    + tagset.PROPER_NOUN
)
_OPINION_TAGS = tagset.EVALUATIVE_ADJ + tagset.EMOTION_VERB + tagset.EVALUATIVE_NOUN
_OPINION_WORD_WEIGHT = 2
_FOREIGN_WORD_WEIGHT = 3
_ACCENTED_WORD_WEIGHT = 2


def is_english(token_sequences: Sequence[TokenSequence]) -> bool:
    """Return True unless the evidence for another language outweighs the evidence for English.

    Foreign words, accented unknown words, and unknown words after the first (which may be a typo)
    count against English. English words count for it, and opinion words count double. Proper nouns
    and cognates ("terrible") count for neither.
    """
    tags = "".join(tokens.tags for tokens in token_sequences)
    foreign_count = tags.count(tagset.FOREIGN)
    non_english_count = foreign_count + tags.count(tagset.UNKNOWN)
    if non_english_count * _FOREIGN_WORD_WEIGHT < tags.count(tagset.DETERMINER):
        return True  # a fast path, which most reviews take
    cognates = load_context_list(ContextList.COGNATE)
    english_score = 0
    unknown_words = set()
    for tokens in token_sequences:
        for word, tag in zip(tokens.words, tokens.tags, strict=True):
            if tag in _LANGUAGE_NEUTRAL_TAGS or tag == tagset.FOREIGN or word in cognates:
                continue
            if tag == tagset.UNKNOWN:
                unknown_words.add(word)
            else:
                english_score += _OPINION_WORD_WEIGHT if tag in _OPINION_TAGS else 1
    accented_count = sum(not word.isascii() for word in unknown_words)
    foreign_score = (
        _FOREIGN_WORD_WEIGHT * foreign_count
        + _ACCENTED_WORD_WEIGHT * accented_count
        + max(len(unknown_words) - 1, 0)
    )
    return english_score >= foreign_score
