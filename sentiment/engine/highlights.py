"""Splitting a review's text into labelled segments, for highlighting features and opinions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sentiment.engine.aspect_opinions import FeatureOpinion

FEATURE_LABEL = "feature"


class TextSegment(NamedTuple):
    text: str
    label: str
    """A `Polarity` for an opinion, `FEATURE_LABEL` for a feature, or "" for plain text."""


def highlight_opinions(
    source_text: str, opinions: Iterable[FeatureOpinion], start: int = 0, end: int | None = None
) -> list[TextSegment]:
    """Return non-empty segments whose concatenation is `source_text[start:end]`.

    If two spans overlap, only the earlier one is labelled.
    """
    if end is None:
        end = len(source_text)
    spans: list[tuple[int, int, str]] = []
    for opinion in opinions:
        raw_opinion = opinion.raw_opinion
        spans.append((raw_opinion.start, raw_opinion.end, opinion.polarity))
        spans.append((raw_opinion.feature_start, raw_opinion.feature_end, FEATURE_LABEL))
    segments = []
    offset = start
    for span_start, span_end, label in sorted(spans):
        if offset <= span_start < span_end <= end:
            segments.append(TextSegment(source_text[offset:span_start], ""))
            segments.append(TextSegment(source_text[span_start:span_end], label))
            offset = span_end
    segments.append(TextSegment(source_text[offset:end], ""))
    return [segment for segment in segments if segment.text]


def highlight_sentences(opinions: Iterable[FeatureOpinion]) -> list[list[TextSegment]]:
    """Return the segments of each distinct sentence that contains one of `opinions`."""
    opinions_by_sentence = defaultdict(list)
    for opinion in opinions:
        raw_opinion = opinion.raw_opinion
        sentence = (opinion.source_text, raw_opinion.sentence_start, raw_opinion.sentence_end)
        opinions_by_sentence[sentence].append(opinion)
    return [
        highlight_opinions(source_text, sentence_opinions, start, end)
        for (source_text, start, end), sentence_opinions in opinions_by_sentence.items()
    ]
