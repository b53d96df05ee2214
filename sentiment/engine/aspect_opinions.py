"""Feature:opinion pairs with their final polarity and the author's original wording."""

from typing import NamedTuple

from sentiment.engine.orientation import Polarity
from sentiment.engine.records import Opinion


def get_role_name(generalised_feature: str) -> str:
    """Return "lead actor" for the feature "_LEAD_ACTOR"."""
    return generalised_feature.replace("_", " ").strip().lower()


class FeatureOpinion(NamedTuple):
    """An `Opinion` after a catalogue's orientation model and feature rules have been applied."""

    key: str
    """The feature key, after any merging."""
    polarity: Polarity
    raw_opinion: Opinion
    source_text: str
    """The review's title or its text: the string that the offsets in `raw_opinion` index."""

    @property
    def feature_text(self) -> str:
        return self.source_text[self.raw_opinion.feature_start : self.raw_opinion.feature_end]

    @property
    def feature_label(self) -> str:
        """`feature_text` with normalised whitespace or, for a person, their role: "director"."""
        if self.raw_opinion.feature.startswith("_"):
            return get_role_name(self.raw_opinion.feature)
        return " ".join(self.feature_text.split())

    @property
    def opinion_text(self) -> str:
        return self.source_text[self.raw_opinion.start : self.raw_opinion.end]
