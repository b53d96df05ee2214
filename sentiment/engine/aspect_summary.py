"""Feature-based opinion summaries: which features a set of reviews praises and criticises."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from sentiment.engine.aspect_opinions import FeatureOpinion
from sentiment.engine.orientation import Polarity
from sentiment.engine.records import ITEM_FEATURE

_MAX_PRAISED_FEATURES = 24
_SPARSE_MENTION_THRESHOLD = 40
"""With fewer mentions than this in total, a summary also lists features mentioned only once."""
_MAX_ACRONYM_LENGTH = 3


class FeatureCounts(NamedTuple):
    """The number of reviews that praise a feature, and the number that criticise it.

    A review counts at most once for each polarity.
    """

    key: str
    name: str
    praise: int
    criticism: int

    @property
    def mention_count(self) -> int:
        return self.praise + self.criticism


class FeatureSummary(NamedTuple):
    """Two rankings instead of a net score, so that praise never cancels a complaint."""

    praised: list[FeatureCounts]
    criticised: list[FeatureCounts]


def has_specific_feature(opinion: FeatureOpinion) -> bool:
    """Return whether `opinion` is about a feature, other than the item as a whole."""
    return opinion.key not in ("", ITEM_FEATURE)


def count_features(
    opinions_by_review: Iterable[Sequence[FeatureOpinion]], names_by_key: Mapping[str, str]
) -> list[FeatureCounts]:
    """Count reviews by feature. A key absent from `names_by_key` gets its most common spelling."""
    review_counts: Counter[tuple[str, Polarity]] = Counter()
    spellings_by_key: dict[str, Counter[str]] = defaultdict(Counter)
    for review_opinions in opinions_by_review:
        opinions = list(filter(has_specific_feature, review_opinions))
        review_counts.update({(opinion.key, opinion.polarity) for opinion in opinions})
        for opinion in opinions:
            spellings_by_key[opinion.key][opinion.feature_label] += 1
    return [
        FeatureCounts(
            key=key,
            name=names_by_key.get(key) or get_most_common_spelling(spellings),
            praise=review_counts[key, Polarity.POSITIVE],
            criticism=review_counts[key, Polarity.NEGATIVE],
        )
        for key, spellings in spellings_by_key.items()
    ]


def summarise_features(features: Sequence[FeatureCounts]) -> FeatureSummary:
    """Rank `features` by praise and by criticism. Only the praise is truncated.

    A count of two or more is always eligible. A count of one is eligible only if there are few
    mentions in total, and the opposite polarity does not outnumber it.
    """
    is_sparse = sum(feature.mention_count for feature in features) < _SPARSE_MENTION_THRESHOLD
    praised = _rank_features(features, lambda feature: feature.praise, is_sparse)
    criticised = _rank_features(features, lambda feature: feature.criticism, is_sparse)
    return FeatureSummary(praised=praised[:_MAX_PRAISED_FEATURES], criticised=criticised)


def get_most_common_spelling(spellings: Counter[str]) -> str:
    """Prefer lower case in a tie, and convert an upper-case spelling unless it is an acronym."""
    name = max(spellings, key=lambda spelling: (spellings[spelling], spelling))
    return name.lower() if name.isupper() and len(name) > _MAX_ACRONYM_LENGTH else name


def _rank_features(
    features: Sequence[FeatureCounts],
    get_count: Callable[[FeatureCounts], int],
    include_single_mentions: bool,
) -> list[FeatureCounts]:
    """Sort by count * (count / mentions), so that 12 complaints in 700 rank below 10 in 20."""

    def is_eligible(feature: FeatureCounts) -> bool:
        if get_count(feature) == 1:
            return include_single_mentions and max(feature.praise, feature.criticism) == 1
        return get_count(feature) > 1

    def get_sort_key(feature: FeatureCounts) -> tuple[float, str]:
        return -(get_count(feature) ** 2) / feature.mention_count, feature.name

    return sorted(filter(is_eligible, features), key=get_sort_key)
