"""The input of every rating model: analysed reviews, and the arrays derived from them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np
from scipy.sparse import csr_array

from reviewsite.numeric.config import Trainable
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray
from sentiment.engine.dictionary import DictionaryCounter, OpinionDictionary, stars_to_level
from sentiment.engine.records import ITEM_FEATURE, MAX_DICTIONARY_WORD_LENGTH, Term, TextAnalysis
from sentiment.engine.stacking.ngrams import NgramCounts, count_ngrams

MISSING_ID = 0
"""Stands for None in an integer array of ids. Primary keys start at 1."""


class Document(NamedTuple):
    """One review with its analysis. An id is None if it is unknown."""

    title: str
    text: str
    analysis: TextAnalysis
    review_id: int | None = None
    member_id: int | None = None
    item_id: int | None = None
    stars: float | None = None
    """The training label. Set it only if the dictionary counts this review at these stars."""


@dataclass(frozen=True)
class Corpus:
    """Documents of one catalogue. Derived arrays are computed lazily, and shared by all models."""

    documents: Sequence[Document]
    load_dictionary: Callable[[Sequence[str]], OpinionDictionary]
    """Returns the catalogue's dictionary, restricted to the given words."""
    min_stars: float = 0.5
    """The lowest rating on the catalogue's scale."""
    feature_weights: Mapping[str, float] = field(default_factory=dict)
    """Weights by feature key, which override the default weights of terms (5.3.4)."""

    @classmethod
    def from_documents(cls, documents: Sequence[Document], min_stars: float = 0.5) -> Self:
        """Return a corpus whose dictionary counts exactly the rated `documents`."""
        counter = DictionaryCounter()
        for document in documents:
            words = (term.word for term in document.analysis.terms)
            counter.add_review(words, stars_to_level(document.stars))
        return cls(documents, counter.to_dictionary, min_stars)

    def __len__(self) -> int:
        return len(self.documents)

    def sample_rated(self, max_documents: int) -> Self:
        """Return at most `max_documents` evenly spaced rated documents, with this dictionary."""
        rated = [document for document in self.documents if document.stars is not None]
        return replace(self, documents=rated[:: len(rated) // max_documents + 1])

    def iter_batches(self, batch_size: int) -> Iterator[Self]:
        for start in range(0, len(self), batch_size):
            yield replace(self, documents=self.documents[start : start + batch_size])

    @cached_property
    def stars(self) -> FloatArray:
        """Each document's label, or NaN if it is unrated."""
        return np.array([document.stars for document in self.documents], float)

    @cached_property
    def is_rated(self) -> BoolArray:
        return ~np.isnan(self.stars)

    @cached_property
    def levels(self) -> IntArray:
        return np.array([stars_to_level(document.stars) for document in self.documents], int)

    @cached_property
    def review_ids(self) -> IntArray:
        return _to_id_array(document.review_id for document in self.documents)

    @cached_property
    def member_ids(self) -> IntArray:
        return _to_id_array(document.member_id for document in self.documents)

    @cached_property
    def item_ids(self) -> IntArray:
        return _to_id_array(document.item_id for document in self.documents)

    @cached_property
    def vocabulary(self) -> list[str]:
        """The sorted opinion words: the columns of `term_counts`, and the rows of `dictionary`."""
        return sorted({term.word[:MAX_DICTIONARY_WORD_LENGTH] for term in self._terms})

    @cached_property
    def dictionary(self) -> OpinionDictionary:
        return self.load_dictionary(self.vocabulary)

    @cached_property
    def term_counts(self) -> CSRArray:
        """The document-term matrix, with shape (document_count, len(vocabulary))."""
        return self._build_term_matrix(np.ones(len(self._terms)))

    def get_weighted_term_counts(self, emphasis_weight: float) -> CSRArray:
        """Return `term_counts` with each occurrence weighted, and the same sparsity structure.

        An occurrence has the weight of its feature in `feature_weights`. Failing that, it has
        `emphasis_weight` if it is about the item itself or in the title (5.4.2), and otherwise 1.
        """
        if emphasis_weight not in self._weighted_term_cache:
            feature_weights = {ITEM_FEATURE: emphasis_weight, **self.feature_weights}
            term_weights = [
                feature_weights.get(term.feature, emphasis_weight if term.in_title else 1.0)
                for term in self._terms
            ]
            matrix = self._build_term_matrix(np.array(term_weights, float))
            self._weighted_term_cache[emphasis_weight] = matrix
        return self._weighted_term_cache[emphasis_weight]

    def get_ngram_counts(self, ending_length: int) -> NgramCounts:
        """Return `count_ngrams` of the documents. It is cached, so `fit` and `predict` share it."""
        if ending_length not in self._ngram_cache:
            self._ngram_cache[ending_length] = count_ngrams(
                titles=[document.title for document in self.documents],
                texts=[document.text for document in self.documents],
                analyses=[document.analysis for document in self.documents],
                ending_length=ending_length,
            )
        return self._ngram_cache[ending_length]

    @cached_property
    def _weighted_term_cache(self) -> dict[float, CSRArray]:
        return {}

    @cached_property
    def _ngram_cache(self) -> dict[int, NgramCounts]:
        return {}

    @cached_property
    def _terms(self) -> list[Term]:
        return [term for document in self.documents for term in document.analysis.terms]

    @cached_property
    def _term_coordinates(self) -> tuple[IntArray, IntArray]:
        """The row and the column of each element of `_terms` in the document-term matrix."""
        lengths = np.array([len(document.analysis.terms) for document in self.documents], int)
        rows = np.repeat(np.arange(len(self), dtype=np.int32), lengths)
        column_by_word = {word: column for column, word in enumerate(self.vocabulary)}
        columns = [column_by_word[term.word[:MAX_DICTIONARY_WORD_LENGTH]] for term in self._terms]
        return rows, np.array(columns, np.int32)

    def _build_term_matrix(self, term_weights: FloatArray) -> CSRArray:
        shape = (len(self), len(self.vocabulary))
        return csr_array((term_weights, self._term_coordinates), shape=shape)


class PredictionBatch(NamedTuple):
    """A model's output: one element per document, which is NaN where the model abstains."""

    stars: FloatArray
    confidence: FloatArray
    """The probability that the author's rating is within half a star of `stars`."""

    @classmethod
    def from_stars(cls, stars: FloatArray, has_evidence: BoolArray | bool = True) -> Self:
        """Return `stars` where `has_evidence`, with no confidence."""
        return cls(np.where(has_evidence, stars, np.nan), np.full(len(stars), np.nan))


class RatingModel(Trainable, Protocol):
    """Infers ratings from review text.

    An implementation is a frozen dataclass of arrays and a `config`, so that it can be stored
    without pickle. Its `fit(corpus, config=None)` must accept an empty corpus.
    """

    def predict(self, corpus: Corpus) -> PredictionBatch: ...


def _to_id_array(ids: Iterable[int | None]) -> IntArray:
    return np.array([MISSING_ID if pk is None else pk for pk in ids], np.int64)
