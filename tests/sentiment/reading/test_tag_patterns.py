from sentiment.engine.reading.tag_patterns import compile_backward
from sentiment.engine.reading.tagset import (
    COMMA,
    DETERMINER,
    EVALUATIVE_ADJ,
    NOUN,
    PROPER_NOUN,
    SENTENCE_END,
)


def test_backward_pattern_is_written_in_text_order():
    pattern = compile_backward(
        "(?= SENTENCE_END) DETERMINER (?: EVALUATIVE_ADJ NOUN | PROPER_NOUN )"
    )
    assert pattern.match((SENTENCE_END + DETERMINER + EVALUATIVE_ADJ + NOUN)[::-1])
    assert not pattern.match((SENTENCE_END + DETERMINER + NOUN + EVALUATIVE_ADJ)[::-1])
    assert not pattern.match((COMMA + DETERMINER + PROPER_NOUN)[::-1])
