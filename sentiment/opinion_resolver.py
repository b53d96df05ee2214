"""Applying a catalogue's orientation model and feature rules to extracted opinions."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from reviewsite.catalogue.models import Catalogue
from sentiment.engine.aspect_opinions import FeatureOpinion, get_role_name
from sentiment.engine.orientation import OrientationModel
from sentiment.engine.reading.feature_keys import make_feature_key
from sentiment.engine.records import ITEM_FEATURE, Opinion
from sentiment.feature_selectors import list_feature_rules
from sentiment.inference import get_serving_orientations
from sentiment.models import Feature


@dataclass(frozen=True)
class OpinionResolver:
    orientations: OrientationModel
    feature_rules: Mapping[str, Feature]
    """Each rule, under every feature key that it covers."""

    @classmethod
    def for_catalogue(cls, catalogue: Catalogue) -> Self:
        rules = {key: rule for rule in list_feature_rules(catalogue.id) for key in rule.keys}
        return cls(get_serving_orientations(catalogue), rules)

    @property
    def cache_key(self) -> Hashable:
        """Differs between any two resolvers that could give different results."""
        rule_states = (
            (key, rule.name, rule.canonical_key, rule.is_muted)
            for key, rule in self.feature_rules.items()
        )
        return self.orientations.fingerprint, *rule_states

    @property
    def feature_names(self) -> dict[str, str]:
        """The display name of each feature key that has a rule."""
        return {key: rule.name for key, rule in self.feature_rules.items()}

    def resolve(self, title: str, text: str, opinions: Iterable[Opinion]) -> list[FeatureOpinion]:
        """Classify one review's `opinions`, merge their features, and drop the muted ones."""
        resolved = []
        for opinion in opinions:
            key = opinion.feature
            if key.startswith("_") and key != ITEM_FEATURE:
                # "Coen", generalised to _DIRECTOR, gets the same key as "the director".
                key = make_feature_key(get_role_name(key))
            if rule := self.feature_rules.get(key):
                if rule.is_muted:
                    continue
                key = rule.canonical_key
            polarity = self.orientations.classify_opinion(opinion)
            source_text = title if opinion.in_title else text
            resolved.append(FeatureOpinion(key, polarity, opinion, source_text))
        return resolved
