from hypothesis import given
from hypothesis import strategies as st

from sentiment.engine.highlights import highlight_opinions, highlight_sentences
from sentiment.engine.orientation import OrientationModel
from sentiment.opinion_resolver import OpinionResolver
from tests.sentiment.factories import make_text_document

TOKENS = "the music plot is not very good dull and but loved it . , ! <br /> 😍 “ ”"


def resolve_opinions(text):
    resolver = OpinionResolver(OrientationModel.fit([]), feature_rules={})
    return resolver.resolve("", text, make_text_document(None, text).analysis.opinions)


def join_segments(segments):
    return "".join(segment.text for segment in segments)


def test_feature_and_opinion_spans_are_labelled():
    text = "The plot is not very good."
    assert highlight_opinions(text, resolve_opinions(text)) == [
        ("The ", ""),
        ("plot", "feature"),
        (" is ", ""),
        ("not very good", "negative"),
        (".", ""),
    ]


def test_sentence_with_several_opinions_is_returned_once():
    opinions = resolve_opinions("We came early. The music is loud and awful and dull. Then home.")
    [sentence] = highlight_sentences(opinions)
    assert join_segments(sentence).startswith("The music is loud")


@given(st.lists(st.sampled_from(TOKENS.split()), max_size=30).map(" ".join))
def test_segments_concatenate_to_the_source_text(text):
    assert join_segments(highlight_opinions(text, resolve_opinions(text))) == text
