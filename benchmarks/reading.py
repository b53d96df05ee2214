"""The throughput of text analysis, compared with TextBlob's part-of-speech tagger alone."""

from collections.abc import Callable
from itertools import batched
from time import process_time

lazy from textblob.en import tag

from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject

_SUBJECT = Subject(item_nouns=("film", "movie"))
_BATCH_SIZE = 50
_WARM_UP_TEXT = "The first call loads the word lists, and the wait is long."


def compare(texts: list[str]) -> dict[str, float]:
    """Return texts per second of CPU time, on one core, under the keys "ours" and "textblob".

    Each analyser processes every text once, after a warm-up call. They alternate by batch, so that
    load on the machine affects both equally.
    """
    analysers: dict[str, Callable[[str], object]] = {
        "ours": lambda text: read("", text, _SUBJECT),
        "textblob": tag,
    }
    for analyser in analysers.values():
        analyser(_WARM_UP_TEXT)
    cpu_seconds = dict.fromkeys(analysers, 0.0)
    for batch in batched(texts, _BATCH_SIZE):
        for name, analyser in analysers.items():
            start_time = process_time()
            for text in batch:
                analyser(text)
            cpu_seconds[name] += process_time() - start_time
    return {name: len(texts) / seconds if seconds else 0.0 for name, seconds in cpu_seconds.items()}
