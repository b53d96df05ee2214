"""The holdout on which the default ranker tunes itself.

`recommender.evaluation` samples differently on purpose. It holds out each member's last like, to
measure a model. Tuning holds out likes from every stage of a history, so that the weights also
suit members who have few ratings.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from recommender.engine.candidates import build_candidate_mask
from recommender.engine.dataset import Interactions
from reviewsite.numeric.sparse import gather_row_entries, get_row_indices
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray

_MAX_SCORES_PER_BATCH = 1_000_000
_MAX_THREADS = 4


class HoldoutBatch(NamedTuple):
    interactions: Interactions
    target_indices: IntArray
    negative_mask: BoolArray
    """Each case's candidates other than its target. Shape (case_count, item_count)."""


@dataclass(frozen=True)
class TuningHoldout:
    """Cases, each a member's history without one liked target item. Members may repeat."""

    interactions: Interactions
    """One row per case."""
    target_indices: IntArray

    @classmethod
    def sample(
        cls,
        interactions: Interactions,
        is_liked: BoolArray,
        max_cases: int,
        early_rating_weight: float,
    ) -> Self:
        """Sample targets from the entries of `interactions.stars` for which `is_liked` is true.

        A dated target is removed together with all later ratings, and an undated one alone. A
        target is never a member's first dated rating, or their only rating.
        """
        rng = np.random.default_rng(0)
        stars = interactions.stars
        rows = get_row_indices(stars)
        is_dated = ~np.isnan(interactions.days)
        chronological_order = np.lexsort((rng.random(stars.nnz), interactions.days, rows))
        earlier_counts = np.empty(stars.nnz, np.int64)
        earlier_counts[chronological_order] = np.arange(stars.nnz) - stars.indptr[rows]

        # Dividing by the history length gives members equal weight. Early ratings get more, so
        # that new members are represented.
        history_lengths = np.diff(stars.indptr)[rows]
        early_boosts = 1 + early_rating_weight * history_lengths / (earlier_counts + 1)
        sampling_weights = (
            np.where(is_dated, (earlier_counts > 0) * early_boosts, history_lengths > 1)
            / history_lengths
        )
        # The smallest of exponential draws divided by weights are a weighted sample.
        eligible = np.flatnonzero(sampling_weights * is_liked)
        sort_keys = rng.exponential(size=len(eligible)) / sampling_weights[eligible]
        target_entries = eligible[np.argsort(sort_keys)[:max_cases]]

        cases = interactions.take_rows(rows[target_entries])
        entries, _ = gather_row_entries(stars, rows[target_entries])
        entry_targets = target_entries[get_row_indices(cases.stars)]
        is_after_target = (
            is_dated[entry_targets]
            & is_dated[entries]
            & (earlier_counts[entries] > earlier_counts[entry_targets])
        )
        cases = cases.filter_ratings((entries != entry_targets) & ~is_after_target)
        last_active_days = np.full(len(target_entries), np.nan)
        np.fmax.at(last_active_days, get_row_indices(cases.stars), cases.days)
        return cls(replace(cases, last_active_days=last_active_days), stars.indices[target_entries])

    def __len__(self) -> int:
        return len(self.target_indices)

    @property
    def case_weights(self) -> FloatArray:
        """Weights that sum to 1 over each member's cases."""
        _, member_indices, case_counts = np.unique(
            self.interactions.member_ids, return_inverse=True, return_counts=True
        )
        return 1 / case_counts[member_indices]

    def map_batches[T](self, function: Callable[[HoldoutBatch], T]) -> list[T]:
        """Apply `function` to batches of cases, in threads: NumPy and SciPy release the GIL."""
        batch_size = _MAX_SCORES_PER_BATCH // self.interactions.stars.shape[1] + 1

        def process_batch(start: int) -> T:
            rows = np.arange(start, min(start + batch_size, len(self)))
            interactions = self.interactions.take_rows(rows)
            target_indices = self.target_indices[rows]
            negative_mask = build_candidate_mask(interactions)
            negative_mask[np.arange(len(rows)), target_indices] = False
            return function(HoldoutBatch(interactions, target_indices, negative_mask))

        with ThreadPoolExecutor(min(os.process_cpu_count() or 1, _MAX_THREADS)) as executor:
            return list(executor.map(process_batch, range(0, len(self), batch_size)))
