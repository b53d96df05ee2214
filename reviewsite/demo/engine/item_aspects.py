"""Each item's strong and weak aspects, which make its simulated reviews agree with one another."""

from dataclasses import dataclass
from random import Random

from reviewsite.demo.engine.phrases.phrase_set import Aspect, PhraseSet
from reviewsite.demo.engine.records import CatalogueItem

# Offsets are on the scale of sentiment levels, which runs from -2 to 2.
STRENGTH_OFFSET = 1.1
WEAKNESS_OFFSET = -1.7

STRENGTH_COUNT = 2
MAX_WEAKNESS_COUNT = 2
NEUTRAL_ASPECT_COUNT = 5
SPECIFIC_ASPECT_RANK_FACTOR = 0.4
"""Scales the random rank of an aspect that requires a label, so a zoo's strength is its animals."""


@dataclass(frozen=True, slots=True)
class ItemAspects:
    aspects: tuple[Aspect, ...]
    """The aspects that the item's reviews mention."""
    sentiment_offsets: tuple[float, ...]
    """The mean sentiment towards each aspect, relative to that towards the item."""


def sample_item_aspects(item: CatalogueItem, phrases: PhraseSet, seed: int) -> ItemAspects:
    """Sample strengths, weaknesses and neutral aspects from those that apply to `item`.

    The result depends only on the arguments, and not on the order in which items are reviewed.
    """
    rng = Random(f"{seed} reputation {item.id}")
    labels = {*item.categories, *(value for _, value in item.attributes)}
    candidates = [aspect for aspect in phrases.aspects if aspect.applies_to(labels)]
    candidates.sort(
        key=lambda aspect: (
            rng.random() * (SPECIFIC_ASPECT_RANK_FACTOR if aspect.required_labels else 1)
        )
    )
    strengths = [aspect for aspect in candidates if not aspect.is_practical][:STRENGTH_COUNT]
    other_aspects = [aspect for aspect in candidates if aspect not in strengths]
    rng.shuffle(other_aspects)
    offsets = [
        *[STRENGTH_OFFSET] * len(strengths),
        *[WEAKNESS_OFFSET] * rng.randint(1, MAX_WEAKNESS_COUNT),
        *[0.0] * NEUTRAL_ASPECT_COUNT,
    ]
    aspects = (strengths + other_aspects)[: len(offsets)]
    return ItemAspects(tuple(aspects), tuple(offsets[: len(aspects)]))
