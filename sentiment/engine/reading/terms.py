"""Opinion words as PREF extracts them (5.2.2, 5.3.2): every adjective, with its nearest noun."""

from collections.abc import Iterator

from sentiment.engine.reading import tagset
from sentiment.engine.reading.feature_keys import extract_feature, make_feature_key
from sentiment.engine.reading.tag_patterns import compile_forward
from sentiment.engine.reading.tokeniser import TokenSequence
from sentiment.engine.records import NEGATION_PREFIX, Term

_ADJECTIVE_OR_NEGATOR = compile_forward("[ADJECTIVAL NOT]")
_NOUN_SEQUENCE = compile_forward("NOMINAL+")
_COLLAPSE_NOUN_TAGS = str.maketrans(
    dict.fromkeys(tagset.NOMINAL + tagset.EVALUATIVE_NOUN, tagset.NOUN)
)


def extract_terms(tokens: TokenSequence, in_title: bool) -> Iterator[Term]:
    """Yield a term for each adjective, negated if a negator precedes it in its sentence.

    Of two equidistant nouns the later wins, since English adjectives precede their nouns. The
    feature is the noun's whole compound ("traffic flow"), so terms and opinions share their keys.
    """
    tags = tokens.tags.translate(_COLLAPSE_NOUN_TAGS)
    sentence_end = 0
    previous_noun = next_noun = 0  # token indices, or -1 if the sentence has no such noun
    prefix = ""
    for match in _ADJECTIVE_OR_NEGATOR.finditer(tags):
        index = match.start()
        if index > sentence_end:
            previous_noun = -1
            next_noun = tags.rfind(tagset.SENTENCE_END, sentence_end, index)  # forces the search
            sentence_end = tags.find(tagset.SENTENCE_END, index)
            prefix = ""
        if match[0] == tagset.NOT:
            prefix = NEGATION_PREFIX
            continue
        if 0 <= next_noun < index:  # each gap between two nouns is searched only once
            previous_noun = tags.rfind(tagset.NOUN, next_noun, index)
            next_noun = tags.find(tagset.NOUN, index, sentence_end)
        is_next_nearer = previous_noun < 0 or 0 <= next_noun - index <= index - previous_noun
        noun = next_noun if is_next_nearer else previous_noun
        if noun < 0:
            feature_key = ""
        elif tags[noun - 1] != tagset.NOUN and tags[noun + 1] != tagset.NOUN:
            feature_key = make_feature_key(tokens.words[noun])
        else:
            compound = tokens.match_forward(_NOUN_SEQUENCE, noun)
            feature_key, _ = extract_feature(tokens, compound.end() if compound else noun + 1)
        yield Term(prefix + tokens.words[index], feature_key, in_title)
