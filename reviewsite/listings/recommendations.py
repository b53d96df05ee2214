"""Inputs to the recommender that the pages and the API derive in the same way."""

from collections.abc import Iterable

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Item
from sentiment.engine.aspect_summary import FeatureCounts
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import get_item_profile, get_member_feature_counts

MAX_RANKED_ITEMS = 480
"""Every page of recommendations is a slice of one ranking of this length, so none overlap."""


def select_often_praised(feature_counts: Iterable[FeatureCounts]) -> dict[str, int]:
    """Return {key: praise count} of the features praised repeatedly, and more than criticised."""
    return {
        feature.key: feature.praise
        for feature in feature_counts
        if feature.praise > max(feature.criticism, 1)
    }


def get_item_praise(item: Item) -> dict[str, int]:
    """Return the features that the reviews of `item` often praise, with their counts."""
    resolver = OpinionResolver.for_catalogue(item.catalogue)
    return select_often_praised(get_item_profile(item, resolver).summary.praised)


def get_member_praise(member: Member, catalogue: Catalogue) -> dict[str, int]:
    """Return the features that `member` often praises in `catalogue`, with their counts."""
    resolver = OpinionResolver.for_catalogue(catalogue)
    return select_often_praised(get_member_feature_counts(member, catalogue, resolver))
