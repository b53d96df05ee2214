"""The stored layout of `Analysis.terms` and `Analysis.opinions`.

Each column is a JSON array of arrays. The order of the inner elements is a released format, which
backups hold too, so it is spelled out here and does not follow the records' fields.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from sentiment.engine.records import Opinion, Term

type JSONRows = Iterable[Sequence[Any]]

_encode_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode_terms(terms: Iterable[Term]) -> str:
    """Return JSON text, as a bulk insert needs."""
    return _encode_json([(term.word, term.feature, term.in_title) for term in terms])


def decode_terms(rows: JSONRows, make_term: Callable[..., Term] = Term) -> tuple[Term, ...]:
    """Decode parsed JSON. Pass `functools.cache(Term)` as `make_term` to intern equal terms."""
    return tuple([make_term(word, feature, in_title) for word, feature, in_title in rows])


def decode_term_words(rows: JSONRows) -> Iterator[str]:
    """Yield only each term's word, which is faster than `decode_terms`."""
    return (word for word, _feature, _in_title in rows)


def encode_opinions(opinions: Iterable[Opinion]) -> str:
    """Return JSON text, as a bulk insert needs."""
    rows = [
        (
            opinion.feature,
            opinion.word,
            opinion.prior,
            opinion.in_title,
            opinion.feature_start,
            opinion.feature_end,
            opinion.start,
            opinion.end,
            opinion.sentence_start,
            opinion.sentence_end,
        )
        for opinion in opinions
    ]
    return _encode_json(rows)


def decode_opinions(rows: JSONRows) -> tuple[Opinion, ...]:
    """Decode parsed JSON."""
    # Keyword arguments would slow down item profiles. A test pins the field of each element.
    opinions = [
        Opinion(
            feature,
            word,
            prior,
            in_title,
            feature_start,
            feature_end,
            start,
            end,
            sentence_start,
            sentence_end,
        )
        for (
            feature,
            word,
            prior,
            in_title,
            feature_start,
            feature_end,
            start,
            end,
            sentence_start,
            sentence_end,
        ) in rows
    ]
    return tuple(opinions)
