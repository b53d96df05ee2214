"""Loading and updating the opinion dictionary, which `WordCount` and `LevelCount` store."""

from collections.abc import Sequence
from itertools import batched

from django.db.models import QuerySet

from reviewsite.core.db import bulk
from sentiment.engine.dictionary import NO_LEVEL, DictionaryCounter, OpinionDictionary
from sentiment.models import Analysis, LevelCount, WordCount
from sentiment.serialisation import decode_term_words

QUERY_BATCH_SIZE = 5000
"""The maximum number of values in one IN clause."""


def load_dictionary(
    catalogue_id: int, words: Sequence[str], delta: DictionaryCounter | None = None
) -> OpinionDictionary:
    """Return the stored counts of `words` and the stored totals, with `delta` added."""
    counter = delta.copy() if delta else DictionaryCounter()
    word_counts = WordCount.objects.filter(catalogue=catalogue_id)
    for batch in batched(words, QUERY_BATCH_SIZE):
        rows = word_counts.filter(word__in=batch).values_list("word", "level", "count")
        counter.word_counts.update({(word, level): count for word, level, count in rows})
    for totals in LevelCount.objects.filter(catalogue=catalogue_id):
        counter.term_totals[totals.level] += totals.term_count
        counter.review_totals[totals.level] += totals.review_count
    return counter.to_dictionary(words)


def apply_dictionary_delta(catalogue_id: int, delta: DictionaryCounter) -> None:
    """Add `delta` to the stored counts, and delete the word counts that reach zero."""
    level_rows = (
        {
            "catalogue_id": catalogue_id,
            "level": level,
            "term_count": delta.term_totals[level],
            "review_count": review_count,
        }
        for level, review_count in delta.review_totals.items()
    )
    bulk.upsert_counters(LevelCount, level_rows, unique_columns=["catalogue_id", "level"])
    word_rows = (
        {"catalogue_id": catalogue_id, "word": word, "level": level, "count": count}
        for (word, level), count in delta.word_counts.items()
        if count
    )
    bulk.upsert_counters(WordCount, word_rows, unique_columns=["catalogue_id", "word", "level"])
    decremented_words = {word for (word, _), count in delta.word_counts.items() if count < 0}
    for batch in batched(decremented_words, QUERY_BATCH_SIZE):
        WordCount.objects.filter(catalogue=catalogue_id, word__in=batch, count=0).delete()


def compute_removal_delta(analyses: QuerySet[Analysis]) -> DictionaryCounter:
    """Return the delta that removes the contribution of `analyses` from the dictionary."""
    delta = DictionaryCounter()
    for terms, level in analyses.exclude(level=NO_LEVEL).values_list("terms", "level"):
        delta.subtract_review(decode_term_words(terms), level)
    return delta
