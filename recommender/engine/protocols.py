"""The interfaces of rankers, which recommend items, and of predictors, which predict ratings.

A trained model is a frozen dataclass of arrays that can be fitted on any dataset, even an empty
one. It scores members' current interactions, so a new rating takes effect without retraining.
Its field names are the array keys of its model file, so renaming one needs a new format version.
"""

from typing import Any, Protocol, Self

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, Interactions, ItemIndex
from recommender.engine.explanation import Explanation
from reviewsite.numeric.types import FloatArray, IntArray


class Scorer(Protocol):
    """The serving half of a `Ranker`."""

    @property
    def items(self) -> ItemIndex: ...

    def score(self, query: RankingQuery) -> FloatArray:
        """Return scores of shape (member_count, item_count). Only positive scores are ranked."""

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        """Explain the score of each of `item_indices`. `query` must have exactly one member."""


class Ranker(Scorer, Protocol):
    @classmethod
    def fit(cls, dataset: Dataset, config: Any = None) -> Self:
        """Train with `config`, an instance of the model's config class, or with its defaults."""


class Predictor(Protocol):
    @property
    def items(self) -> ItemIndex: ...

    @classmethod
    def fit(cls, dataset: Dataset, config: Any = None) -> Self:
        """Train with `config`, an instance of the model's config class, or with its defaults."""

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        """Return the rating of `item_indices[n]` by the member at `member_rows[n]`, for each n.

        The result is NaN for a pair that the model does not cover.
        """
