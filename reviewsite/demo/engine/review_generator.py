"""Generating a review's title and text, consistent with its rating and the item's aspects."""

from collections import deque
from random import Random

from reviewsite.demo.engine.item_aspects import ItemAspects, sample_item_aspects
from reviewsite.demo.engine.phrases import common
from reviewsite.demo.engine.phrases.phrase_set import MAX_LEVEL, PhraseSet
from reviewsite.demo.engine.records import CatalogueItem
from reviewsite.demo.engine.sentence_generator import (
    AspectSentiment,
    SentenceGenerator,
    capitalise_first,
)

NEUTRAL_STARS = 3
OVERALL_LEVEL_STD = 0.22
ASPECT_LEVEL_STD = 0.55
ASPECT_LEVEL_PER_STAR = 0.65
ASPECT_COUNT_CHOICES = (1, 2, 2, 2, 3, 3, 3, 4, 4)
"""With an opening and a conclusion, four aspects give at most six sentences."""
EXTRA_ASPECT_DRAWS = 2
"""Aspects are sampled with replacement, so extra draws make up for duplicates."""

OPENING_PROBABILITY = 0.3
CONCLUSION_PROBABILITY = 0.55
STOCK_CONCLUSION_PROBABILITY = 0.7
TITLE_PROBABILITY = 0.45
STOCK_TITLE_PROBABILITY = 0.6
COMPOUND_SENTENCE_PROBABILITY = 0.7


class ReviewGenerator:
    def __init__(self, phrases: PhraseSet, rng: Random, seed: int) -> None:
        self._phrases = phrases
        self._rng = rng
        self._seed = seed
        self._item_aspects_cache: dict[int, ItemAspects] = {}

    def generate_review(self, item: CatalogueItem, stars: float) -> tuple[str, str]:
        """Return a title, which may be empty, and a text of one to six sentences."""
        rng = self._rng
        overall = AspectSentiment(
            aspect=rng.choice(self._phrases.item_nouns),
            level=_round_to_level(rng.gauss(stars - NEUTRAL_STARS, OVERALL_LEVEL_STD)),
        )
        sentiments = self._sample_sentiments(self._get_item_aspects(item), stars, overall.level)
        is_present_tense = rng.random() < self._phrases.present_tense_probability
        generator = SentenceGenerator(rng, is_present_tense=is_present_tense)

        sentences = []
        if rng.random() < OPENING_PROBABILITY:
            sentences.append(rng.choice(self._phrases.openings))
        sentences += self._generate_body(sentiments, generator)
        # A body that does not support the rating would mislead, so it always gets a conclusion.
        body_level = sum(sentiment.level for sentiment in sentiments)
        is_misleading = overall.level != 0 and overall.level * body_level <= 0
        if is_misleading or rng.random() < CONCLUSION_PROBABILITY:
            sentences.append(self._generate_conclusion(overall, generator))

        has_title = rng.random() < TITLE_PROBABILITY
        title = self._generate_title(sentiments, overall, generator) if has_title else ""
        return title, " ".join(sentences)

    def _get_item_aspects(self, item: CatalogueItem) -> ItemAspects:
        if item.id not in self._item_aspects_cache:
            self._item_aspects_cache[item.id] = sample_item_aspects(item, self._phrases, self._seed)
        return self._item_aspects_cache[item.id]

    def _sample_sentiments(
        self, item_aspects: ItemAspects, stars: float, overall_level: int
    ) -> list[AspectSentiment]:
        """Prefer aspects with a large offset, especially if its sign agrees with the rating.

        Unless `overall_level` is 0, at least one sentiment has its sign.
        """
        rng = self._rng
        mean_level = (stars - NEUTRAL_STARS) * ASPECT_LEVEL_PER_STAR
        offsets = item_aspects.sentiment_offsets
        weights = [1 + abs(offset) + max(0, offset * mean_level) for offset in offsets]
        aspect_count = rng.choice(ASPECT_COUNT_CHOICES)
        indices = rng.choices(range(len(weights)), weights, k=aspect_count + EXTRA_ASPECT_DRAWS)
        level_by_index = {
            index: _round_to_level(rng.gauss(mean_level + offsets[index], ASPECT_LEVEL_STD))
            for index in list(dict.fromkeys(indices))[:aspect_count]
        }
        if overall_level and all(level * overall_level <= 0 for level in level_by_index.values()):
            level_by_index.popitem()
            extreme_offset = max(offsets) if overall_level > 0 else min(offsets)
            level_by_index[offsets.index(extreme_offset)] = overall_level
        return [
            AspectSentiment(item_aspects.aspects[index], level)
            for index, level in level_by_index.items()
        ]

    def _generate_body(
        self, sentiments: list[AspectSentiment], generator: SentenceGenerator
    ) -> list[str]:
        queue = deque(sentiments)
        sentences = []
        while queue:
            sentiment = queue.popleft()
            # A neutral sentiment neither agrees nor contrasts with another, so it is never joined.
            can_join = bool(queue) and sentiment.level != 0 and queue[0].level != 0
            if can_join and self._rng.random() < COMPOUND_SENTENCE_PROBABILITY:
                sentences.append(generator.generate_compound_sentence(sentiment, queue.popleft()))
            else:
                sentences.append(generator.generate_sentence(sentiment))
        return sentences

    def _generate_conclusion(self, overall: AspectSentiment, generator: SentenceGenerator) -> str:
        if self._rng.random() < STOCK_CONCLUSION_PROBABILITY:
            return self._rng.choice(self._phrases.conclusions[overall.level])
        template = self._rng.choice(common.SUMMARY_TEMPLATES)
        return capitalise_first(template.format(generator.generate_noun_phrase(overall)))

    def _generate_title(
        self,
        sentiments: list[AspectSentiment],
        overall: AspectSentiment,
        generator: SentenceGenerator,
    ) -> str:
        if self._rng.random() < STOCK_TITLE_PROBABILITY:
            return self._rng.choice(self._phrases.titles[overall.level])
        supporting_sentiments = [
            sentiment
            for sentiment in sentiments
            if sentiment.level * overall.level > 0 and not sentiment.aspect.is_practical
        ]
        title_sentiment = self._rng.choice([overall, *supporting_sentiments[:1]])
        return capitalise_first(generator.generate_noun_phrase(title_sentiment))


def _round_to_level(value: float) -> int:
    return min(max(round(value), -MAX_LEVEL), MAX_LEVEL)
