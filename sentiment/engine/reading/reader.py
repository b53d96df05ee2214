"""The analysis pipeline for one review."""

from sentiment.engine.reading.explicit_rating import extract_explicit_rating
from sentiment.engine.reading.language import is_english
from sentiment.engine.reading.opinions import extract_opinions
from sentiment.engine.reading.phrase_matcher import merge_idioms
from sentiment.engine.reading.tagger import tag_text
from sentiment.engine.reading.terms import extract_terms
from sentiment.engine.reading.tokeniser import TokenSequence
from sentiment.engine.records import Opinion, Subject, Term, TextAnalysis


def read(title: str, text: str, subject: Subject) -> TextAnalysis:
    """Analyse the `title` and `text` of a review of `subject`.

    An explicit rating in `text` overrides one in `title`. A review that is not in English has no
    opinions.
    """
    terms: list[Term] = []
    opinions: list[Opinion] = []
    token_sequences: list[TokenSequence] = []
    stated_share = None
    for in_title, content in ((True, title), (False, text)):
        if not content:
            continue
        tokens = tag_text(content, subject)
        token_sequences.append(tokens)
        terms += extract_terms(tokens, in_title)
        if (rating := extract_explicit_rating(tokens)) is not None:
            stated_share = rating
        merge_idioms(tokens)  # after `extract_terms`, because PREF counts single words
        opinions += extract_opinions(tokens, in_title)
    is_english_text = is_english(token_sequences)
    return TextAnalysis(
        terms=tuple(terms),
        opinions=tuple(opinions) if is_english_text else (),
        stated_share=stated_share,
        is_english=is_english_text,
    )
