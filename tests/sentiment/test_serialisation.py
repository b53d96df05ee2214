"""The stored JSON layout is a released format. The literals here must never change."""

import json

from sentiment.engine.records import Opinion, Term
from sentiment.serialisation import (
    decode_opinions,
    decode_term_words,
    decode_terms,
    encode_opinions,
    encode_terms,
)


def test_terms_keep_the_released_layout():
    terms = (Term(word="NOT_good", feature="plot", in_title=True),)
    stored_json = '[["NOT_good","plot",true]]'
    assert encode_terms(terms) == stored_json
    assert decode_terms(json.loads(stored_json)) == terms
    assert list(decode_term_words(json.loads(stored_json))) == ["NOT_good"]


def test_opinions_keep_the_released_layout():
    opinion = Opinion(
        feature="plot",
        word="thin",
        prior=-0.4,
        in_title=False,
        feature_start=4,
        feature_end=8,
        start=12,
        end=16,
        sentence_start=0,
        sentence_end=17,
    )
    stored_json = '[["plot","thin",-0.4,false,4,8,12,16,0,17]]'
    assert encode_opinions([opinion]) == stored_json
    assert decode_opinions(json.loads(stored_json)) == (opinion,)
