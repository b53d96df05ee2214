"""Rule-based subjectivity detection, which decides whether the default model abstains."""

from dataclasses import dataclass

from reviewsite.numeric.config import ModelConfig, hyperparameter
from sentiment.engine.corpus import Document
from sentiment.engine.reading import tagset
from sentiment.engine.reading.entities import is_in_proper_name
from sentiment.engine.reading.phrase_matcher import merge_idioms
from sentiment.engine.reading.polarity_lexicon import load_word_polarities
from sentiment.engine.reading.tagger import tag_text
from sentiment.engine.reading.tokeniser import TokenSequence
from sentiment.engine.records import Subject

_EVALUATIVE_TAGS = (
    tagset.EVALUATIVE_ADJ + tagset.EMOTION_ADJ + tagset.EMOTION_VERB + tagset.EVALUATIVE_NOUN
)
_PERSONAL_TAGS = tagset.FIRST_PERSON + tagset.SECOND_PERSON


@dataclass(frozen=True, kw_only=True)
class SubjectivityConfig(ModelConfig):
    polar_word_threshold: float = hyperparameter(0.3, ge=0, le=1)
    """A word is polar if the magnitude of its lexicon polarity exceeds this."""
    min_polar_words_personal: int = hyperparameter(1, ge=1)
    """The polar words that a long text needs, if it has a first- or second-person pronoun."""
    min_polar_words_impersonal: int = hyperparameter(4, ge=1)
    """The polar words that a long text needs, if it has no such pronoun."""
    min_sentence_count: int = hyperparameter(3, ge=1)
    """A text is long if it has at least this many sentences, and `min_token_count` tokens."""
    min_token_count: int = hyperparameter(30, ge=1)


def has_sentiment_evidence(document: Document, config: SubjectivityConfig) -> bool:
    """Return whether `document` is in English and expresses enough sentiment to be rated.

    An extracted opinion suffices. So does an evaluative word together with "I", "we" or "you".
    Other polar words may only name the topic ("war", "friend"), so they count only in a long text.
    """
    if not document.analysis.is_english:
        return False
    if document.analysis.opinions:
        return True
    title_tokens = _tag_with_idioms(document.title)
    text_tokens = _tag_with_idioms(document.text)
    tagged_words = [
        (tokens.words[index], tag)
        for tokens in (title_tokens, text_tokens)
        for index, tag in enumerate(tokens.tags)
        if tag != tagset.SENTENCE_END and not is_in_proper_name(tokens, index)
    ]
    is_personal = any(tag in _PERSONAL_TAGS for _, tag in tagged_words)
    if is_personal and any(tag in _EVALUATIVE_TAGS for _, tag in tagged_words):
        return True
    polarities = load_word_polarities()
    polar_word_count = sum(
        abs(polarities.get(word, 0)) > config.polar_word_threshold for word, _ in tagged_words
    )
    min_polar_words = (
        config.min_polar_words_personal if is_personal else config.min_polar_words_impersonal
    )
    return polar_word_count >= min_polar_words and _is_long_text(text_tokens, config)


def _tag_with_idioms(text: str) -> TokenSequence:
    tokens = tag_text(text, Subject())
    merge_idioms(tokens)
    return tokens


def _is_long_text(tokens: TokenSequence, config: SubjectivityConfig) -> bool:
    sentence_lengths = [len(tags) for tags in tokens.tags.split(tagset.SENTENCE_END) if tags]
    return (
        len(sentence_lengths) >= config.min_sentence_count
        and sum(sentence_lengths) >= config.min_token_count
    )
