"""The generative model of preferences: which items a member reviews, and how they rate them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from random import Random
from typing import NamedTuple

from reviewsite.demo.engine.records import CatalogueItem

CATEGORY_TYPE = ""
"""The `type_slug` of a category's tag. No attribute type has an empty slug."""

# Item popularity follows the Zipf-Mandelbrot law, (rank + offset) ** -exponent.
POPULARITY_RANK_OFFSET = 6
POPULARITY_EXPONENT = 0.8
POPULARITY_RANK_NOISE = 0.8
"""Items are ranked by their quality plus Gaussian noise with this standard deviation."""
FAVOURITE_POPULARITY_EXPONENT = 0.4
"""Flattens popularity within a favourite tag, since fans also review its obscure items."""

# A tag's weight is min(item_count, cap) ** exponent, times log-normal noise. This concentrates
# members on a few large tags, so that association rules have enough support on a small site.
TAG_SIZE_CAP = 8
TAG_SIZE_EXPONENT = 3

MAX_FAVOURITE_CATEGORIES = 2
FAVOURITE_ATTRIBUTE_COUNT = 2
DISLIKED_CATEGORY_COUNT = 2
FAVOURITE_ITEM_FRACTION = 0.75
"""The fraction of a member's items that is reached by sampling from their favourite tags."""
MAX_SAMPLING_ROUNDS = 4

# The terms of a rating, all in stars.
BASE_RATING = 3.1
FIRST_FAVOURITE_BONUS = 1.05
EXTRA_FAVOURITE_BONUS = 0.3
DISLIKE_PENALTY = 1.3
ITEM_QUALITY_STD = 0.4
MEMBER_BIAS_STD = 0.3
RATING_NOISE_STD = 0.6


class Tag(NamedTuple):
    """A category or an attribute value."""

    type_slug: str
    value: str


class WeightedSampler[T]:
    """Weighted sampling with replacement, in logarithmic time per draw."""

    def __init__(self, weights: dict[T, float]) -> None:
        self.population = list(weights)
        self._cumulative_weights = list(accumulate(weights.values()))

    def sample(self, count: int, rng: Random) -> list[T]:
        """Return `count` elements, or none if the population is empty."""
        if not self.population:
            return []
        return rng.choices(self.population, cum_weights=self._cumulative_weights, k=count)


@dataclass(frozen=True, slots=True)
class MemberPreferences:
    favourite_tags: tuple[Tag, ...]
    disliked_tags: tuple[Tag, ...]
    rating_bias: float
    """In stars. It is added to each of the member's ratings."""


class PreferenceModel:
    """The latent quality and popularity of `items`, and the distribution of members' tags."""

    def __init__(self, items: Sequence[CatalogueItem], rng: Random) -> None:
        self._rng = rng
        self._quality = {item.id: rng.gauss(0, ITEM_QUALITY_STD) for item in items}
        popularity = _sample_popularity(self._quality, rng)
        self._popular_item_sampler = WeightedSampler(popularity)

        self._item_weights_by_tag = _group_items_by_tag(items, popularity)
        self._item_samplers = {
            tag: WeightedSampler(item_weights)
            for tag, item_weights in self._item_weights_by_tag.items()
        }

        tag_weights_by_type: defaultdict[str, dict[Tag, float]] = defaultdict(dict)
        for tag, item_weights in self._item_weights_by_tag.items():
            size_weight = min(len(item_weights), TAG_SIZE_CAP) ** TAG_SIZE_EXPONENT
            tag_weights_by_type[tag.type_slug][tag] = size_weight * rng.lognormvariate(0, 1)
        self._category_sampler = WeightedSampler(tag_weights_by_type.pop(CATEGORY_TYPE, {}))
        self._attribute_samplers = {
            type_slug: WeightedSampler(tag_weights)
            for type_slug, tag_weights in tag_weights_by_type.items()
        }
        self._attribute_type_sampler = WeightedSampler(
            _compute_attribute_type_weights(items, tag_weights_by_type)
        )

    def sample_preferences(self) -> MemberPreferences:
        rng = self._rng
        favourites = self._category_sampler.sample(rng.randint(1, MAX_FAVOURITE_CATEGORIES), rng)
        for type_slug in self._attribute_type_sampler.sample(FAVOURITE_ATTRIBUTE_COUNT, rng):
            favourites += self._attribute_samplers[type_slug].sample(1, rng)
        dislikes = self._category_sampler.sample(DISLIKED_CATEGORY_COUNT, rng)
        return MemberPreferences(
            favourite_tags=tuple(dict.fromkeys(favourites)),
            disliked_tags=tuple(tag for tag in dislikes if tag not in favourites),
            rating_bias=rng.gauss(0, MEMBER_BIAS_STD),
        )

    def sample_items(
        self, preferences: MemberPreferences, count: int, required_ids: Iterable[int]
    ) -> list[int]:
        """Return `count` distinct item ids, shuffled.

        They are `required_ids`, then items with favourite tags, popular items and uniform draws.
        """
        selected_ids = dict.fromkeys(required_ids)  # an ordered set
        tags = preferences.favourite_tags
        # An attribute is sampled twice as often: members try to complete a director or a city.
        attribute_tags = [tag for tag in tags if tag.type_slug != CATEGORY_TYPE]
        samplers = [self._item_samplers[tag] for tag in (*tags, *attribute_tags)]
        self._extend_selection(selected_ids, samplers, round(count * FAVOURITE_ITEM_FRACTION))
        self._extend_selection(selected_ids, [self._popular_item_sampler], count)
        if len(selected_ids) < count:
            uniform_ids = self._rng.sample(self._popular_item_sampler.population, count)
            new_ids = [item_id for item_id in uniform_ids if item_id not in selected_ids]
            selected_ids.update(dict.fromkeys(new_ids[: count - len(selected_ids)]))
        item_ids = list(selected_ids)
        self._rng.shuffle(item_ids)
        return item_ids

    def sample_rating(self, preferences: MemberPreferences, item_id: int) -> float:
        """Return a rating in stars, which is neither rounded nor clipped to the scale."""
        mean_stars = BASE_RATING + self._quality[item_id] + preferences.rating_bias
        bonus = FIRST_FAVOURITE_BONUS
        for tag in preferences.favourite_tags:
            if item_id in self._item_weights_by_tag[tag]:
                mean_stars += bonus
                bonus = EXTRA_FAVOURITE_BONUS
        if any(item_id in self._item_weights_by_tag[tag] for tag in preferences.disliked_tags):
            mean_stars -= DISLIKE_PENALTY
        return self._rng.gauss(mean_stars, RATING_NOISE_STD)

    def _extend_selection(
        self, selected_ids: dict[int, None], samplers: list[WeightedSampler[int]], count: int
    ) -> None:
        """Add ids from `samplers`, round-robin, until there are `count`.

        The number of rounds is limited, because the samplers may hold fewer distinct ids.
        """
        for _ in range(MAX_SAMPLING_ROUNDS):
            missing_count = count - len(selected_ids)
            if missing_count <= 0:
                return
            samples = [
                sampler.sample(missing_count // len(samplers) + 1, self._rng)
                for sampler in samplers
            ]
            for item_id in chain.from_iterable(zip(*samples, strict=True)):
                if len(selected_ids) < count:
                    selected_ids[item_id] = None


def _sample_popularity(quality: dict[int, float], rng: Random) -> dict[int, float]:
    """Return a sampling weight for each item id. Better items tend to be more popular."""
    ranked_ids = sorted(
        quality, key=lambda item_id: rng.gauss(-quality[item_id], POPULARITY_RANK_NOISE)
    )
    return {
        item_id: (rank + POPULARITY_RANK_OFFSET) ** -POPULARITY_EXPONENT
        for rank, item_id in enumerate(ranked_ids)
    }


def _group_items_by_tag(
    items: Sequence[CatalogueItem], popularity: dict[int, float]
) -> dict[Tag, dict[int, float]]:
    """Return each tag's item ids, with their sampling weights.

    A tag of only one item, or of all items, cannot express a preference and is omitted.
    """
    item_weights_by_tag: defaultdict[Tag, dict[int, float]] = defaultdict(dict)
    for item in items:
        weight = popularity[item.id] ** FAVOURITE_POPULARITY_EXPONENT
        for name in item.categories:
            item_weights_by_tag[Tag(CATEGORY_TYPE, name)][item.id] = weight
        for type_slug, value in item.attributes:
            item_weights_by_tag[Tag(type_slug, value)][item.id] = weight
    return {
        tag: item_weights
        for tag, item_weights in item_weights_by_tag.items()
        if 1 < len(item_weights) < len(items)
    }


def _compute_attribute_type_weights(
    items: Sequence[CatalogueItem], type_slugs: Iterable[str]
) -> dict[str, float]:
    """Weight each type by the inverse of its number of values per item, if that exceeds 1.

    A film's one director is more informative than one of its many keywords.
    """
    value_counts = dict.fromkeys(type_slugs, 0)
    for item in items:
        for type_slug, _ in item.attributes:
            if type_slug in value_counts:
                value_counts[type_slug] += 1
    return {type_slug: 1 / max(count, len(items)) for type_slug, count in value_counts.items()}
