"""Hashed unigram and bigram counts, and their TF-IDF weighting.

This corresponds to scikit-learn's `HashingVectorizer(ngram_range=(1, 2))` followed by
`TfidfTransformer(sublinear_tf=True)`. It is written here so that a fitted model is plain arrays,
which can be memory-mapped.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import batched, chain
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, vstack

from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.sparse import replace_data
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray
from sentiment.engine.records import ITEM_FEATURE, NEGATION_PREFIX, TextAnalysis

HASH_BUCKET_COUNT = 2**30
"""Trained models store bucket indices, so a change to the hashing needs a new format version."""

_BATCH_SIZE = 1000
_BIGRAM_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing: 2**64 / golden ratio
_SEPARATORS_TO_SPACES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in b"!?" else ord(" ") for byte in range(256)
)


class NgramCounts(NamedTuple):
    """Counts for four fields of a review. Each has shape (document_count, HASH_BUCKET_COUNT)."""

    full_text: CSRArray
    """The title and the text together."""
    title: CSRArray
    ending: CSRArray
    """The end of the text, which tends to hold the overall verdict."""
    opinions: CSRArray
    """Unigrams only: the extracted opinion words, and the negated terms."""


def count_ngrams(
    titles: Sequence[str],
    texts: Sequence[str],
    analyses: Sequence[TextAnalysis],
    ending_length: int,
) -> NgramCounts:
    """Count the n-grams of each review. `ending_length` is in characters."""
    full_texts = (f"{title} {text}" for title, text in zip(titles, texts, strict=True))
    return NgramCounts(
        full_text=_count_tokens(map(_tokenise_text, full_texts)),
        title=_count_tokens(map(_tokenise_text, titles)),
        ending=_count_tokens(_tokenise_text(text[-ending_length:]) for text in texts),
        opinions=_count_tokens(map(_get_opinion_tokens, analyses), include_bigrams=False),
    )


def hash_word(word: str) -> int:
    """Return the column of the unigram `word` in `NgramCounts`."""
    return crc32(word.encode()) % HASH_BUCKET_COUNT


def select_buckets(counts: CSRArray, sorted_buckets: IntArray) -> CSRArray:
    """Return `counts[:, sorted_buckets]`, in time that does not depend on HASH_BUCKET_COUNT."""
    columns, is_selected = find_indices(sorted_buckets, counts.indices)
    indptr = np.concatenate([[0], np.cumsum(is_selected)])[counts.indptr].astype(np.int32)
    return csr_array(
        (counts.data[is_selected], columns[is_selected].astype(np.int32), indptr),
        shape=(counts.shape[0], len(sorted_buckets)),
    )


@dataclass(frozen=True, kw_only=True)
class TfIdfConfig(ModelConfig):
    min_document_frequency: int = hyperparameter(2, ge=1)
    """An n-gram that occurs in fewer training documents is dropped."""
    max_features: int = hyperparameter(300_000, ge=1)
    """Only the most frequent n-grams of each field are kept, up to this number."""
    norm_shrinkage: float = hyperparameter(25.0, gt=0)
    """Added to a row's squared L2 norm before normalising, so that a short text weighs less."""


@dataclass(frozen=True)
class TfIdf:
    """The retained hash buckets of one field, with their smoothed inverse document frequencies."""

    buckets: IntArray
    idf: FloatArray
    config: TfIdfConfig

    @classmethod
    def fit(cls, counts: CSRArray, config: TfIdfConfig) -> Self:
        buckets, frequencies = np.unique(counts.indices, return_counts=True)
        is_retained = frequencies >= config.min_document_frequency
        if len(frequencies) > config.max_features:
            is_retained &= frequencies > np.sort(frequencies)[-config.max_features]
        idf = 1 + np.log((counts.shape[0] + 1) / (frequencies[is_retained] + 1))
        return cls(buckets[is_retained], idf.astype(np.float32), config)

    def transform(self, counts: CSRArray, max_norm: float) -> CSRArray:
        """Return sublinear TF-IDF rows. The L2 norm of a long text's row approaches `max_norm`."""
        selected = select_buckets(counts, self.buckets)
        values = (1 + np.log(selected.data)) * self.idf[selected.indices]
        squared_norms = replace_data(selected, values**2).sum(axis=1)
        row_scales = max_norm / np.sqrt(squared_norms + self.config.norm_shrinkage)
        return replace_data(selected, values * np.repeat(row_scales, np.diff(selected.indptr)))


def _tokenise_text(text: str) -> list[bytes]:
    """Return lower-case words without apostrophes. "!" and "?" are tokens too."""
    normalised = text.lower().replace("’", "").replace("!", " ! ").replace("?", " ? ")
    return normalised.encode().translate(_SEPARATORS_TO_SPACES, delete=b"'").split()


def _get_opinion_tokens(analysis: TextAnalysis) -> list[bytes]:
    tokens = [opinion.word for opinion in analysis.opinions]
    tokens += [
        ITEM_FEATURE + opinion.word
        for opinion in analysis.opinions
        if opinion.feature == ITEM_FEATURE
    ]
    tokens += [term.word for term in analysis.terms if term.word.startswith(NEGATION_PREFIX)]
    return list(map(str.encode, tokens))


def _count_tokens(documents: Iterable[list[bytes]], include_bigrams: bool = True) -> CSRArray:
    """Count in batches, so that only one batch's tokens are in memory at a time."""
    blocks = [_count_batch(batch, include_bigrams) for batch in batched(documents, _BATCH_SIZE)]
    if not blocks:
        return _count_batch([], include_bigrams)
    return blocks[0] if len(blocks) == 1 else csr_array(vstack(blocks, format="csr"))


def _count_batch(documents: Sequence[list[bytes]], include_bigrams: bool) -> CSRArray:
    unigram_hashes = np.fromiter(map(crc32, chain.from_iterable(documents)), np.uint64)
    token_counts = np.fromiter(map(len, documents), int)
    unigram_rows = np.repeat(np.arange(len(documents), dtype=np.uint64), token_counts)

    is_bigram = (unigram_rows[1:] == unigram_rows[:-1]) & include_bigrams
    combined_hashes = unigram_hashes[:-1] * _BIGRAM_HASH_MULTIPLIER + unigram_hashes[1:]
    bigram_hashes = (combined_hashes * _BIGRAM_HASH_MULTIPLIER >> np.uint64(32))[is_bigram]

    rows = np.concatenate([unigram_rows, unigram_rows[1:][is_bigram]])
    buckets = np.concatenate([unigram_hashes, bigram_hashes]) % HASH_BUCKET_COUNT
    flat_indices, counts = np.unique(rows * HASH_BUCKET_COUNT + buckets, return_counts=True)
    indices = (flat_indices % HASH_BUCKET_COUNT).astype(np.int32)
    indptr = np.searchsorted(flat_indices // HASH_BUCKET_COUNT, np.arange(len(documents) + 1))
    return csr_array(
        (counts.astype(np.float32), indices, indptr.astype(np.int32)),
        shape=(len(documents), HASH_BUCKET_COUNT),
    )
