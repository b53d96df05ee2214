"""Write a large synthetic dataset, for measuring speed only.

    python -m benchmarks.large DIRECTORY [ITEM_COUNT RATING_COUNT]

Item popularity and member activity both have long tails. Member 0 has 5,000 ratings, item 0 has
20,000 reviews with text, and 1% of the other ratings have text.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from reviewsite.numeric.types import IntArray

_SEED = 11
_CLUSTER_COUNT = 40  # a member prefers the items whose id equals theirs, modulo this
_IN_CLUSTER_PROBABILITY = 0.4
_RATINGS_PER_MEMBER = 50
_OVERSAMPLING_FACTOR = 1.3  # duplicate pairs are dropped
_TOP_MEMBER_RATING_COUNT = 5000
_TOP_ITEM_REVIEW_COUNT = 20_000
_TEXT_PROBABILITY = 0.01
_TITLE_VOCABULARY_SIZE = 20_000
_SYLLABLES = (
    *("ba", "den", "fi", "gor", "hal", "is", "jun", "ka", "lo", "mer"),
    *("nor", "ol", "pra", "quin", "ro", "sul", "tor", "um", "ven", "wil"),
)
_FEATURES = ("plot", "music", "acting", "ending", "script", "pacing", "cast", "dialogue")
_OPINION_BY_STARS = {1: "awful", 2: "dull", 3: "fine", 4: "very good", 5: "superb"}

type _CSVRow = tuple[object, ...]


def write_large_dataset(
    output_directory: Path, item_count: int = 100_000, rating_count: int = 5_000_000
) -> None:
    output_directory.mkdir(parents=True)
    rng = np.random.default_rng(_SEED)
    rows_by_file_name = {
        "items.csv": _generate_items(rng, item_count),
        "reviews.csv": _generate_reviews(rng, item_count, rating_count),
    }
    for file_name, rows in rows_by_file_name.items():
        with (output_directory / file_name).open("w", newline="") as file:
            csv.writer(file).writerows(rows)


def _generate_items(rng: np.random.Generator, item_count: int) -> Iterator[_CSVRow]:
    yield "item", "title", "year", "categories", "director", "cast"
    for item_id in range(item_count):
        article = "The " if item_id % 3 == 0 else ""
        title_words = [_sample_word(rng, _TITLE_VOCABULARY_SIZE) for _ in range(2)]
        cluster = item_id % _CLUSTER_COUNT
        categories = f"Kind {cluster // 5} > Sort {cluster}|Mood {rng.integers(12)}"
        cast = "|".join(f"Actor {_sample_word(rng, item_count)}" for _ in range(3))
        year = 2026 - int(rng.exponential(18)) % 110
        director = _sample_word(rng, item_count // 5)
        yield item_id, article + " of ".join(title_words), year, categories, director, cast


def _sample_word(rng: np.random.Generator, vocabulary_size: int) -> str:
    """Return one of `vocabulary_size` four-syllable words, favouring the first."""
    word_index = int(vocabulary_size * rng.random() ** 2)
    base = len(_SYLLABLES)
    return "".join(_SYLLABLES[word_index // base**digit % base] for digit in range(4)).title()


def _generate_reviews(
    rng: np.random.Generator, item_count: int, rating_count: int
) -> Iterator[_CSVRow]:
    member_ids, item_ids = _sample_pairs(rng, item_count, rating_count)
    pair_count = len(member_ids)
    is_in_cluster = item_ids % _CLUSTER_COUNT == member_ids % _CLUSTER_COUNT
    mean_stars = rng.normal(3.3, 0.5, item_count)[item_ids] + is_in_cluster
    ratings = (mean_stars + rng.normal(0, 0.8, pair_count)).round().clip(1, 5).astype(int)
    day_offsets = rng.integers(0, 3650, pair_count).astype("timedelta64[D]")
    dates = np.datetime64("2016-01-01") + day_offsets
    is_top_item_review = (item_ids == 0) & (member_ids < _TOP_ITEM_REVIEW_COUNT)
    text_mask = (rng.random(pair_count) < _TEXT_PROBABILITY) | is_top_item_review
    yield "user", "item", "rating", "date", "text"
    for member_id, item_id, stars, date, has_text in zip(
        member_ids, item_ids, ratings, dates, text_mask, strict=True
    ):
        features = rng.choice(_FEATURES, 4, replace=False) if has_text else ()
        text = " ".join(f"The {feature} was {_OPINION_BY_STARS[stars]}." for feature in features)
        yield member_id, item_id, stars, date, text


def _sample_pairs(
    rng: np.random.Generator, item_count: int, rating_count: int
) -> tuple[IntArray, IntArray]:
    """Return (member ids, item ids) of at most `rating_count` distinct pairs, sorted by member."""
    member_count = rating_count // _RATINGS_PER_MEMBER
    sample_count = int(rating_count * _OVERSAMPLING_FACTOR)
    activity = rng.lognormal(0, 1, member_count)
    popularity = (np.arange(item_count) + 50.0) ** -1
    member_ids = rng.choice(member_count, sample_count, p=activity / activity.sum())
    item_ids = rng.choice(item_count, sample_count, p=popularity / popularity.sum())
    in_cluster_ids = item_ids - item_ids % _CLUSTER_COUNT + member_ids % _CLUSTER_COUNT
    is_in_cluster = rng.random(sample_count) < _IN_CLUSTER_PROBABILITY
    item_ids = np.where(is_in_cluster, in_cluster_ids, item_ids) % item_count
    # A pair's key is member_id * item_count + item_id. Those of member 0 and item 0 come first.
    keys = np.concatenate(
        [
            np.arange(min(_TOP_MEMBER_RATING_COUNT, item_count)),
            np.arange(min(_TOP_ITEM_REVIEW_COUNT, member_count)) * item_count,
            member_ids * item_count + item_ids,
        ]
    )
    _, first_indices = np.unique(keys, return_index=True)
    distinct_keys = np.sort(keys[np.sort(first_indices)[:rating_count]])
    return distinct_keys // item_count, distinct_keys % item_count


if __name__ == "__main__":
    write_large_dataset(Path(sys.argv[1]), *map(int, sys.argv[2:]))
